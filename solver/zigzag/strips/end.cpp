#include "solver/zigzag/strips/end.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace gamesweep::zigzag::strips {
namespace {

constexpr std::array movers{Mover::attacker, Mover::defender};

// Moves one free cell from outside into the end. `beyond` is always the cell's free neighbours outside.
class CellStep {
 public:
  CellStep(const EndRules& rules, std::size_t cell, std::size_t most_terms, Types& types, MemoryPool& memory,
           Meter& meter)
      : rules_(rules),
        slot_(static_cast<Slot>(cell % rules.later_neighbours.size())),
        in_first_column_(cell < static_cast<std::size_t>(rules.rows)),
        most_terms_(most_terms),
        types_(types),
        memory_(memory),
        meter_(meter),
        new_types_(memory),
        new_formulas_(memory),
        images_(memory) {
    const Slots goal = rules.goals[number(Mover::attacker)];
    wins_only_inside_ = rules.stuck_wins == StuckWins{} && goal != 0 &&
                        cell >= static_cast<std::size_t>(std::countr_zero(goal));
  }

  Type grown(Type type, Slots beyond) {
    if (type == Type::lost) return type;
    return Type{new_types_.recall(pair_key(number(type), beyond), [&] {
      Slots ports = beyond;
      for (const std::uint32_t id : types_.arrivals(type)) ports |= only(types_[ArrivalId{id}].slot);
      std::vector<Arrival> arrivals;
      for (ports &= ~only(slot_); ports != 0; ports &= ports - 1) {
        const auto port = static_cast<Slot>(std::countr_zero(ports));
        for (const Mover mover : movers) {
          if ((rules_.turns[number(mover)] & only(port)) != 0)
            arrivals.push_back(grown(types_.arrival(type, port, mover), beyond));
        }
      }
      return is_hopeless(arrivals) ? Type::lost : types_.type(arrivals);
    })};
  }

  // What it comes to that play left the old end so.
  Formula image(ArrivalId id, Slots beyond) {
    return Formula{images_.recall(pair_key(number(id), beyond), [&] {
      const Arrival arrival = types_[id];
      return arrival.slot == slot_ ? on_cell(arrival, beyond) : leaving_by(grown(arrival, beyond));
    })};
  }

 private:
  // If the attacker can win only at its goal in this end, it loses once no entry can lead there.
  [[nodiscard]] bool is_hopeless(const std::vector<Arrival>& arrivals) const {
    return wins_only_inside_ && std::ranges::all_of(arrivals, &Arrival::is_lost);
  }

  // On a port that stays one.
  Arrival grown(Arrival arrival, Slots beyond) {
    if (arrival.is_won() || arrival.is_lost()) return arrival;
    const Slots others = beyond & ~only(arrival.slot);
    arrival.entry = grown(arrival.entry, others);
    if (others != beyond) {
      const Formula by_cell = on_cell(types_.arrival(arrival.rest, slot_, other(arrival.mover)), others);
      arrival.entry = best_of(arrival.mover, {arrival.entry, by_cell});
      arrival.can_enter = true;
    }
    arrival.rest = arrival.entry == neutral(other(arrival.mover)) ? Type::lost : grown(arrival.rest, others);
    return types_.plain(arrival);
  }

  Formula grown(Formula formula, Slots beyond) {
    if (formula == Formula::never || formula == Formula::always) return formula;
    return Formula{new_formulas_.recall(pair_key(number(formula), beyond), [&] {
      std::vector<std::uint32_t> sum;
      each_term(types_.terms(formula), [&](Words term) {
        sum.push_back(static_cast<std::uint32_t>(term.size()));
        for (const std::uint32_t id : term) sum.push_back(number(image(ArrivalId{id}, beyond)));
      });
      return multiply_out(sum, most_terms_, types_, memory_, meter_);
    })};
  }

  [[nodiscard]] std::optional<Formula> at_goal(Slot slot) const {
    for (const Mover owner : movers) {
      if (in_first_column_ && rules_.goals[number(owner)] == only(slot))
        return constant(owner == Mover::attacker);
    }
    return std::nullopt;
  }

  // A port is never in the far column, where the other goals are: see junction.cpp.
  Formula leaving_by(const Arrival& arrival) {
    if (const std::optional<Formula> result = at_goal(arrival.slot)) return *result;
    if (arrival.is_won() || arrival.is_lost()) return constant(arrival.is_won());
    return types_.formula(std::array{1U, number(types_.id(arrival))});
  }

