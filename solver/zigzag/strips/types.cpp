#include "solver/zigzag/strips/types.hpp"

#include <algorithm>

namespace gamesweep::zigzag::strips {

Types::Types(StuckWins stuck_wins, MemoryPool& memory)
    : stuck_wins_(stuck_wins),
      formulas_(memory),
      arrivals_(memory),
      types_(memory),
      formula_order_(memory),
      arrival_order_(memory),
      type_order_(memory) {
  formulas_.intern({});
  formulas_.intern(std::array{0U});
  types_.intern(std::array{~0U});  // Keeps the number of `Type::lost`.
  types_.intern({});
}

Arrival Types::arrival(Type type, Slot slot, Mover mover) const {
  if (type == Type::lost) return {slot, mover, true, Formula::never, Type::lost};
  for (const std::uint32_t id : arrivals(type)) {
    if (arrivals_[id][0] >> 1 == (slot << 1 | number(mover))) return (*this)[ArrivalId{id}];
  }
  return {slot, mover, false, neutral(mover), type};
}

Arrival Types::plain(Arrival arrival) const {
  // A mover who gets all by entering does not move on outside.
  if (arrival.entry == neutral(other(arrival.mover))) arrival.rest = Type::lost;
  // A move that is never better than being stuck is as good as none.
  if (arrival.entry == neutral(arrival.mover) &&
      constant(stuck_wins_[number(arrival.mover)]) == arrival.entry)
    arrival.can_enter = arrival.rest == Type::lost && arrival.entry == Formula::never;
  // The attacker loses whether the token moves on outside or not.
  if (arrival.rest == Type::lost && forced(arrival) == Formula::never)
    return this->arrival(Type::lost, arrival.slot, arrival.mover);
  return arrival;
}

ArrivalId Types::id(const Arrival& arrival) {
  const std::uint32_t head = arrival.slot << 2 | number(arrival.mover) << 1 | (arrival.can_enter ? 1U : 0U);
  return ArrivalId{arrivals_.intern(std::array{head, number(arrival.entry), number(arrival.rest)})};
}

Type Types::type(std::span<const Arrival> arrivals) {
  // A port that leads nowhere and changes nothing is no port.
  for (const Arrival& idle : arrivals) {
    if (idle.can_enter || idle.rest == Type::lost) continue;
    const auto is_same = [&](const Arrival& each) {
      return each == arrival(idle.rest, each.slot, each.mover);
    };
    const auto is_listed = [&](std::uint32_t id) {
      return std::ranges::count(arrivals, (*this)[ArrivalId{id}]) > 0;
    };
    if (std::ranges::all_of(arrivals, is_same) && std::ranges::all_of(this->arrivals(idle.rest), is_listed))
      return idle.rest;
  }
  std::vector<std::uint32_t> ids;
  ids.reserve(arrivals.size());
  for (const Arrival& each : arrivals) ids.push_back(number(id(each)));
  return Type{types_.intern(ids)};
}

bool Types::implies(const Arrival& worse, const Arrival& better) {
  if (worse.is_lost() || better.is_won()) return true;
  return implies(worse.rest, better.rest) && implies(worse.entry, better.entry) &&
         implies(forced(worse), forced(better));
}

bool Types::implies(ArrivalId worse, ArrivalId better) {
  if (worse == better) return true;
  if (arrivals_[number(worse)][0] >> 1 != arrivals_[number(better)][0] >> 1) return false;
  return arrival_order_.recall(pair_key(number(worse), number(better)),
                               [&] { return implies((*this)[worse], (*this)[better]); }) != 0;
}

bool Types::implies(Formula worse, Formula better) {
  if (worse == better || worse == Formula::never || better == Formula::always) return true;
  if (worse == Formula::always || better == Formula::never) return false;
  const auto is_unmatched = [&](Words given) {
    return !any_term(terms(better), [&](Words needed) {
      return std::ranges::all_of(needed, [&](std::uint32_t goal) {
        return std::ranges::any_of(
            given, [&](std::uint32_t fact) { return implies(ArrivalId{fact}, ArrivalId{goal}); });
      });
    });
  };
  return formula_order_.recall(pair_key(number(worse), number(better)),
                               [&] { return !any_term(terms(worse), is_unmatched); }) != 0;
}

bool Types::implies(Type worse, Type better) {
  if (worse == better || worse == Type::lost) return true;
  if (better == Type::lost) return false;
  const auto holds_at = [&](std::uint32_t id) {
    const Arrival place = (*this)[ArrivalId{id}];
    return implies(arrival(worse, place.slot, place.mover), arrival(better, place.slot, place.mover));
  };
  return type_order_.recall(pair_key(number(worse), number(better)), [&] {
    return std::ranges::all_of(arrivals(worse), holds_at) && std::ranges::all_of(arrivals(better), holds_at);
  }) != 0;
}

void Types::forget_order() {
  for (Memo* order : {&formula_order_, &arrival_order_, &type_order_}) order->clear();
}

void Types::save(ProgressWriter& writer) const {
  for (const Interner<std::uint32_t>* table : {&formulas_, &arrivals_, &types_}) table->save(writer);
}

bool Types::restore(ProgressReader& reader) {
  return formulas_.restore(reader) && arrivals_.restore(reader) && types_.restore(reader);
}

}  // namespace gamesweep::zigzag::strips
