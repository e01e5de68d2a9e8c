#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "solver/placement/flat/frame.hpp"

namespace gamesweep::placement {

// As `Likeness`, for connected cells of a frame: two sets are alike if their cells can be matched, neighbours
// to neighbours. A cell's colour has a bit in each of some *planes*, which are made from its neighbours' bits
// in the planes before, whichever way those lie.
template <std::size_t Words>
class FlatLikeness {
 public:
  using Set = Bitboard<Words>;

  FlatLikeness(const Frame<Words>& frame, const Set& cells) : frame_(frame), cells_(cells) {
    const auto odd_neighbours = [&](const Set& set) {
      using enum Axis;
      return frame.template on<along>(set) ^ frame.template back<along>(set) ^
             frame.template on<across>(set) ^ frame.template back<across>(set);
    };
    const Set leaves = frame.leaves(cells);
    planes_[0] = leaves;
    planes_[1] = cells & odd_neighbours(cells);
    planes_[2] = cells & frame.neighbours(planes_[1] - leaves);
    for (std::size_t plane = 3; plane < planes_.size(); ++plane) {
      const Set mixed =
          odd_neighbours(planes_[plane - 1]) ^ (frame.neighbours(planes_[plane - 2]) - planes_[plane - 1]);
      planes_[plane] = planes_[plane - 3] ^ (mixed & cells);
    }
    hash_ = frame.count(cells);
    for (const Set& plane : planes_) hash_ = hash_ * 37 + frame.count(plane);
  }

  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  // True only if they are alike. It never goes back on a choice, so it may miss that they are.
  [[nodiscard]] bool matches(const FlatLikeness& other) const {
    std::array<std::uint8_t, Frame<Words>::places> images{};
    Set matched;
    Set taken;
    for (Set front = cells_.lowest_alone(); front.any();
         front = (frame_.neighbours(matched) & cells_) - matched) {
      const Set cell = front.lowest_alone();
      Set wanted;
      (frame_.neighbours(cell) & matched).for_each([&](std::size_t bit) {
        wanted |= Set::single(images[bit]);
      });
      Set candidates = other.cells_ - taken;
      if (wanted.any()) candidates &= frame_.neighbours(wanted.lowest_alone());
      for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
        const std::uint64_t flip = (planes_[plane] & cell).any() ? 0 : UINT64_MAX;
        for (std::size_t i = 0; i < Words; ++i) candidates.words[i] &= other.planes_[plane].words[i] ^ flip;
      }
      while (candidates.any() && (frame_.neighbours(candidates.lowest_alone()) & taken) != wanted)
        candidates.take_lowest();
      if (candidates.none()) return false;
      images[cell.lowest()] = static_cast<std::uint8_t>(candidates.lowest());
      taken |= candidates.lowest_alone();
      matched |= cell;
    }
    assert(matched == cells_);  // They are connected.
    return taken == other.cells_;
  }

 private:
  const Frame<Words>& frame_;
  Set cells_;
  std::array<Set, 14> planes_;
  std::uint64_t hash_ = 0;
};

}  // namespace gamesweep::placement
