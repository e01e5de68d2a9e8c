#include "solver/zigzag/strips/junction.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <vector>

namespace gamesweep::zigzag::strips {
namespace {

// Its cells are numbered down each column in turn.
class Junction {
 public:
  // Has the start's column, and so many on either side if the board does.
  Junction(const Meeting& meeting, std::uint64_t margin, MemoryPool& memory, Meter& meter)
      : meeting_(meeting), rows_(meeting.strip.rows), meter_(meter), states_(memory), known_(memory) {
    const Start& start = meeting.start;
    // A goal must not be a port of the other end, whose types know nothing of it.
    if (start.place.col == 0 || start.columns_after() == 0) margin = 1;
    columns_ = {start.place.col - std::min(margin, start.place.col),
                start.columns_after() - std::min(margin, start.columns_after())};
    size_ = rows_ * static_cast<int>(start.cols - columns_[0] - columns_[1]);
    for (int cell = 0; cell < size_; ++cell) {
      Cells& beside = neighbours_.emplace_back();
      for (int next = 0; next < size_; ++next)
        beside |= meeting.strip.are_neighbours(place_of(cell), place_of(next)) ? bit(next) : 0;
      for (const Side side : {Side::a, Side::b}) {
        if (meeting.strip.goals[number(side)].on(start.cols) == place_of(cell))
          goals_[number(Question{meeting.attacker}.mover(side))] = bit(cell);
      }
    }
  }

  bool wins_from_start() { return wins(opening()); }

  // Nothing if the types cannot tell this move from others.
  std::optional<bool> wins_after(Place move) {
    if (untouched(0) == Type::lost || untouched(1) == Type::lost) return false;
    const State state = opening();
    const bool is_inside = move.col >= columns_[0] && meeting_.start.cols - move.col > columns_[1];
    const std::size_t entered = move.col < meeting_.start.place.col ? 0 : 1;
    if (!is_inside && !meeting_.strip.has_two_colours()) return std::nullopt;
    if (!is_inside && is_decisive(state.arrivals[entered])) return state.arrivals[entered].is_won();
    if (std::ranges::any_of(state.arrivals, is_decisive)) return std::nullopt;
    if (is_inside) return wins(after_step(state, cell_of(move)));
    return wins_by_entering(state, entered);
  }

 private:
  using Cells = std::uint64_t;
  static_assert(3 * max_rows <= 64);

  struct State {
    int token = 0;
    Cells free = 0;
    std::array<Arrival, 2> arrivals;
  };

  static Cells bit(int cell) { return Cells{1} << cell; }
  // The type does not say what remains after any other move.
  static bool is_decisive(const Arrival& arrival) { return arrival.entry == neutral(other(arrival.mover)); }

  [[nodiscard]] Types& types(std::size_t end) const { return meeting_.ends[end]->types(); }
  [[nodiscard]] Type untouched(std::size_t end) const { return meeting_.ends[end]->type_of(columns_[end]); }
  [[nodiscard]] Place place_of(int cell) const {
    return {cell % rows_, columns_[0] + static_cast<std::uint64_t>(cell / rows_)};
  }
  [[nodiscard]] int cell_of(Place place) const {
    return static_cast<int>(place.col - columns_[0]) * rows_ + place.row;
  }
  // A cell as one of the ends counts it, and the other way.
  [[nodiscard]] int turned(std::size_t end, int cell) const { return end == 0 ? cell : size_ - 1 - cell; }

  [[nodiscard]] Arrival arrival(std::size_t end, Type type, int cell, Mover mover) const {
    if (turned(end, cell) >= rows_ && type != Type::lost) return {0, mover, false, neutral(mover), type};
    return types(end).arrival(type, meeting_.ends[end]->slot(turned(end, cell), columns_[end]), mover);
  }

  [[nodiscard]] State opening() const {
    State state{cell_of(meeting_.start.place)};
    state.free = (bit(size_) - 1) & ~bit(state.token);
    for (const std::size_t end : {0U, 1U}) {
      state.arrivals[end] =
          arrival(end, untouched(end), state.token, Question{meeting_.attacker}.mover(Side::a));
    }
    return state;
  }

  [[nodiscard]] State after_step(const State& state, int cell) const {
    const Mover mover = other(state.arrivals[0].mover);
    return {
        cell,
        state.free & ~bit(cell),
        {arrival(0, state.arrivals[0].rest, cell, mover), arrival(1, state.arrivals[1].rest, cell, mover)}};
  }

  bool wins(const State& state) {
    const auto& [before, after] = state.arrivals;
    if (((goals_[0] | goals_[1]) & bit(state.token)) != 0)
      return goals_[number(Mover::attacker)] == bit(state.token);
    if (before.is_won() || after.is_won()) return true;
    if (before.is_lost() || after.is_lost()) return false;
    const std::uint32_t key =
        states_.intern(std::array{number(types(0).id(before)), number(types(1).id(after)), number(state.free),
                                  number(state.free >> 32) << 8 | number(state.token)});
    return known_.recall(key, [&] { return wins_by_some_move(state); }) != 0;
  }

  bool wins_by_some_move(const State& state) {
    meter_.tick();
    const auto& [before, after] = state.arrivals;
    Cells steps = state.free & neighbours_[static_cast<std::size_t>(state.token)];
    if (steps == 0 && !before.can_enter && !after.can_enter)
      return types(0).forced(before) == Formula::always;
    const bool wanted = before.mover == Mover::attacker;
    for (; steps != 0; steps &= steps - 1) {
      if (wins(after_step(state, std::countr_zero(steps))) == wanted) return wanted;
    }
    return wins_by_entering(state, 0) == wanted || wins_by_entering(state, 1) == wanted ? wanted : !wanted;
  }

  bool wins_by_entering(const State& state, std::size_t end) {
    const auto wins_on_return = [&](std::uint32_t id) {
      State next;
      const Arrival& back = next.arrivals[end] = types(end)[ArrivalId{id}];
      next.token = turned(end, static_cast<int>(back.slot) % rows_);
      assert((state.free & bit(next.token)) != 0);
      next.free = state.free & ~bit(next.token);
      next.arrivals[1 - end] = arrival(1 - end, state.arrivals[1 - end].rest, next.token, back.mover);
      return wins(next);
    };
    return any_term(types(end).terms(state.arrivals[end].entry),
                    [&](Words term) { return std::ranges::all_of(term, wins_on_return); });
  }

  const Meeting& meeting_;
  int rows_;
  int size_ = 0;
  std::array<std::uint64_t, 2> columns_{};  // Of each end.
  std::vector<Cells> neighbours_;
  std::array<Cells, 2> goals_{};  // For each mover.
  Meter& meter_;
  Interner states_;
  Memo known_;
};

}  // namespace

bool attacker_wins(const Meeting& meeting, std::optional<Place> move, MemoryPool& memory, Meter& meter) {
  Junction narrow(meeting, 0, memory, meter);
  if (!move) return narrow.wins_from_start();
  if (const std::optional<bool> wins = narrow.wins_after(*move)) return *wins;
  // Here the start is beside no end.
  return Junction(meeting, 1, memory, meter).wins_after(*move).value();
}

}  // namespace gamesweep::zigzag::strips