  // The token is on the new cell. That uses the cell up, so what is left of the old end is the new end.
  Formula on_cell(const Arrival& arrival, Slots beyond) {
    if (const std::optional<Formula> result = at_goal(slot_)) return *result;
    if (beyond == 0) return types_.forced(arrival);
    std::vector<Formula> moves{arrival.entry};
    for (; beyond != 0; beyond &= beyond - 1) {
      const auto next = static_cast<Slot>(std::countr_zero(beyond));
      moves.push_back(leaving_by(types_.plain(types_.arrival(arrival.rest, next, other(arrival.mover)))));
    }
    return best_of(arrival.mover, std::move(moves));
  }

  Formula best_of(Mover mover, std::vector<Formula> moves) {
    std::erase(moves, neutral(mover));
    if (moves.size() < 2) return moves.empty() ? neutral(mover) : moves.front();
    std::vector<std::uint32_t> sum;
    if (mover == Mover::defender) sum.push_back(static_cast<std::uint32_t>(moves.size()));
    for (const Formula move : moves) {
      if (mover == Mover::attacker) sum.push_back(1);
      sum.push_back(number(move));
    }
    return multiply_out(sum, most_terms_, types_, memory_, meter_);
  }

  const EndRules& rules_;
  Slot slot_;
  bool in_first_column_;
  bool wins_only_inside_ = false;
  std::size_t most_terms_;
  Types& types_;
  MemoryPool& memory_;
  Meter& meter_;
  Memo new_types_;
  Memo new_formulas_;
  Memo images_;
};

}  // namespace

End::End(EndRules rules, MemoryPool& memory)
    : rules_(std::move(rules)), memory_(memory), types_(rules_.stuck_wins, memory) {}

std::size_t End::folded(std::uint64_t columns) const {
  assert(knows(columns));
  if (!repeats_from_ || columns < *repeats_from_) return columns;
  return *repeats_from_ + (columns - *repeats_from_) % (this->columns() - *repeats_from_);
}

Type End::with_cell(Type type, std::size_t cell, std::size_t most_terms, Meter& meter, Slots visited) {
  return CellStep(rules_, cell, most_terms, types_, memory_, meter)
      .grown(type, rules_.later_neighbours[cell % (2 * rows())] & ~visited);
}

End::RankedArrivals End::exits_with_cell(const RankedArrivals& arrivals, std::size_t cell,
                                         std::size_t most_terms, Meter& meter) {
  CellStep step(rules_, cell, most_terms, types_, memory_, meter);
  RankedArrivals exits;
  for (const auto& ranked : arrivals) {
    each_term(types_.terms(step.image(ranked.first, rules_.later_neighbours[cell % (2 * rows())])),
              [&](Words term) {
                for (const std::uint32_t exit : term)
                  exits[ArrivalId{exit}] = std::max(exits[ArrivalId{exit}], ranked.second);
              });
  }
  return exits;
}

void End::adopt(std::vector<Type> layers, std::size_t repeats_from) {
  assert(layers.back() == layers[repeats_from * rows()]);
  layers_ = std::move(layers);
  repeats_from_ = repeats_from;
}

void End::add_cell(Meter& meter) {
  assert(!repeats_from_);
  layers_.push_back(with_cell(layers_.back(), layers_.size() - 1, SIZE_MAX, meter));
  look_for_repeat();
  if ((layers_.size() - 1) % rows() == 0) types_.forget_order();
}

// Beyond the first column, which has the goals, a type follows from the one before and the column's parity.
void End::look_for_repeat() {
  if ((layers_.size() - 1) % rows() != 0) return;
  for (std::size_t earlier = columns(); earlier > 2 && !repeats_from_;) {
    earlier -= 2;
    if (layers_[earlier * rows()] == layers_.back()) repeats_from_ = earlier;
  }
}

void End::save(ProgressWriter& writer) const {
  types_.save(writer);
  writer.put(std::uint64_t{layers_.size()});
  writer.write(std::as_bytes(std::span(layers_)));
}

bool End::restore(ProgressReader& reader) {
  std::uint64_t count = 0;
  if (!types_.restore(reader) || !reader.get(count) || count == 0) return false;
  layers_.resize(count);
  if (!reader.read(std::as_writable_bytes(std::span(layers_)))) return false;
  look_for_repeat();
  return true;
}

}  // namespace gamesweep::zigzag::strips
