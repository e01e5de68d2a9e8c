#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

#include "solver/core/bitboard.hpp"

namespace gamesweep::zigzag::bipartite {

// The edges from the cells of one colour to those of the other. Within one word, tables take eight cells at a
// time. Wider ones would not fit the cache.
template <std::size_t Words>
class Adjacency {
 public:
  using Set = Bitboard<Words>;

  // The neighbours of each cell.
  explicit Adjacency(std::vector<Set> rows) : rows_(std::move(rows)) {
    if constexpr (Words == 1) {
      by_byte_.resize((rows_.size() + 7) / 8);
      rows_.resize(8 * by_byte_.size());
      for (std::size_t byte = 0; byte < by_byte_.size(); ++byte) {
        for (unsigned cells = 1; cells < 256; ++cells) {
          Crowding& entry = by_byte_[byte][cells] = by_byte_[byte][cells & (cells - 1)];
          add<3>(entry, {rows_[8 * byte + static_cast<std::size_t>(std::countr_zero(cells))]});
        }
      }
    }
  }

  [[nodiscard]] const Set& row(std::size_t cell) const { return rows_[cell]; }

  // The cells beside at least `Least` of `cells`.
  template <std::size_t Least>
  [[nodiscard]] Set beside(const Set& cells) const {
    Crowding sum{};
    if constexpr (Words == 1) {
      auto rest = cells.words[0];
      for (const auto& table : by_byte_) {
        add<Least>(sum, table[rest % 256]);
        rest /= 256;
      }
    } else {
      cells.for_each([&](std::size_t cell) { add<Least>(sum, {rows_[cell]}); });
    }
    return sum[Least - 1];
  }

 private:
  using Crowding = std::array<Set, 3>;  // The cells beside at least one, two and three cells of a set.

  // The two sets have no cell in common.
  template <std::size_t Levels>
  static void add(Crowding& sum, const Crowding& more) {
    if constexpr (Levels > 2) sum[2] |= more[2] | (sum[1] & more[0]) | (sum[0] & more[1]);
    if constexpr (Levels > 1) sum[1] |= more[1] | (sum[0] & more[0]);
    sum[0] |= more[0];
  }

  std::vector<Set> rows_;
  std::vector<std::array<Crowding, 256>> by_byte_;
};

}  // namespace gamesweep::zigzag::bipartite
