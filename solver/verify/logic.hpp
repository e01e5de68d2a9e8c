#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>

#include "solver/verify/game.hpp"

// The rules of inference. A proof speaks for one player, the hero, against the other, the rival.
namespace gamesweep::verify {

// "If one of `heads` has just been entered, the hero succeeds, provided that ..." A *trap* is a cell that the
// rival is known, from elsewhere in the proof, to lose by entering.
template <std::size_t Size>
struct Fact {
  bool by_hero = false;  // Who entered the head. The hero's facts have exactly one.
  Cells heads;
  std::bitset<Size> zone;      // ... these are free, but for that head; play keeps to them until a trap.
  std::bitset<Size> fence;     // ... each of these is visited or a trap.
  std::bitset<Size> wall;      // ... each of these is visited.
  std::bitset<Size> finishes;  // ... each of these is beside a free trap outside the zone and the heads.
};

// Each rule turns true facts into a true fact, or throws Rejected. The board has at most `Size` cells.
template <std::size_t Size>
class Logic {
 public:
  using Set = std::bitset<Size>;

  Logic(const Game& game, std::size_t hero)
      : game_(game),
        stuck_(game.claim().stuck),
        goal_(game.claim().goals[hero]),
        rival_goal_(game.claim().goals[1 - hero]),
        hero_moves_first_(game.mover() == hero),
        stuck_is_enough_(stuck_ == Stuck::draw && game.claim().outcome == Outcome::draw) {}

  // The rival has entered a cell beside the hero's goal, or one where the hero is stuck.
  void halt(Fact<Size>& fact, Cell cell) const {
    fact.heads = {cell};
    if (game_.adjacent(cell, goal_)) return;
    require(stuck_is_enough_ || stuck_ == Stuck::wins, "being stuck does not help");
    for (const Cell next : game_.neighbours(cell)) fact.wall.set(next);
  }

  // The hero answers each of `entries` with its partner, so the rival runs out of moves first.
  void pairs(Fact<Size>& fact, const Cells& entries, const Cells& answers) const {
    require(rival_may_stick(), "a pairing does not help");
    partners_.resize(game_.size());
    const auto pair = [&](Cell cell, Cell partner) {
      require(!fact.zone[cell] || partners_[cell] == partner, "a cell has two partners");
      fact.zone.set(cell);
      partners_[cell] = partner;
    };
    for (std::size_t i = 0; i < entries.size(); ++i) {
      require(game_.adjacent(entries[i], answers[i]), "partners are not neighbours");
      pair(entries[i], answers[i]);
      pair(answers[i], entries[i]);
      for (const Cell next : game_.neighbours(answers[i])) fact.fence.set(next);
    }
    fact.heads = entries;
    fact.fence &= ~set_of(entries);
  }

  // The hero answers with the pairs before the rival enters the fact's head, and again after the fact's play.
  void wait(Fact<Size>& fact, const Cells& entries, const Cells& answers) const {
    require(stuck_is_enough_, "waiting does not help");
    require(!fact.by_hero && fact.heads.size() == 1, "only one move of the rival's can be awaited");
    Fact<Size> paired;
    pairs(paired, entries, answers);
    fact.zone.set(fact.heads[0]);
    require((fact.zone & paired.zone).none(), "the pairs overlap the fact that they wait for");
    add_premises(fact, paired);
    fact.heads.insert(fact.heads.end(), entries.begin(), entries.end());
    fact.fence &= ~set_of(fact.heads);
  }

  void join(Fact<Size>& fact, const Fact<Size>& other) const {
    require(!fact.by_hero && !other.by_hero, "only the rival's moves can be joined");
    fact.heads.insert(fact.heads.end(), other.heads.begin(), other.heads.end());
    require(fact.heads.size() <= game_.size(), "there are more heads than cells");
    add_premises(fact, other);
  }

  // The hero enters `cell`. The heads are the replies that have an answer; the rest must be fenced off.
  void move(Fact<Size>& fact, Cell cell) const {
    const Set replies = set_of(fact.heads);
    fact.zone |= replies;
    require(!fact.by_hero && !fact.zone[cell], "the hero moves out of turn, or to a cell needed later");
    bool has_reply = false;
    for (const Cell next : game_.neighbours(cell)) {
      has_reply |= replies[next];
      if (!replies[next]) fact.fence.set(next);
    }
    if (!has_reply && !rival_may_stick()) fact.finishes.set(cell);
    fact.by_hero = true;
    fact.heads = {cell};
  }

  // The rival enters `cell`, and the hero answers with the head.
  void reply(Fact<Size>& fact, Cell cell) const {
    require(fact.by_hero && !fact.zone[cell], "the rival moves out of turn, or to a cell needed later");
    require(game_.adjacent(cell, fact.heads[0]), "a move is not to a neighbour");
    fact.zone.set(fact.heads[0]);
    fact.by_hero = false;
    fact.heads = {cell};
  }

  // Play in the core leaves the tail's zone untouched, so the tail's heads are traps for the core.
  void shield(Fact<Size>& core, const Fact<Size>& tail) const {
    const Set played = core.zone | set_of(core.heads);
    require(!tail.by_hero && (played & tail.zone).none(), "a tail overlaps its core");
    for (const Cell exit : tail.heads) {
      core.zone.set(exit);
      core.fence.reset(exit);
      if (played[exit]) continue;
      for (const Cell next : game_.neighbours(exit)) core.finishes.reset(next);
    }
    add_premises(core, tail);
  }

