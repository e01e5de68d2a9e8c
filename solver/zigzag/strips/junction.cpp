#include "solver/zigzag/strips/junction.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace gamesweep::zigzag::strips {
namespace {

constexpr Junction::Cells cell_bit(int cell) { return Junction::Cells{1} << cell; }

// The type does not say what remains after any other move.
bool is_decisive(const Arrival& arrival) { return arrival.entry == neutral(other(arrival.mover)); }

// Of one end with so many columns. The untouched end serves only while all its ports are free. From there on
// it is grown again, by the cells that are not visited.
Type type_of_end(const Meeting& meeting, std::size_t side, std::uint64_t columns, Meter& meter) {
  const auto rows = static_cast<std::size_t>(meeting.strip.rows);
  std::vector<Place> seen(meeting.visited.begin(), meeting.visited.end());
  std::uint64_t untouched = columns;
  for (Place& place : seen) {
    if (side == 1) place = {meeting.strip.rows - 1 - place.row, meeting.start.cols - 1 - place.col};
    untouched = std::min(untouched, std::max<std::uint64_t>(place.col, 1) - 1);
  }
  End& end = *meeting.ends[side];
  const std::size_t first = end.folded(untouched) * rows;
  std::vector<bool> is_visited((columns - untouched + 2) * rows);
  for (const Place place : seen) {
    if (place.col <= columns)
      is_visited[(place.col - untouched) * rows + static_cast<std::size_t>(place.row)] = true;
  }
  Type type = end.type_of(untouched);
  for (std::size_t cell = 0; cell < (columns - untouched) * rows; ++cell) {
    if (is_visited[cell]) continue;
    Slots blocked = 0;
    for (std::size_t later = cell + 1; later < cell + 2 * rows; ++later)
      blocked |= is_visited[later] ? only(static_cast<Slot>((first + later) % (2 * rows))) : 0;
    type = end.with_cell(type, first + cell, meeting.most_terms, meter, blocked);
  }
  return type;
}

// On the start's column, with `margin` more on either side where the board has them. Nothing if the types
// cannot tell the move from others.
std::optional<bool> wins_on_columns(const Meeting& meeting, std::optional<Place> move, std::uint64_t margin,
                                    MemoryPool& memory, Meter& meter) {
  const auto& [strip, start, attacker, ends, visited, most_terms] = meeting;
  // A goal must not be a port of the other end, whose types know nothing of it.
  if (start.place.col == 0 || start.columns_after() == 0) margin = 1;
  const std::uint64_t before = start.place.col - std::min(margin, start.place.col);
  const std::uint64_t after = start.columns_after() - std::min(margin, start.columns_after());
  const auto is_inside = [&](Place place) {
    return place.col >= before && meeting.start.cols - place.col > after;
  };
  const auto cell_of = [&](Place place) {
    return static_cast<int>(place.col - before) * meeting.strip.rows + place.row;
  };
  const auto rows = static_cast<std::size_t>(strip.rows);
  Junction::Layout layout{ends, {before % 2 * rows, after % 2 * rows}, cell_of({0, start.cols - after})};
  for (const Side side : {Side::a, Side::b}) {
    if (const Place goal = strip.goals[number(side)].on(start.cols); is_inside(goal))
      layout.goals[number(Question{attacker}.mover(side))] = cell_bit(cell_of(goal));
  }
  const std::array types{type_of_end(meeting, 0, before, meter), type_of_end(meeting, 1, after, meter)};
  if (types[0] == Type::lost || types[1] == Type::lost) return false;
  Junction junction(layout, memory, meter);
  const Mover mover = Question{attacker}.mover(static_cast<Side>(visited.size() % 2));
  Junction::State state = junction.start_on(cell_of(start.place), mover, types);
  for (const Place place : visited) {
    if (is_inside(place)) state.free &= ~cell_bit(cell_of(place));
  }
  if (!move) return junction.wins(state);
  const std::size_t entered = move->col < start.place.col ? 0 : 1;
  if (!is_inside(*move) && !strip.has_two_colours()) return std::nullopt;
  if (!is_inside(*move) && is_decisive(state.arrivals[entered])) return state.arrivals[entered].is_won();
  if (std::ranges::any_of(state.arrivals, is_decisive)) return std::nullopt;
  return is_inside(*move) ? junction.wins(junction.after_step(state, cell_of(*move)))
                          : junction.wins_by_entering(state, entered);
}

}  // namespace

Junction::Junction(const Layout& layout, MemoryPool& memory, Meter& meter)
    : layout_(layout),
      slots_(2 * layout.ends[0]->rules().rows),
      neighbours_(static_cast<std::size_t>(layout.size)),
      meter_(meter),
      states_(memory),
      known_(memory) {
  for (int cell = 0; cell < layout.size; ++cell) {
    for (int next = cell + 1; next < std::min(cell + slots_, layout.size); ++next) {
      if ((layout.ends[0]->rules().later_neighbours[slot_of(0, cell)] & only(slot_of(0, next))) == 0)
        continue;
      neighbours_[static_cast<std::size_t>(cell)] |= cell_bit(next);
      neighbours_[static_cast<std::size_t>(next)] |= cell_bit(cell);
    }
  }
}

