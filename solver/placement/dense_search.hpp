#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/core/vector_level.hpp"
#include "solver/placement/conflicts.hpp"

namespace gamesweep::placement {

// Only a `GraphBoard` has such components.
template <typename Board>
bool is_dense_on(const Board& board, const typename Board::Set& component) {
  if constexpr (Board::is_graph) return board.is_dense(component);
  return false;
}

// Asks for the nimber of a small component in which a move rules out many others, as a queen does. Such a
// game is short and seldom falls apart, so it is played out on one word, with a small table of its own.
class DenseSearch {
 public:
  // It takes no component as large as one that it has given up.
  [[nodiscard]] bool takes(const auto& board, const auto& component) const {
    return is_dense_on(board, component) && component.count() <= largest_;
  }
  // The work of the last call, in nodes of a search with a shared table.
  [[nodiscard]] std::uint32_t nodes() const { return expansions_ / 64; }

  // Empty if it gives up, which it does within about a millisecond.
  template <std::size_t Words>
  std::optional<bool> has_nimber(const Conflicts<Words>& graph, const Bitboard<Words>& component,
                                 unsigned guess) {
    std::array<std::uint8_t, Conflicts<Words>::most_moves> numbers{};
    Bitboard<Words> numbered;
    std::uint8_t count = 0;
    component.for_each([&](std::size_t move) {
      const std::uint64_t bit = std::uint64_t{1} << count;
      cleared_[count] = bit;
      (graph.cleared_by(move) & numbered).for_each([&](std::size_t rival) {
        cleared_[count] |= std::uint64_t{1} << numbers[rival];
        cleared_[numbers[rival]] |= bit;
      });
      numbered.set(move);
      numbers[move] = count++;
    });
    return search((std::uint64_t{1} << count) - 1, guess);
  }

 private:
  static constexpr int most_moves = 40;

  struct Entry {
    std::uint64_t position = 0;
    std::uint64_t component = 0;
    std::uint64_t refuted = 0;  // A bit for each guess.
    std::uint64_t proved = 0;
  };

  std::optional<bool> search(std::uint64_t position, unsigned guess);
  // These two differ in the instructions that they are compiled to.
  bool ask(std::uint64_t position, unsigned guess);
  bool ask_at_avx2(std::uint64_t position, unsigned guess);
  template <bool (DenseSearch::*Ask)(std::uint64_t, unsigned)>
  bool expand(std::uint64_t position, unsigned guess);

  VectorLevel level_ = vector_level();
  std::array<std::uint64_t, 65> cleared_{};  // By each move. The last is for none.
  std::vector<Entry> table_;
  std::uint64_t component_ = 0;  // Counts the calls, since each numbers the moves anew.
  std::uint32_t expansions_ = 0;
  int largest_ = most_moves;
};

}  // namespace gamesweep::placement
