#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <variant>

#include "solver/core/proof_table.hpp"
#include "solver/zigzag/bipartite/plane_lanes.hpp"
#include "solver/zigzag/bipartite/reducer.hpp"
#include "solver/zigzag/bipartite/task.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"

namespace gamesweep::zigzag::bipartite {

// Turns a task into the choices that could prove it, and those into reduced tasks.
template <typename Geometry>
class Expander {
 public:
  using Set = typename Geometry::Set;
  using Cells = Region<Geometry>;
  using Table = ProofTable<Geometry::key_words>;

  Expander(const Terrain<Geometry>& terrain, const Table& table, VectorLevel level = VectorLevel::portable)
      : terrain_(terrain), geometry_(terrain.geometry()), reducer_(geometry_), table_(table), level_(level) {}

  Stack<Task<Geometry>> tasks;
  Stack<Choice> choices;

  // Pushes the task of a region that has no matching yet. False, with none pushed, if it is plainly lost.
  bool open(Cells region, const Set& token) {
    region.spares = region.ours;
    reducer_.keep_live(region, reducer_.matcher().match(region, region.theirs));
    if (!reducer_.prune(region, token)) return false;
    add_task(Part::whole, region, token);
    return true;
  }

  // Pushes a task's choices, apart from those that are plainly lost and moves to `ignored`. A whole task with
  // a single spare must be all core.
  void expand(std::uint32_t number, const Set& ignored) {
    const Set heads = tasks[number].heads;
    if (tasks[number].part == Part::tail) {
      const Cells region = tasks[number].region;
      add_choice(0, region, heads, region.ours);
      return;
    }
    assert(reducer_.matcher().is_all_live(tasks[number].region));
    const Set moves = geometry_.ours_beside(heads) & tasks[number].region.ours;
    for (Set rest = moves - ignored; rest.any();) {
      const Set move = rest.take_lowest();
      Cells region = tasks[number].region;
      const Set replies = geometry_.theirs_beside(move) & region.theirs;
      if (replies.none() && (move & region.finishes).none()) continue;
      reducer_.matcher().enter(region, move);
      add_choice(move.lowest(), region, replies, moves - move);
    }
  }

  // Pushes a whole task's tail, if it has an exit, and then its core. False if the task is all core.
  bool split(std::uint32_t number) {
    Cells region = tasks[number].region;
    const Set token = tasks[number].heads;
    const Set core = reducer_.core_of(region, token, region.ours);
    if (core == region.ours) {
      tasks[number].region = region;  // Spares beside the token make its moves cheaper to enter.
      return false;
    }
    Cells tail;
    if (const Set exits = reducer_.split(region, core, tail); exits.any()) add_task(Part::tail, tail, exits);
    add_task(Part::core, region, token);
    return true;
  }

  // Pushes one whole task for each of the defender's `replies`, from the lowest up. False if one of them is
  // plainly lost.
  bool add_whole_replies(const Cells& region, const Set& replies) {
    return add_replies<Part::whole>(region, replies, region.ours);
  }

  // The key holds the cells, the finishes and the token, which is all that decides the game.
  //
  // A tail has a set of exits in place of a token, and the key has no room for a fourth set. But finishes lie
  // inside the region, so the same set can also mark cells outside it: those of ours that touch the tail at
  // exits only. The exits are then the tail's cells beside such a mark. None is missed, since each is beside
  // a cell of the core, and the core touches the tail at exits only.
  void add_task(Part part, const Cells& region, const Set& heads) {
    tasks.reserve_more(1);
    Task<Geometry>& task = tasks.push();
    task.region = region;
    task.heads = heads;
    task.size = static_cast<std::uint16_t>(region.ours.count());
    task.head = static_cast<std::uint16_t>(heads.lowest());
    task.part = part;
    task.won = false;
    Set marks = region.finishes;
    if (part == Part::tail) {
      marks |= (geometry_.ours_beside(heads) & terrain_.ours()) - region.ours -
               geometry_.ours_beside(region.theirs - heads);
    }
    const std::uint64_t token_code = part == Part::tail ? 0 : task.head + 1U;
    task.key = Geometry::pack({region.ours, region.theirs, marks}, 2 * token_code + terrain_.colour());
    task.hash = Table::hash(task.key);
    table_.prefetch(task.hash);
  }

 private:
  using Lanes = PlaneLanes<Set::capacity / 128>;
  static constexpr bool has_lanes =
      Set::capacity <= 256 && std::is_same_v<typename Geometry::Matching, std::array<Set, 4>>;

  // `region` is as the attacker's move leaves it. The `landmarks` are the moves that it did not make. With a
  // single spare the task was all core, so every cell led to one of the moves. A cell that led to the move
  // made now leads to a neighbour of the reply, or is not live. So the others serve `Matcher::upstream`.
  void add_choice(std::size_t move, const Cells& region, const Set& replies, const Set& landmarks) {
    const std::uint32_t first = tasks.size();
    if (add_replies<Part::core>(region, replies, landmarks)) {
      choices.reserve_more(1);
      choices.push() = {static_cast<std::uint32_t>(move), first, tasks.size()};
    } else {
      tasks.truncate(first);
    }
  }

  // Like the functions below, false if a reply plainly refutes the move. Unless `Smallest` is `whole`, a
  // region with a single spare is pushed as its core and its tail.
  template <Part Smallest>
  bool add_replies(const Cells& region, const Set& replies, const Set& landmarks) {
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
      if (Smallest == Part::whole || !reducer_.needs_every_cell(next)) {
        add_task(Part::whole, next, token);
        continue;
      }
      if (!core) core = reducer_.core_of(next, token, region.spares.none() ? landmarks : next.ours);
      if (!add_parts(next, token, *core)) return false;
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

  bool add_parts(Cells& region, Set token, Set core) {
    assert(reducer_.needs_every_cell(region));
    while (core != region.ours) {
      Cells tail;
      const Set exits = reducer_.split(region, core, tail);
      if (tail.finishes.none()) return false;
      if (exits.count() > 1) {
        add_task(Part::tail, tail, exits);
        break;
      }
      // The defender has no choice of exit, so go straight on. This walks a corridor without the table.
      add_core(region, token);
      token = exits;
      region = tail;
      region.theirs -= token;
      region.spares = geometry_.mates_of_theirs(region.matching, token);
      core = reducer_.core_of(region, token, region.ours);
    }
    add_core(region, token);
    return true;
  }

  // A core without cells of theirs is one finish beside the token: the attacker enters it, and has won.
  void add_core(const Cells& core, const Set& token) {
    if (core.theirs.any()) add_task(Part::core, core, token);
  }

  const Terrain<Geometry>& terrain_;
  const Geometry& geometry_;
  Reducer<Geometry> reducer_;
  const Table& table_;
  VectorLevel level_;
};

}  // namespace gamesweep::zigzag::bipartite