  // Once the rival enters `theirs`, play keeps to those and `ours`, where there is no goal.
  void seal(Fact<Size>& fact, const Cells& theirs, const Cells& ours) const {
    require(only_goals_defeat(), "sealing off does not help");
    const Set their_set = set_of(theirs);
    const Set our_set = set_of(ours);
    require(their_set.count() == theirs.size() && our_set.count() == ours.size(), "a cell is listed twice");
    for (const Cell cell : theirs) {
      for (const Cell next : game_.neighbours(cell)) {
        if (!our_set[next]) fact.wall.set(next);
      }
    }
    for (const Cell cell : ours) {
      for (const Cell next : game_.neighbours(cell)) fact.fence.set(next);
    }
    fact.fence &= ~their_set;
    fact.zone |= their_set | our_set;
  }

  // The rival can enter `cell` only from `way_in`, and then the token is stuck.
  void dead_end(Fact<Size>& fact, Cell cell, Cell way_in) const {
    require(only_goals_defeat(), "a dead end does not help");
    for (const Cell next : game_.neighbours(cell)) {
      if (next == way_in) continue;
      require(!stands_on(fact, next), "a dead end has two ways in");
      fact.wall.set(next);
    }
    fact.fence.reset(cell);
    fact.zone.set(cell);
  }

  // The hero answers either cell with the other, and plays on as if neither had been entered. So the rival's
  // next move must be one that it had before, or be fenced off.
  void detour(Fact<Size>& fact, Cell one, Cell another) const {
    const Set played = fact.zone | set_of(fact.heads);
    require(stuck_ == Stuck::loses && game_.adjacent(one, another) && !played[one] && !played[another],
            "these cells are no detour");
    for (const auto& [entry, answer] : {std::pair(one, another), std::pair(another, one)}) {
      for (const Cell from : game_.neighbours(entry)) {
        if (!fact.zone[from] && !stands_on(fact, from)) continue;
        for (const Cell to : game_.neighbours(answer)) {
          if (to != from && !game_.adjacent(from, to)) fact.fence.set(to);
        }
      }
    }
    fact.fence.reset(one).reset(another);
    fact.zone.set(one).set(another);
  }

  // `images` has an entry for each cell.
  void mirror(Fact<Size>& fact, const Cells& images) const {
    require(set_of(images).count() == game_.size() && images[goal_] == goal_ &&
                images[rival_goal_] == rival_goal_,
            "a symmetry merges cells or moves a goal");
    for (Cell cell = 0; cell < game_.size(); ++cell) {
      for (const Cell next : game_.neighbours(cell))
        require(game_.adjacent(images[cell], images[next]), "a symmetry breaks an edge");
    }
    for (Cell& head : fact.heads) head = images[head];
    for (Set* set : {&fact.zone, &fact.fence, &fact.wall, &fact.finishes}) {
      const Set before = *set;
      for (Cell cell = 0; cell < game_.size(); ++cell) set->set(images[cell], before[cell]);
    }
  }

  // Follows every rule: a lone head is sure to be visited.
  static void tidy(Fact<Size>& fact) {
    if (fact.heads.size() != 1) return;
    for (Set* set : {&fact.zone, &fact.fence, &fact.wall}) set->reset(fact.heads[0]);
  }

  // Checks that the fact applies to the claimed position, with the hero's goal and its neighbours as traps.
  void conclude(const Fact<Size>& fact) const {
    const Cells& path = game_.claim().path;
    require(fact.heads == Cells{path.back()} && fact.by_hero != hero_moves_first_,
            "the proof is of another position");
    const Set visited = set_of(path);
    const Set traps = set_of(game_.neighbours(goal_)).set(goal_).reset(rival_goal_);
    require((fact.zone & visited).none() && !fact.zone[goal_] && !fact.zone[rival_goal_],
            "the strategy needs a cell that is not free");
    require((fact.fence & ~traps & ~visited).none(), "a reply has no answer");
    require((fact.wall & ~visited).none(), "a cell that must be visited is free");
    const Set sure_traps = traps & ~visited & ~fact.zone;
    for (Cell cell = 0; cell < game_.size(); ++cell) {
      require(!fact.finishes[cell] ||
                  std::ranges::any_of(game_.neighbours(cell), [&](Cell next) { return sure_traps[next]; }),
              "the token may get stuck");
    }
  }

 private:
  [[nodiscard]] bool rival_may_stick() const { return stuck_is_enough_ || stuck_ == Stuck::loses; }
  [[nodiscard]] bool only_goals_defeat() const { return stuck_is_enough_ || stuck_ == Stuck::keep_reachable; }

  static bool stands_on(const Fact<Size>& fact, Cell cell) { return fact.by_hero && fact.heads[0] == cell; }

  static Set set_of(const Cells& cells) {
    Set set;
    for (const Cell cell : cells) set.set(cell);
    return set;
  }

  static void add_premises(Fact<Size>& fact, const Fact<Size>& other) {
    fact.zone |= other.zone;
    fact.fence |= other.fence;
    fact.wall |= other.wall;
    fact.finishes |= other.finishes;
  }

  const Game& game_;
  Stuck stuck_;
  Cell goal_;
  Cell rival_goal_;
  bool hero_moves_first_;
  bool stuck_is_enough_;    // The hero only has to avoid defeat, and a stuck token is a draw.
  mutable Cells partners_;  // Of the cells in the latest pairs.
};

}  // namespace gamesweep::verify
