#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "solver/zigzag/strips/strip.hpp"

namespace gamesweep::zigzag::strips {

// The cells between two ends, numbered down each column in turn. Play on them is searched move by move, and
// the ends are known by their types alone.
class Junction {
 public:
  using Cells = std::uint64_t;
  static_assert(3 * max_rows <= 64);

  struct Layout {
    std::array<End*, 2> ends{};
    std::array<std::size_t, 2> end_cells{};  // How many each has. Only the remainder by two columns matters.
    int size = 0;
    std::array<Cells, 2> goals{};  // For each mover.
    std::size_t noted_end = 0;
  };

  struct State {
    int token = 0;
    Cells free = 0;
    std::array<Arrival, 2> arrivals;
  };

  Junction(const Layout& layout, MemoryPool& memory, Meter& meter);

  // The other cells are free.
  [[nodiscard]] State start_on(int cell, Mover mover, std::array<Type, 2> types) const;
  // The token has just left the second end.
  [[nodiscard]] State coming_from(const Arrival& exit, Type first_end) const;
  [[nodiscard]] State after_step(const State& state, int cell) const;

  // Whether the attacker wins.
  bool wins(const State& state);
  bool wins_by_entering(const State& state, std::size_t end);

  // Of the noted end's formulas, the terms that those wins rest on.
  [[nodiscard]] const std::map<Formula, std::vector<Words>>& used_terms() const { return used_terms_; }

 private:
  [[nodiscard]] Types& types(std::size_t end) const { return layout_.ends[end]->types(); }
  // A cell as one of the ends counts it, and the other way.
  [[nodiscard]] int turned(std::size_t end, int cell) const {
    return end == 0 ? cell : layout_.size - 1 - cell;
  }
  [[nodiscard]] Slot slot_of(std::size_t end, int cell) const;
  [[nodiscard]] Arrival arrival(std::size_t end, Type type, int cell, Mover mover) const;
  [[nodiscard]] State after_exit(std::size_t end, const Arrival& exit, Type other_end, Cells free) const;
  bool wins_by_some_move(const State& state);

  Layout layout_;
  int slots_;
  std::vector<Cells> neighbours_;
  Meter& meter_;
  Interner<std::uint32_t> states_;
  Memo known_;
  std::map<Formula, std::vector<Words>> used_terms_;
};

// The token between its two ends, which are known as far as its column.
struct Meeting {
  Strip strip;
  Start start;  // Where the token is.
  Side attacker = Side::a;
  std::array<End*, 2> ends{};
  std::span<const Place> visited;     // Where it has been before, if A's first move is made.
  std::size_t most_terms = SIZE_MAX;  // As for `End::with_cell`, for the columns that it has been in.
};

// Whether the ends' types give the attacker a win, or do so after a given move.
bool attacker_wins(const Meeting& meeting, std::optional<Place> move, MemoryPool& memory, Meter& meter);

}  // namespace gamesweep::zigzag::strips
