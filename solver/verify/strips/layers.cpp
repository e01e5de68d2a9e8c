#include <algorithm>
#include <map>
#include <tuple>

#include "solver/verify/strips/outline.hpp"

namespace gamesweep::verify::strips {
namespace {

bool has_slot(SlotSet set, Number slot) { return (set >> slot) % 2 == 1; }

// Compares what the old end and one new cell can do with what is promised of the new end. `open` is the set
// of the cell's free neighbours outside, or `visited` alone once the cell is not free.
class LayerCheck {
 public:
  LayerCheck(const Outline& outline, const Setting& setting, std::size_t cell, Allowance memory)
      : outline_(outline),
        setting_(setting),
        cell_(static_cast<Number>(cell % setting.later_neighbours.size())),
        goals_(cell < static_cast<std::size_t>(setting.rows) ? setting.goals : std::array<SlotSet, 2>{}),
        memory_(memory) {}

  bool keeps(Number old_type, SlotSet open, Number promised) {
    if (promised == lost_type || (open == visited && old_type == promised)) return true;
    if (old_type == lost_type) return false;
    const SlotSet ports = outline_.ports[old_type] | outline_.ports[promised] | open;
    return recall(kept_types_, {old_type, open, promised}, [&] {
      for (Number slot = 0; slot < setting_.later_neighbours.size(); ++slot) {
        for (const bool attacker : {false, true}) {
          if (slot == cell_ || !has_slot(ports & setting_.may_move.at(attacker ? 1 : 0), slot)) continue;
          if (!keeps(outline_.arrival(old_type, slot, attacker), open,
                     outline_.arrival(promised, slot, attacker)))
            return false;
        }
      }
      return true;
    });
  }

 private:
  static constexpr SlotSet visited = 1U << 31;

  // The arrivals by which the attacker may leave the new end, and what is known to follow from them.
  struct Permission {
    const Term& term;
    std::map<std::pair<Number, SlotSet>, bool> exits;
  };

  template <typename Key, typename Compute>
  bool recall(std::map<Key, bool>& known, const Key& key, Compute compute) {
    if (const auto found = known.find(key); found != known.end()) return found->second;
    memory_.take(map_entry_bytes);
    const bool result = compute();
    return known[key] = result;
  }

  [[nodiscard]] bool wins_if_stuck(const Arrival& arrival) const {
    return setting_.attacker_wins_if_stuck.at(arrival.attacker_moves ? 1 : 0);
  }

  // Both are on one port, with one mover.
  bool keeps(const Arrival& old, SlotSet open, const Arrival& promised) {
    if (open == visited && old == promised) return true;
    return recall(kept_arrivals_, {old, open, promised}, [&] {
      const bool promises_nothing = promised.entry && outline_.formulas[*promised.entry].empty();
      if ((promises_nothing && !old.attacker_moves) || wins_at_once(old, open)) return true;
      return keeps(old.rest, open & ~(1U << old.slot), promised.rest) && keeps_entry(old, open, promised);
    });
  }

  // The mover may have other moves, or none. Having no move in counts differently in the two cases.
  bool keeps_entry(const Arrival& old, SlotSet open, const Arrival& promised) {
    const bool can_enter = old.entry || has_slot(open, old.slot);
    const auto holds_with = [&](const Term& term, bool without_move) {
      return can_enter ? enters_well(old, open, term) : without_move;
    };
    if (promised.entry) {
      return std::ranges::all_of(outline_.formulas[*promised.entry], [&](const Term& term) {
        return holds_with(term, !old.attacker_moves && wins_if_stuck(old));
      });
    }
    return (old.attacker_moves || holds_with({}, true)) && (!wins_if_stuck(old) || holds_with({}, true));
  }

  bool wins_at_once(const Arrival& old, SlotSet open) {
    return old.attacker_moves && recall(won_, {old, open}, [&] { return enters_well(old, open, {}); });
  }

  // Whether the attacker's best move into the old end or the cell, or the defender's, keeps to the term.
  bool enters_well(const Arrival& old, SlotSet open, const Term& term) {
    Permission permission{term};
    const bool attacker = old.attacker_moves;
    const SlotSet others = open & ~(1U << old.slot);
    if (old.entry && holds(*old.entry, others, permission) == attacker) return attacker;
    if (others == open) return !attacker;
    return old.rest != lost_type && on_cell(outline_.arrival(old.rest, cell_, !attacker), others, permission);
  }

