#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "solver/zigzag/strips/outcome_table.hpp"

namespace gamesweep::zigzag::strips {

struct StripValue {
  Outcome outcome = Outcome::unknown;
  Outcome ruled_out = Outcome::unknown;  // With an unknown outcome: one that it is proved not to be, if any.
  std::optional<Place> best_move;        // Keeps the outcome.
};

// Exact values on strips of any length. It keeps the ends that it has worked out, for all later calls.
// Each call may throw OutOfBudget, and uses the idle threads of the caller's arena.
class StripSolver {
 public:
  explicit StripSolver(MemoryPool& memory) : memory_(memory) {}

  // The start is a game of the strip.
  StripValue solve(const Strip& strip, const Start& start, Budget& budget);
  // Nothing if the budget ends.
  std::optional<OutcomeTable> solve_all(const Strip& strip, Budget& budget);
  // Each of these ends, worked out until it repeats. Throws Stopped.
  std::vector<End*> whole_ends(const std::vector<EndRules>& rules, Budget& budget);

  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  End& end_with(const EndRules& rules) { return ends_.try_emplace(rules, rules, memory_).first->second; }
  void grow(std::vector<std::pair<End*, std::uint64_t>> wanted, Budget& budget);
  std::array<End*, 2> ends_beside(const Strip& strip, const Start& start, Side attacker, Budget& budget);
  // From the start, or after a first move.
  bool can_win(const Strip& strip, const Start& start, Side attacker, std::optional<Place> move,
               Budget& budget);
  Outcome outcome_unless_first(const Strip& strip, const Start& start, Budget& budget);
  std::optional<Place> best_move(const Strip& strip, const Start& start, Outcome outcome, Budget& budget);

  MemoryPool& memory_;
  std::map<EndRules, End> ends_;
  // By the strip, the attacker, the class of the start, its row, and the direction of a first move.
  std::map<std::tuple<Strip, Side, std::size_t, std::size_t, int, int>, bool> answers_;
  std::uint64_t steps_ = 0;
};

// A start for each parity of the length and each colour, which between them have all the ends of a strip.
inline constexpr std::array<Start, 4> sample_starts{{{4, {0, 2}}, {4, {0, 1}}, {5, {0, 2}}, {5, {0, 1}}}};

constexpr std::size_t sample_of(const Start& start) {
  return 2 * (start.cols % 2) + (static_cast<std::uint64_t>(start.place.row) + start.place.col) % 2;
}

}  // namespace gamesweep::zigzag::strips
