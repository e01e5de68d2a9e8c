#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <deque>

#include "solver/placement/conflicts.hpp"

namespace gamesweep::placement {

// Recognises a component wherever it lies and however it is bent. Each move gets a *colour*, a hash of what
// surrounds it (colour refinement). Equal colours only suggest a match, which is then checked conflict by
// conflict.
template <std::size_t Words>
class Likeness {
 public:
  using Set = Bitboard<Words>;

  // The key is that of a component of any of these graphs.
  Likeness(const std::deque<Conflicts<Words>>& graphs, const std::array<std::uint64_t, Words>& key)
      : graph_(graphs[Conflicts<Words>::number_in(key)]), moves_(Conflicts<Words>::position_in(key)) {
    Colours near;
    moves_.for_each([&](std::size_t move) {
      colours_[move] = mixed(4 * (graph_.cleared_by(move) & moves_).count() + graph_.owners(move));
    });
    refine(colours_, near);
    refine(near, colours_);
    // Distances from one move tell apart long components that look alike from close by.
    std::size_t origin = moves_.lowest();
    moves_.for_each([&](std::size_t move) { origin = colours_[move] < colours_[origin] ? move : origin; });
    Set unseen = moves_;
    std::uint64_t distance = 0;
    for (Set front = Set::single(origin); front.any(); ++distance) {
      unseen -= front;
      Set next;
      front.for_each([&](std::size_t move) {
        next |= graph_.cleared_by(move);
        order_[size_++] = static_cast<std::uint16_t>(move);
        hash_ += colours_[move] = mixed(colours_[move] + distance);
      });
      front = next & unseen;
    }
    assert(unseen.none());
  }

  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  // True only if the two are the same game. It never goes back on a choice, so it may miss that they are.
  [[nodiscard]] bool matches(const Likeness& other) const {
    if (size_ != other.size_) return false;
    std::array<std::uint16_t, Conflicts<Words>::most_moves> images;
    Set matched;
    Set taken;
    for (std::size_t place = 0; place < size_; ++place) {
      const std::size_t move = order_[place];
      Set wanted;
      (graph_.cleared_by(move) & matched).for_each([&](std::size_t rival) { wanted.set(images[rival]); });
      Set candidates = other.moves_ - taken;
      if (wanted.any()) candidates &= other.graph_.cleared_by(wanted.lowest());
      const auto fits = [&](std::size_t image) {
        return other.colours_[image] == colours_[move] && other.graph_.owners(image) == graph_.owners(move) &&
               (other.graph_.cleared_by(image) & taken) == wanted;
      };
      while (candidates.any() && !fits(candidates.lowest())) candidates.take_lowest();
      if (candidates.none()) return false;
      images[move] = static_cast<std::uint16_t>(candidates.lowest());
      matched.set(move);
      taken.set(images[move]);
    }
    return true;
  }

 private:
  using Colours = std::array<std::uint64_t, Conflicts<Words>::most_moves>;

  static std::uint64_t mixed(std::uint64_t word) {
    word *= 0x9e3779b97f4a7c15;
    return (word ^ word >> 32U) * 0xd6e8feb86659fd93 >> 1U;
  }

  void refine(const Colours& before, Colours& after) const {
    moves_.for_each([&](std::size_t move) {
      std::uint64_t sum = 2 * before[move];
      (graph_.cleared_by(move) & moves_).for_each([&](std::size_t rival) { sum += before[rival]; });
      after[move] = mixed(sum);
    });
  }

  const Conflicts<Words>& graph_;
  Set moves_;
  std::size_t size_ = 0;
  std::uint64_t hash_ = 0;
  // Only the entries of its moves are set.
  Colours colours_;
  std::array<std::uint16_t, Conflicts<Words>::most_moves> order_;  // By distance from the origin.
};

}  // namespace gamesweep::placement
