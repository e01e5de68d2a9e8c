#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "solver/zigzag/certificate/reduction.hpp"
#include "solver/zigzag/general/pairing.hpp"

namespace gamesweep::zigzag::certificate {

// What is left of a game for a certificate, with the rival to move. A fact logged for a field holds wherever
// the same field arises: its zone lies in the field, and it counts on no cell but as stated here.
template <std::size_t Words>
struct Field {
  Bitboard<Words> theirs;  // Any other cell that the rival could enter is visited, or a trap.
  Bitboard<Words> ours;    // Unless being stuck loses, any other cell beside `theirs` is visited.
  std::size_t token = 0;
};

// Makes fields smaller, so that more positions share one. Each reduction keeps the value of the game. The
// arguments are those of `GeographyGame` and `PursuitGame`. But a search removes many cells at once, and here
// each removal must be a step whose premises hold after the one before.
template <std::size_t Words>
class FieldReducer {
 public:
  using Bits = Bitboard<Words>;

  // `draw_suffices` if the hero has only to avoid defeat.
  FieldReducer(const Rules& rules, Side hero, bool draw_suffices)
      : graph_(rules.board),
        pairing_(graph_),
        stuck_loses_(rules.stuck == Stuck::loses),
        rival_may_stick_(draw_suffices || stuck_loses_),
        only_goals_defeat_(draw_suffices || rules.stuck == Stuck::keep_reachable),
        traps_(goal_and_doors(rules.goal(hero))),
        perils_(goal_and_doors(rules.goal(other(hero)))) {
    traps_.reset(index(rules.goal(other(hero))));
    perils_.reset(index(rules.goal(hero)));
  }
  FieldReducer(const FieldReducer&) = delete;
  FieldReducer& operator=(const FieldReducer&) = delete;

  [[nodiscard]] const BitGraph<Words>& graph() const { return graph_; }
  [[nodiscard]] bool rival_may_stick() const { return rival_may_stick_; }
  // Traps are the cells that the rival loses by entering, at once or after one move. Perils are the hero's.
  [[nodiscard]] const Bits& traps() const { return traps_; }
  [[nodiscard]] const Bits& perils() const { return perils_; }

  [[nodiscard]] Field<Words> field_of(const Position& position) const {
    const Bits free = graph_.cells() - graph_.bits_of(position.path);
    // Traps stay only where a fact may need one to be free, and perils where the hero may be forced in.
    return {rival_may_stick_ ? free - traps_ : free, stuck_loses_ ? free - perils_ : free,
            index(position.token())};
  }

  [[nodiscard]] Bits replies(const Field<Words>& field) const {
    return graph_.neighbours(field.token) & field.theirs;
  }

  void reduce(Field<Words>& field, std::vector<Reduction>& reductions) {
    do {
      keep_reachable_cells(field);
    } while (field.theirs.any() &&
             (stuck_loses_ ? drop_mouths(field, reductions) || drop_detour(field, reductions)
                           : drop_dead_ends(field, reductions)));
  }

  // The pairs that answer every reply, if they are found.
  std::optional<std::vector<Edge>> pair_off(const Field<Words>& field) {
    if (!rival_may_stick_) return std::nullopt;
    const Bits paired = pairing_.paired_cells(field.theirs, field.ours - perils_, true);
    if (paired.none() || (replies(field) - paired).any()) return std::nullopt;
    return pairing_.pairs_of(paired);
  }

  // The part of the field behind those replies from which no walk leads to a peril.
  [[nodiscard]] Field<Words> sealed_part(const Field<Words>& field) const {
    if (!only_goals_defeat_) return {};
    const Bits theirs = field.theirs - traps_;
    Bits open;
    for (Bits front = field.ours & perils_; front.any();) {
      const Bits fresh = (graph_.around(front) & theirs) - open;
      open |= fresh;
      front = graph_.around(fresh) & field.ours;
    }
    Field<Words> part{theirs - open, field.ours, field.token};
    keep_reachable_cells(part);
    return part;
  }

 private:
  [[nodiscard]] Bits goal_and_doors(Cell goal) const {
    return graph_.neighbours(index(goal)) | Bits::single(index(goal));
  }

  void keep_reachable_cells(Field<Words>& field) const {
    Field<Words> reached{.token = field.token};
    for (Bits front = replies(field); front.any();) {
      reached.theirs |= front;
      front = (graph_.around(front - traps_) & field.ours) - reached.ours;
      reached.ours |= front;
      front = (graph_.around(front - perils_) & field.theirs) - reached.theirs;
    }
    field = reached;
  }

  // A cell of the rival's with one way in, and so no way out.
  bool drop_dead_ends(Field<Words>& field, std::vector<Reduction>& reductions) const {
    if (!only_goals_defeat_) return false;
    const auto [one_way, two_ways] = graph_.template crowding<2>(field.ours);
    const Bits ends = (field.theirs & one_way) - two_ways - traps_ - graph_.neighbours(field.token);
    ends.for_each([&](std::size_t end) {
      const std::size_t way_in = (graph_.neighbours(end) & field.ours).lowest();
      reductions.push_back({Reduction::Kind::dead_end, {{cell_at(end), cell_at(way_in)}}});
    });
    field.theirs -= ends;
    return ends.any();
  }

  // The mouth of a dead end is its only way in. Whoever enters it loses, if the other may then enter the end.
  bool drop_mouths(Field<Words>& field, std::vector<Reduction>& reductions) const {
    const Bits token = Bits::single(field.token);
    const Field<Words> before = field;
    (field.ours - graph_.template crowding<2>(field.theirs)[1]).for_each([&](std::size_t end) {
      const Bits way = graph_.neighbours(end) & field.theirs;
      if (way.none() || !field.ours.test(end)) return;
      if (field.theirs.test(end)) {
        // The fact needs the end untouched, so the rival must have no way there either.
        if (((graph_.neighbours(end) & (field.ours | token)) - way).any()) return;
        field.ours -= way;
        field.theirs.reset(end);
      }
      reductions.push_back({Reduction::Kind::mouth, {{cell_at(way.lowest()), cell_at(end)}}});
      field.theirs -= way;
      field.ours.reset(end);
    });
    // The hero gives up its losing cells without a step.
    const Bits ends = field.theirs - field.ours - graph_.template crowding<2>(field.ours | token)[1];
    field.ours -= graph_.around(ends);
    return field.ours != before.ours;
  }

  // Only pairs with a cell of few neighbours are worth a look.
  bool drop_detour(Field<Words>& field, std::vector<Reduction>& reductions) const {
    const Bits shared = field.theirs & field.ours;
    const Bits present = field.theirs | field.ours | Bits::single(field.token);
    for (Bits cells = shared - graph_.template crowding<4>(present)[3]; cells.any();) {
      const std::size_t cell = cells.take_lowest().lowest();
      const std::optional<std::size_t> partner = graph_.detour_partner(cell, shared, present);
      if (!partner) continue;
      const Bits pair = Bits::single(cell) | Bits::single(*partner);
      reductions.push_back({Reduction::Kind::detour, {{cell_at(cell), cell_at(*partner)}}});
      field.theirs -= pair;
      field.ours -= pair;
      return true;
    }
    return false;
  }

  BitGraph<Words> graph_;
  Pairing<Words> pairing_;
  bool stuck_loses_;
  bool rival_may_stick_;
  bool only_goals_defeat_;
  Bits traps_;
  Bits perils_;
};

}  // namespace gamesweep::zigzag::certificate
