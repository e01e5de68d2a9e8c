#pragma once

#include <cassert>

#include "solver/zigzag/bipartite/matcher.hpp"
#include "solver/zigzag/bipartite/region.hpp"

namespace gamesweep::zigzag::bipartite {

// The pruning rules. Each applies with the attacker to move and the token on one of their cells, which is
// no longer in the region. docs/reference/zigzag-search.md has the arguments in full, with a board for each.
template <typename Geometry>
class Reducer {
 public:
  using Set = typename Geometry::Set;
  using Cells = Region<Geometry>;

  explicit Reducer(const Geometry& geometry) : geometry_(geometry), matcher_(geometry) {}

  Matcher<Geometry>& matcher() { return matcher_; }

  // Matching rule: the attacker need only enter `live` cells, those that some maximum matching leaves spare.
  // From any other cell the defender can go to its mate, and do so again after every later move, so it is
  // never left without one. These are the Dulmage-Mendelsohn part in which our cells outnumber theirs.
  void keep_live(Cells& region, const Set& live) const {
    region.ours = live;
    region.finishes &= live;
    region.theirs &= geometry_.theirs_beside(live);
  }

  // Dead-end rule: a cell with one way in and no way out stops the game there, which is no win unless the
  // cell is a finish.
  [[nodiscard]] Set dead_ends(const Cells& region, const Set& token) const {
    return region.ours - geometry_.ours_beside_two(region.theirs | token) - region.finishes;
  }

  // Connection rule: a win ends on a finish, so it never enters a cell with no path to one.
  [[nodiscard]] Set cut_off(const Cells& region) const {
    Set joined = region.finishes;
    for (Set frontier = joined; frontier.any(); joined |= frontier) {
      frontier =
          (geometry_.ours_beside(geometry_.theirs_beside(frontier) & region.theirs) & region.ours) - joined;
    }
    return region.ours - joined;
  }

  // Single-spare rule: with one spare, and every cell live, the attacker needs every cell. Without any one of
  // them the rest are matched perfectly, and the matching rule leaves nothing.
  static bool needs_every_cell(const Cells& region) { return region.spares.count() == 1; }

  // Applies the rules until none removes anything. Every cell must be live. False if the attacker has lost.
  bool prune(Cells& region, const Set& token) {
    while (region.finishes.any()) {
      assert(matcher_.is_all_live(region));
      Set useless = dead_ends(region, token);
      if (needs_every_cell(region)) return useless.none() && can_move(region, token);
      if (useless.none()) useless = cut_off(region);
      if (useless.none()) return can_move(region, token);
      keep_live(region, matcher_.remove(region, useless));
    }
    return false;
  }

  // Tail rule: the `core` is what leads to the token's neighbours, and the tail is the rest. The tail's cells
  // have no neighbours but its own mates, so play enters it only through an *exit*, one of those mates beside
  // the core, and finds it untouched. If the attacker wins from every exit within the tail, the defender may
  // as well not have them, and the cells beside them are finishes.
  //
  // Leaves the core in `region`, and returns the exits. With a single spare the converse holds too: a lost
  // exit makes the cells beside it useless, and the attacker needs every cell.
  Set split(Cells& region, const Set& core, Cells& tail) const {
    assert(matcher_.is_maximum(region) && (core - region.ours).none());
    tail = region;
    tail.spares -= core;
    keep_live(tail, region.ours - core);
    assert(matcher_.is_maximum(tail));
    const Set exits = geometry_.theirs_beside(core) & tail.theirs;
    region.ours = core;
    region.spares &= core;
    region.theirs -= tail.theirs;
    region.finishes = (region.finishes | geometry_.ours_beside(exits)) & core;
    return exits;
  }

  // The smallest core. `landmarks` are as for `Matcher::upstream`.
  Set core_of(Cells& region, const Set& token, const Set& landmarks) {
    const Set moves = geometry_.ours_beside(token) & region.ours;
    if ((region.spares - moves).any()) matcher_.draw_spares_to(region, token);
    return matcher_.upstream(region, moves, landmarks & region.ours);
  }

 private:
  [[nodiscard]] bool can_move(const Cells& region, const Set& token) const {
    return (geometry_.ours_beside(token) & region.ours).any();
  }

  const Geometry& geometry_;
  Matcher<Geometry> matcher_;
};

}  // namespace gamesweep::zigzag::bipartite