  bool holds(Number formula, SlotSet open, Permission& permission) {
    const auto is_good = [&](Number exit) {
      const auto found = permission.exits.find({exit, open});
      if (found != permission.exits.end()) return found->second;
      const Arrival& arrival = outline_.arrivals[exit];
      const bool good = arrival.slot == cell_ ? open != visited && on_cell(arrival, open, permission)
                                              : leaves_well(arrival, open, permission.term);
      return permission.exits[{exit, open}] = good;
    };
    return std::ranges::any_of(outline_.formulas[formula],
                               [&](const Term& term) { return std::ranges::all_of(term, is_good); });
  }

  bool on_cell(const Arrival& old, SlotSet open, Permission& permission) {
    if (has_slot(goals_[0] | goals_[1], cell_)) return has_slot(goals_[1], cell_);
    if (!old.entry && open == 0) return wins_if_stuck(old);
    const bool attacker = old.attacker_moves;
    if (old.entry && holds(*old.entry, visited, permission) == attacker) return attacker;
    for (Number slot = 0; slot < setting_.later_neighbours.size(); ++slot) {
      if (!has_slot(open, slot)) continue;
      const bool good = old.rest != lost_type &&
                        leaves_well(outline_.arrival(old.rest, slot, !attacker), visited, permission.term);
      if (good == attacker) return attacker;
    }
    return !attacker;
  }

  bool leaves_well(const Arrival& old, SlotSet open, const Term& term) {
    if (has_slot(goals_[0] | goals_[1], old.slot)) return has_slot(goals_[1], old.slot);
    const auto is_kept = [&](Number exit) {
      const Arrival& promised = outline_.arrivals[exit];
      return promised.slot == old.slot && promised.attacker_moves == old.attacker_moves &&
             keeps(old, open, promised);
    };
    return std::ranges::any_of(term, is_kept) || wins_at_once(old, open);
  }

  const Outline& outline_;
  const Setting& setting_;
  Number cell_;
  std::array<SlotSet, 2> goals_;
  Allowance memory_;
  std::map<std::tuple<Number, SlotSet, Number>, bool> kept_types_;
  std::map<std::tuple<Arrival, SlotSet, Arrival>, bool> kept_arrivals_;
  std::map<std::tuple<Arrival, SlotSet>, bool> won_;
};

void check_movers(const Outline& outline, const Setting& setting) {
  for (const Arrival& arrival : outline.arrivals) {
    require(has_slot(setting.may_move.at(arrival.attacker_moves ? 1 : 0), arrival.slot),
            "an arrival has the wrong mover");
  }
  for (std::size_t type = 0; type < outline.types.size(); ++type) {
    std::array<SlotSet, 2> listed{};
    for (const Number number : outline.types[type])
      listed.at(outline.arrivals[number].attacker_moves ? 1 : 0) |= 1U << outline.arrivals[number].slot;
    const SlotSet ports = outline.ports[type];
    require(listed == std::array{ports & setting.may_move[0], ports & setting.may_move[1]},
            "a type leaves out a mover");
  }
}

}  // namespace

void check_layers(const Outline& outline, const Setting& setting, Allowance memory, Checklist& tests) {
  tests.next([&] { check_movers(outline, setting); });
  const auto rows = static_cast<std::size_t>(setting.rows);
  for (std::size_t cell = 0; cell < outline.layers.size(); ++cell) {
    const std::size_t next =
        cell + 1 < outline.layers.size() ? cell + 1 : static_cast<std::size_t>(outline.columns.from) * rows;
    SlotSet near = 0;
    for (std::size_t later = cell + 1; later < (cell / rows + 2) * rows; ++later)
      near |= 1U << later % (2 * rows);
    require((outline.ports[outline.layers[next]] & ~near) == 0, "a port lies too far from its end");
    tests.next([&] {
      require(
          LayerCheck(outline, setting, cell, memory)
              .keeps(outline.layers[cell], setting.later_neighbours[cell % (2 * rows)], outline.layers[next]),
          "an end promises more than its cells can keep");
    });
  }
}

}  // namespace gamesweep::verify::strips
