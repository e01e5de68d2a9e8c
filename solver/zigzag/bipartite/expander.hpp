#pragma once

#include <cstdint>

#include "solver/core/proof_table.hpp"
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

  Expander(const Terrain<Geometry>& terrain, const Table& table)
      : terrain_(terrain), geometry_(terrain.geometry()), reducer_(geometry_), table_(table) {}

  Stack<Task<Geometry>> tasks;
  Stack<Choice> choices;

  // Pushes the task of a region that has no matching yet. False, with none pushed, if it is plainly lost.
  bool open(Cells region, const Set& token) {
    tasks.reserve_more(1);
    region.spares = region.ours;
    reducer_.keep_live(region, reducer_.matcher().match(region, region.theirs));
    if (!reducer_.prune(region, token)) return false;
    add_task(Part::whole, region, token);
    return true;
  }

  // Pushes a task's choices, apart from those that are plainly lost and moves to `ignored`.
  void expand(std::uint32_t number, const Set& ignored) {
    const Set heads = tasks[number].heads;
    if (tasks[number].part == Part::tail) {
      const Cells region = tasks[number].region;
      add_choice(0, region, heads, region.ours);
      return;
    }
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
    tasks.reserve_more(2);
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

 private:
  // `landmarks` are the cells that the whole region led to before the move.
  void add_choice(std::size_t move, const Cells& region, const Set& replies, const Set& landmarks) {
    tasks.reserve_more(2 * static_cast<std::size_t>(replies.count()));
    const std::uint32_t first = tasks.size();
    // The cell just entered led to the whole region, and did so through these.
    const Set reply_mates = geometry_.mates_of_theirs(region.matching, replies);
    for (Set rest = replies; rest.any();) {
      const Set token = rest.take_lowest();
      Cells next = region;
      next.theirs -= token;
      next.spares |= geometry_.mates_of_theirs(region.matching, token);
      reducer_.keep_live(next, reducer_.matcher().downstream(next, next.spares, reply_mates));
      if (!add_reply(next, token, landmarks)) {
        tasks.truncate(first);
        return;
      }
    }
    choices.reserve_more(1);
    choices.push() = {static_cast<std::uint32_t>(move), first, tasks.size()};
  }

  // False if the reply plainly refutes the move.
  bool add_reply(Cells& region, const Set& token, const Set& landmarks) {
    const bool had_one_spare = reducer_.needs_every_cell(region);
    if (!reducer_.prune(region, token)) return false;
    if (!reducer_.needs_every_cell(region)) {
      add_task(Part::whole, region, token);
      return true;
    }
    const Set core = reducer_.core_of(region, token, had_one_spare ? landmarks : region.ours);
    if (core != region.ours) {
      Cells tail;
      const Set exits = reducer_.split(region, core, tail);
      if (tail.finishes.none()) return false;
      add_task(Part::tail, tail, exits);
    }
    // A core without cells of theirs is one finish beside the token: the attacker enters it, and has won.
    if (region.theirs.any()) add_task(Part::core, region, token);
    return true;
  }

  // The key holds the cells, the finishes and the token, which is all that decides the game. A tail has no
  // token. Its exits are told by marking, with the finishes, those of our cells outside it whose neighbours
  // in it are all exits: the core's cells are among these, so every exit is beside one.
  void add_task(Part part, const Cells& region, const Set& heads) {
    Task<Geometry>& task = tasks.push();
    task.region = region;
    task.heads = heads;
    task.part = part;
    task.won = false;
    Set marks = region.finishes;
    if (part == Part::tail) {
      marks |= (geometry_.ours_beside(heads) & terrain_.ours()) - region.ours -
               geometry_.ours_beside(region.theirs - heads);
    }
    const std::uint64_t token_code = part == Part::tail ? 0 : heads.lowest() + 1;
    task.key = Geometry::pack({region.ours, region.theirs, marks}, 2 * token_code + terrain_.colour());
    task.hash = Table::hash(task.key);
    table_.prefetch(task.hash);
  }

  const Terrain<Geometry>& terrain_;
  const Geometry& geometry_;
  Reducer<Geometry> reducer_;
  const Table& table_;
};

}  // namespace gamesweep::zigzag::bipartite
