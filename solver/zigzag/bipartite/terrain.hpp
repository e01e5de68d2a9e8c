#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "solver/zigzag/bipartite/bearings.hpp"
#include "solver/zigzag/bipartite/layout.hpp"
#include "solver/zigzag/bipartite/region.hpp"
#include "solver/zigzag/bipartite/risk_features.hpp"
#include "solver/zigzag/rules.hpp"

namespace gamesweep::zigzag::bipartite {

// A plane shows more of a region's shape than a graph does, and has weights of its own.
template <typename Geometry>
inline constexpr bool is_plane = requires(const Geometry& geometry) { geometry.stride(); };

// A board and its goals, as one attacker of one colour sees them.
template <typename Geometry>
class Terrain {
 public:
  using Set = typename Geometry::Set;

  // Marked cold, so that each geometry's copy is compiled for size, which is quicker.
  [[gnu::cold]] Terrain(const Rules& rules, Side attacker, Layout layout, std::uint8_t colour)
      : layout_(std::move(layout)),
        geometry_(rules.board, layout_),
        colour_(colour),
        bearings_(Set::capacity),
        our_bearings_(Set::capacity),
        cells_(2 * Set::capacity) {
    const std::vector<Bearing> by_cell = take_bearings(rules.board, rules.goal(attacker));
    for (std::size_t number = 0; number < rules.board.size(); ++number) {
      const Cell cell = cell_at(number);
      if (rules.board.neighbours(cell).empty()) continue;  // A hole.
      (is_ours(cell) ? ours_ : theirs_).set(bit(cell));
      cells_[bit(cell) + (is_ours(cell) ? 0 : Set::capacity)] = cell;
      const auto ring = static_cast<std::size_t>(by_cell[number].from_rim);
      if (is_ours(cell) && ring < rings_.size()) rings_[ring].set(bit(cell));
      (is_ours(cell) ? our_bearings_ : bearings_)[bit(cell)] = by_cell[number];
      far_corner_.along = std::max(far_corner_.along, by_cell[number].along);
      far_corner_.across = std::max(far_corner_.across, by_cell[number].across);
    }
    before_along_ = ours_before(&Bearing::along);
    before_across_ = ours_before(&Bearing::across);
    for (std::size_t along = 0; along + 1 < before_along_.size(); along += 2)
      even_along_ |= before_along_[along + 1] - before_along_[along];
    if constexpr (is_plane<Geometry>) chart_ = RiskChart(layout_, by_cell, Set::capacity);
    goal_ = rules.goal(attacker);
    rival_goal_ = rules.goal(other(attacker));
  }

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] std::uint8_t colour() const { return colour_; }
  [[nodiscard]] const Set& ours() const { return ours_; }
  // Our cells on the rim, and one and two steps in from it.
  [[nodiscard]] const std::array<Set, 3>& rings() const { return rings_; }
  [[nodiscard]] Bearing bearing(std::size_t their_bit) const { return bearings_[their_bit]; }
  [[nodiscard]] Bearing our_bearing(std::size_t our_bit) const { return our_bearings_[our_bit]; }
  [[nodiscard]] const Bearing& far_corner() const { return far_corner_; }
  [[nodiscard]] const RiskChart& chart() const { return chart_; }  // Of a plane.
  // Our cells with a lower coordinate, and with an even one.
  [[nodiscard]] const Set& ours_before_along(std::size_t along) const { return before_along_[along]; }
  [[nodiscard]] const Set& ours_before_across(std::size_t across) const { return before_across_[across]; }
  [[nodiscard]] const Set& ours_even_along() const { return even_along_; }
  // From the goal. The cells are not none.
  [[nodiscard]] Set farthest_of_ours(Set cells) const {
    std::size_t farthest = cells.lowest();
    while (cells.any()) {
      const std::size_t next = cells.take_lowest().lowest();
      if (our_bearings_[next].from_goal > our_bearings_[farthest].from_goal) farthest = next;
    }
    return Set::single(farthest);
  }

  [[nodiscard]] bool is_ours(Cell cell) const { return layout_.places[index(cell)].kind == Kind::ours; }
  [[nodiscard]] std::size_t bit(Cell cell) const { return Geometry::bit_of(layout_.places[index(cell)]); }
  [[nodiscard]] Cell our_cell(std::size_t our_bit) const { return cells_[our_bit]; }
  [[nodiscard]] Cell their_cell(std::size_t their_bit) const { return cells_[Set::capacity + their_bit]; }
  [[nodiscard]] std::vector<Cell> our_cells(const Set& ours) const { return cells_of(ours, 0); }
  [[nodiscard]] std::vector<Cell> their_cells(const Set& theirs) const {
    return cells_of(theirs, Set::capacity);
  }
  // Empty for a hole.
  [[nodiscard]] Set single(Cell cell) const {
    return Set::single(bit(cell)) & (is_ours(cell) ? ours_ : theirs_);
  }

  // Compiles the goals away, for a position whose player to move is not beside its own goal. Returns the
  // region without a matching; `targets` are the cells that the defender loses by entering.
  [[gnu::noinline]] Region<Geometry> compile(const Position& position, Set& targets) const {
    Region<Geometry> region{.ours = ours_, .theirs = theirs_};
    const auto remove = [&](Cell cell) { (is_ours(cell) ? region.ours : region.theirs) -= single(cell); };
    for (const Cell cell : position.path) remove(cell);
    // The attacker never enters the defender's goal, nor a cell from which the defender could.
    remove(rival_goal_);
    if (!is_ours(rival_goal_)) region.ours -= geometry_.ours_beside(single(rival_goal_));
    // The defender enters a target only when it has no other move, so it may as well have none.
    targets = is_ours(goal_) ? geometry_.theirs_beside(single(goal_)) & region.theirs : single(goal_);
    remove(goal_);
    region.theirs -= targets;
    region.finishes = geometry_.ours_beside(targets) & region.ours;
    return region;
  }

 private:
  [[nodiscard, gnu::noinline]] std::vector<Cell> cells_of(Set set, std::size_t first) const {
    std::vector<Cell> cells(static_cast<std::size_t>(set.count()));
    for (Cell& cell : cells) cell = cells_[first + set.take_lowest().lowest()];
    return cells;
  }

  [[nodiscard, gnu::cold]] std::vector<Set> ours_before(std::int16_t Bearing::* axis) const {
    std::vector<Set> sets(static_cast<std::size_t>(far_corner_.*axis) + 2);
    for (Set rest = ours_; rest.any();) {
      const Set cell = rest.take_lowest();
      sets[static_cast<std::size_t>(our_bearings_[cell.lowest()].*axis) + 1] |= cell;
    }
    for (std::size_t next = 1; next < sets.size(); ++next) sets[next] |= sets[next - 1];
    return sets;
  }

  Layout layout_;
  Geometry geometry_;
  std::uint8_t colour_;
  std::vector<Bearing> bearings_;  // By bit of their cells.
  std::vector<Bearing> our_bearings_;
  std::vector<Cell> cells_;  // Ours by bit, and then theirs.
  Bearing far_corner_;
  RiskChart chart_;
  std::vector<Set> before_along_;
  std::vector<Set> before_across_;
  Set even_along_;
  Set ours_;
  Set theirs_;
  std::array<Set, 3> rings_;
  Cell goal_{};
  Cell rival_goal_{};
};

}  // namespace gamesweep::zigzag::bipartite