Slot Junction::slot_of(std::size_t end, int cell) const {
  return static_cast<Slot>((static_cast<int>(layout_.end_cells[end]) + turned(end, cell)) % slots_);
}

Arrival Junction::arrival(std::size_t end, Type type, int cell, Mover mover) const {
  if (turned(end, cell) >= slots_ && type != Type::lost) return {0, mover, false, neutral(mover), type};
  return types(end).arrival(type, slot_of(end, cell), mover);
}

Junction::State Junction::start_on(int cell, Mover mover, std::array<Type, 2> types) const {
  return {cell,
          (cell_bit(layout_.size) - 1) & ~cell_bit(cell),
          {arrival(0, types[0], cell, mover), arrival(1, types[1], cell, mover)}};
}

Junction::State Junction::coming_from(const Arrival& exit, Type first_end) const {
  return after_exit(1, exit, first_end, cell_bit(layout_.size) - 1);
}

Junction::State Junction::after_exit(std::size_t end, const Arrival& exit, Type other_end, Cells free) const {
  const int first_slot = static_cast<int>(layout_.end_cells[end]) % slots_;
  State next{turned(end, (static_cast<int>(exit.slot) + slots_ - first_slot) % slots_)};
  assert((free & cell_bit(next.token)) != 0);
  next.free = free & ~cell_bit(next.token);
  next.arrivals[end] = exit;
  next.arrivals[1 - end] = arrival(1 - end, other_end, next.token, exit.mover);
  return next;
}

Junction::State Junction::after_step(const State& state, int cell) const {
  const Mover mover = other(state.arrivals[0].mover);
  return {cell,
          state.free & ~cell_bit(cell),
          {arrival(0, state.arrivals[0].rest, cell, mover), arrival(1, state.arrivals[1].rest, cell, mover)}};
}

bool Junction::wins(const State& state) {
  const auto& [before, after] = state.arrivals;
  if (((layout_.goals[0] | layout_.goals[1]) & cell_bit(state.token)) != 0)
    return layout_.goals[number(Mover::attacker)] == cell_bit(state.token);
  if (before.is_lost() || after.is_lost()) return false;
  if (before.is_won() || after.is_won()) return true;
  const std::uint32_t key =
      states_.intern(std::array{number(types(0).id(before)), number(types(1).id(after)), number(state.free),
                                number(state.free >> 32) << 8 | number(state.token)});
  return known_.recall(pair_key(0, key), [&] { return wins_by_some_move(state); }) != 0;
}

// The noted end is tried last, so that few of its terms are used.
bool Junction::wins_by_some_move(const State& state) {
  meter_.tick();
  const auto& [before, after] = state.arrivals;
  Cells steps = state.free & neighbours_[static_cast<std::size_t>(state.token)];
  if (steps == 0 && !before.can_enter && !after.can_enter) return types(0).forced(before) == Formula::always;
  const bool wanted = before.mover == Mover::attacker;
  if (wins_by_entering(state, 1 - layout_.noted_end) == wanted) return wanted;
  for (; steps != 0; steps &= steps - 1) {
    if (wins(after_step(state, std::countr_zero(steps))) == wanted) return wanted;
  }
  return wins_by_entering(state, layout_.noted_end);
}

bool Junction::wins_by_entering(const State& state, std::size_t end) {
  const Formula entry = state.arrivals[end].entry;
  if (entry == Formula::never || entry == Formula::always) return entry == Formula::always;
  std::array<std::pair<std::uint32_t, bool>, 128> recent{};  // Terms share most of their arrivals.
  const auto wins_on_return = [&](std::uint32_t id) {
    auto& [known, won] = recent[id % recent.size()];
    if (std::exchange(known, id + 1) != id + 1)
      won = wins(after_exit(end, types(end)[ArrivalId{id}], state.arrivals[1 - end].rest, state.free));
    return won;
  };
  const auto holds = [&](Words term) { return std::ranges::all_of(term, wins_on_return); };
  if (end != layout_.noted_end) return any_term(types(end).terms(entry), holds);
  // A formula never recurs within itself, so this list stays as it is meanwhile.
  std::vector<Words>& used = used_terms_[entry];
  if (std::ranges::any_of(used, holds)) return true;
  Words shortest;
  each_term(types(end).terms(entry), [&](Words term) {
    if ((shortest.empty() || term.size() < shortest.size()) && holds(term)) shortest = term;
  });
  if (!shortest.empty()) used.push_back(shortest);
  return !shortest.empty();
}

bool attacker_wins(const Meeting& meeting, std::optional<Place> move, MemoryPool& memory, Meter& meter) {
  if (const std::optional<bool> wins = wins_on_columns(meeting, move, 0, memory, meter)) return *wins;
  // Here the start is beside no end.
  return wins_on_columns(meeting, move, 1, memory, meter).value();
}

}  // namespace gamesweep::zigzag::strips
