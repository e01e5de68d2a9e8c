#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

#include "solver/placement/move_graph.hpp"

namespace gamesweep::placement {

// A `MoveGraph` in as few words as it needs. Bit m of a set is move m. The top 16 bits are never moves, and
// in a table's key they hold the board's number:
//
//   | board: 16 | ... move 2 | move 1 | move 0 |
template <std::size_t Words>
class Conflicts {
 public:
  using Set = Bitboard<Words>;
  static constexpr std::size_t most_moves = 64 * Words - 16;

  // From what `record` gave.
  Conflicts(std::span<const std::uint64_t> words, std::uint16_t number) : number_(number) {
    for (; !words.empty(); words = words.subspan(Words))
      std::ranges::copy(words.first(Words), closed_.emplace_back().words.begin());
    std::copy(closed_.end() - 2, closed_.end(), owned_.begin());
    closed_.resize(closed_.size() - 2);
  }
  // All that the values of its positions depend on: what each move clears, then each player's moves. Throws
  // std::length_error if it does not fit.
  static std::vector<std::uint64_t> record(const MoveGraph& graph) {
    if (graph.size() > most_moves) throw std::length_error("the board is too large for this engine");
    std::vector<std::uint64_t> words;
    const auto add = [&](const MoveSet& set) {
      words.insert(words.end(), set.words.begin(), set.words.begin() + Words);
    };
    for (std::size_t move = 0; move < graph.size(); ++move) add(graph.conflicts(move));
    for (const Player player : values::both_players) add(graph.moves_of(player));
    return words;
  }

  static Set narrow(const MoveSet& wide) {
    Set set;
    std::copy_n(wide.words.begin(), Words, set.words.begin());
    return set;
  }
  [[nodiscard]] std::array<std::uint64_t, Words> key(Set position) const {
    position.words.back() |= std::uint64_t{number_} << 48U;
    return position.words;
  }
  static std::size_t number_in(const std::array<std::uint64_t, Words>& key) { return key.back() >> 48U; }
  static Set position_in(std::array<std::uint64_t, Words> key) {
    key.back() &= UINT64_MAX >> 16U;
    return {key};
  }

  // The move, and those in conflict with it.
  [[nodiscard]] const Set& cleared_by(std::size_t move) const { return closed_[move]; }
  [[nodiscard]] const Set& moves_of(Player player) const { return owned_[index(player)]; }
  [[nodiscard]] unsigned owners(std::size_t move) const {
    return (owned_[0].test(move) ? 1U : 0U) + (owned_[1].test(move) ? 2U : 0U);
  }
  [[nodiscard]] Set cleared_by_any(const Set& moves) const {
    Set cleared;
    moves.for_each([&](std::size_t move) { cleared |= closed_[move]; });
    return cleared;
  }

  // Removes the component of the lowest move from the position, and returns it.
  Set take_component(Set& position) const {
    const Set whole = position;
    for (Set front = position.take_lowest(); front.any() && position.any(); position -= front)
      front = cleared_by_any(front) & position;
    return whole - position;
  }

  // In eighths of a step, to the moves of its component.
  [[nodiscard]] int mean_distance(std::size_t move, Set unseen) const {
    int total = 0;
    int reached = 0;
    Set front = Set::single(move);
    for (int distance = 0; front.any(); ++distance) {
      total += distance * front.count();
      reached += front.count();
      unseen -= front;
      front = cleared_by_any(front) & unseen;
    }
    return 8 * total / reached;
  }

  // *Twins* have the same owners and clear the same moves. They are there together or not at all, and leave
  // the same position, so one of them will do. Only those among `suspects` are looked for.
  [[nodiscard]] Set without_twins(Set position, const Set& suspects) const {
    (suspects & position).for_each([&](std::size_t move) {
      if (!position.test(move)) return;
      const Set& cleared = cleared_by(move);
      (cleared & position).for_each([&](std::size_t rival) {
        if (rival != move && ((cleared ^ cleared_by(rival)) & position).none() &&
            owners(move) == owners(rival))
          position.reset(std::max(move, rival));
      });
    });
    return position;
  }

  // What a move leaves of a position without twins. New twins both differed in a move that is now gone.
  [[nodiscard]] Set after(const Set& position, std::size_t move) const {
    return without_twins(position - closed_[move], cleared_by_any(position & closed_[move]));
  }

 private:
  std::uint16_t number_;
  std::vector<Set> closed_;
  std::array<Set, 2> owned_{};
};

}  // namespace gamesweep::placement
