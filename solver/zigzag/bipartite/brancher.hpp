#pragma once

#include <cassert>
#include <optional>
#include <type_traits>
#include <variant>

#include "solver/zigzag/bipartite/plane_lanes.hpp"
#include "solver/zigzag/bipartite/reducer.hpp"
#include "solver/zigzag/bipartite/task.hpp"

namespace gamesweep::zigzag::bipartite {

// Plays each move and each reply in a region, and reduces what they leave.
//
// After a move and a reply, two floods along alternating paths (see `Matcher`) do most of the work. One goes
// downstream from the spares, and finds the cells that are still live. The other goes upstream from the
// token, and finds the core. Mostly both end by covering the whole region, which takes many steps to see.
//
// *Landmarks* spare those steps. Before the move, the floods did cover the region, and the move has changed
// it only near the token. So a flood that gets back to the few cells where the old one began, or first went
// on, would from there cover everything again, and can stop. Those cells are its landmarks: upstream the
// moves that the attacker did not make, and downstream the mates of the defender's replies.
//
// The results go to an `out` with:
//
//   add_choice(move, add_tasks)     calls `add_tasks()`, and drops the choice and its tasks if that is false
//   add_task(part, region, heads)
template <typename Geometry>
class Brancher {
 public:
  using Set = typename Geometry::Set;
  using Cells = Region<Geometry>;

  Brancher(const Geometry& geometry, VectorLevel level)
      : geometry_(geometry), reducer_(geometry), level_(level) {}

  Reducer<Geometry>& reducer() { return reducer_; }

  // All but the moves to `ignored`. A whole task with a single spare must be all core.
  void add_choices(Part part, const Cells& cells, const Set& heads, const Set& ignored, auto& out) {
    const bool is_tail = part == Part::tail;
    assert(is_tail || reducer_.matcher().is_all_live(cells));
    // A tail has one choice, and no move. It takes the same loop so that there is one copy of the code.
    const Set moves = is_tail ? Set{} : geometry_.ours_beside(heads) & cells.ours;
    for (Set rest = is_tail ? Set::single(0) : moves - ignored; rest.any();) {
      const Set move = rest.take_lowest();
      Cells region = cells;
      Set replies = heads;
      if (!is_tail) {
        replies = geometry_.theirs_beside(move) & region.theirs;
        if (replies.none() && (move & region.finishes).none()) continue;
        reducer_.matcher().enter(region, move);
      }
      add_choice(move.lowest(), region, replies, is_tail ? region.ours : moves - move, out);
    }
  }

  // One whole task for each of the `replies`, from the lowest up. False if one of them is plainly lost.
  bool add_whole_replies(const Cells& region, const Set& replies, auto& out) {
    return add_replies(Part::whole, region, replies, region.ours, out);
  }

 private:
  using Lanes = PlaneLanes<Set::capacity / 128>;
  static constexpr bool has_lanes =
      Set::capacity <= 256 && std::is_same_v<typename Geometry::Matching, std::array<Set, 4>>;

  // `region` is as the attacker's move leaves it. The `landmarks` are the moves that it did not make. With a
  // single spare the task was all core, so every cell led to one of the moves. A cell that led to the move
  // made now leads to a neighbour of the reply, or is not live. So the others serve `Matcher::upstream`.
  void add_choice(std::size_t move, const Cells& region, const Set& replies, const Set& landmarks,
                  auto& out) {
    out.add_choice(move, [&] { return add_replies(Part::core, region, replies, landmarks, out); });
  }

  // Like the functions below, false if a reply plainly refutes the move. Unless `smallest` is `whole`, a
  // region with a single spare is pushed as its core and its tail.
  bool add_replies(Part smallest, const Cells& region, const Set& replies, const Set& landmarks, auto& out) {
    std::conditional_t<has_lanes, Lanes, std::monostate> lanes;
    const bool in_lanes = search_in_lanes(lanes, region, replies, landmarks);
    // Every cell was live, so a spare led to it: one of those that remain, or the cell just entered. The
    // paths from that cell all begin with one of these, which makes them landmarks for `Matcher::downstream`.
    const Set reply_mates = geometry_.mates_of_theirs(region.matching, replies);
    std::size_t lane = 0;
    for (Set rest = replies; rest.any(); ++lane) {
      const Set token = rest.take_lowest();
      Cells next = region;
      next.theirs -= token;
      next.spares |= geometry_.mates_of_theirs(region.matching, token);
      std::optional<Set> core;
      if constexpr (has_lanes) {
        if (in_lanes) {
          reducer_.keep_live(next, lanes.live_after(lane));
          core = lanes.core_after(lane);
        }
      }
      if (!core) reducer_.keep_live(next, reducer_.matcher().downstream(next, next.spares, reply_mates));
      if (!reducer_.prune(next, token)) return false;
      assert(!core ||
             *core == reducer_.matcher().upstream(next, geometry_.ours_beside(token) & next.ours, next.ours));
      if (smallest == Part::whole || !reducer_.needs_every_cell(next)) {
        out.add_task(Part::whole, next, token);
        continue;
      }
      if (!core) core = reducer_.core_of(next, token, region.spares.none() ? landmarks : next.ours);
      if (!add_parts(next, token, *core, out)) return false;
    }
    return true;
  }

  // False if the lanes do not serve, and are left as they were.
  bool search_in_lanes([[maybe_unused]] auto& lanes, [[maybe_unused]] const Cells& region,
                       [[maybe_unused]] const Set& replies, [[maybe_unused]] const Set& landmarks) const {
#ifdef GAMESWEEP_X86
    if constexpr (has_lanes) {
      if (level_ >= VectorLevel::avx2 && region.spares.none() && replies.count() > 1 &&
          replies.count() <= static_cast<int>(Lanes::width)) {
        lanes.fill({region.ours, region.theirs, region.matching, geometry_.stride(), replies, landmarks},
                   level_);
        return true;
      }
    }
#endif
    return false;
  }

  bool add_parts(Cells& region, Set token, Set core, auto& out) {
    assert(reducer_.needs_every_cell(region));
    while (core != region.ours) {
      Cells tail;
      const Set exits = reducer_.split(region, core, tail);
      if (tail.finishes.none()) return false;
      if (exits.count() > 1) {
        out.add_task(Part::tail, tail, exits);
        break;
      }
      // The defender has no choice of exit, so go straight on. This walks a corridor without the table.
      add_core(region, token, out);
      token = exits;
      region = tail;
      region.theirs -= token;
      region.spares = geometry_.mates_of_theirs(region.matching, token);
      core = reducer_.core_of(region, token, region.ours);
    }
    add_core(region, token, out);
    return true;
  }

  // A core without cells of theirs is one finish beside the token: the attacker enters it, and has won.
  static void add_core(const Cells& core, const Set& token, auto& out) {
    if (core.theirs.any()) out.add_task(Part::core, core, token);
  }

  const Geometry& geometry_;
  Reducer<Geometry> reducer_;
  VectorLevel level_;
};

}  // namespace gamesweep::zigzag::bipartite
