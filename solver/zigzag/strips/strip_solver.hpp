#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "solver/zigzag/strips/settlement.hpp"

namespace gamesweep::zigzag::strips {

struct StripValue {
  Outcome outcome = Outcome::unknown;
  Outcome ruled_out = Outcome::unknown;  // With an unknown outcome: one that it is proved not to be, if any.
  std::optional<Place> best_move;        // Keeps the outcome.
};

// Exact values on strips of any length. It keeps the ends that it has worked out, for all later calls, and
// uses the idle threads of the caller's arena. A call may throw OutOfBudget, or Unsettled.
class StripSolver {
 public:
  enum class Method : std::uint8_t { quickest, bounds };

  explicit StripSolver(MemoryPool& memory, Method method = Method::quickest)
      : memory_(memory), method_(method) {}

  // The start is a game of the strip.
  StripValue solve(const Strip& strip, const Start& start, Budget& budget);
  // After some legal moves from the start; `first` is the player who is then to move. Unknown if the budget
  // ends, or if the strip has only bounds and they do not tell.
  Outcome outcome_after(const Strip& strip, const Start& start, std::span<const Place> moves, Budget& budget);
  // Nothing if the budget ends.
  std::optional<OutcomeTable> solve_all(const Strip& strip, Budget& budget);
  // After `solve_all`: two ends that repeat, and that win whatever the table says is won. Throws Interrupted.
  std::array<End*, 2> whole_ends(const Strip& strip, const Start& sample, Question question, Budget& budget);

  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  // A piece of a long task, which says whether that is finished.
  using Piece = std::function<bool(Meter&)>;

  [[nodiscard]] bool uses_bounds(const Strip& strip) const;
  void work_on(std::vector<Piece> tasks, Budget& budget);
  End& end_with(const EndRules& rules) { return ends_.try_emplace(rules, rules, memory_).first->second; }
  void grow(std::vector<std::pair<End*, std::uint64_t>> wanted, Budget& budget);
  Settlement& settlement_of(const Strip& strip, const Start& start);
  void settle(const Strip& strip, std::span<const Start> starts, Budget& budget);
  Cycle exact_cycle(const Strip& strip, Budget& budget);
  // Known as far as the token's column. Nothing for bounds that have not needed the question.
  std::optional<std::array<End*, 2>> ends_beside(const Strip& strip, const Start& start, Place token,
                                                 Question question, Budget& budget);
  // From the start, or after a first move.
  bool can_win(const Strip& strip, const Start& start, Question question, std::optional<Place> move,
               Budget& budget);
  Outcome outcome_of(const Strip& strip, const Start& start, Budget& budget, Outcome& ruled_out);
  std::optional<Place> best_move(const Strip& strip, const Start& start, Outcome outcome, Budget& budget);

  MemoryPool& memory_;
  Method method_;
  std::map<EndRules, End> ends_;
  std::map<std::pair<Strip, std::size_t>, Settlement> settlements_;  // By the strip and the sample.
  // By the strip, the question, the class of the start, its row, and the direction of a first move.
  std::map<std::tuple<Strip, Question, std::size_t, std::size_t, int, int>, bool> answers_;
  std::uint64_t steps_ = 0;
};

}  // namespace gamesweep::zigzag::strips
