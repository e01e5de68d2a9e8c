#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/zigzag/bipartite/bearings.hpp"
#include "solver/zigzag/bipartite/layout.hpp"

namespace gamesweep::zigzag::bipartite {

// A task on a plane, whatever the plane's width. The corners of a region fix its shape.
struct Sketch {
  // The sets of `Plane::corners`, then the finishes, and then a tail's exits.
  static constexpr std::size_t sets = 18;

  std::span<const std::uint64_t> words;  // Of those sets, end to end.
  std::size_t head = 0;
  int size = 0;
  int spares = 0;
  bool is_tail = false;
  bool has_island = false;
};

// The features that a task has, each by its number. A very ragged region loses some.
struct RiskFeatures {
  static constexpr std::size_t kinds = 4648;
  static constexpr std::size_t capacity = 256;

  std::array<std::uint16_t, capacity> numbers;
  std::size_t size = 0;

  [[nodiscard]] std::span<const std::uint16_t> view() const { return {numbers.data(), size}; }
};

// Where each bit of a plane lies. It names a region's corners by their places as seen from the token, from
// the goal's corner of the board and from the opposite one.
class RiskChart {
 public:
  RiskChart() = default;
  // The bearings are by cell, and a set has `capacity` bits.
  RiskChart(const Layout& layout, std::span<const Bearing> bearings, std::size_t capacity);

  [[nodiscard]] RiskFeatures features(const Sketch& sketch) const;

 private:
  // What does not depend on the token. A task and its transpose have the same features, so each cell has a
  // spot for both.
  struct Spot {
    std::int16_t along = 0;
    std::int16_t across = 0;
    std::uint8_t from_goal = 0;
    std::uint8_t from_far_corner = 0;
    std::uint8_t turns = 0;  // Two bits for each of a plane's four ways to face: the chart's own name for it.
  };

  std::size_t capacity_ = 0;
  std::array<std::vector<Spot>, 2> spots_;  // Ours by bit, and then theirs.
};

}  // namespace gamesweep::zigzag::bipartite
