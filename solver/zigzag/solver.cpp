#include "solver/zigzag/solver.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "solver/core/outlook.hpp"
#include "solver/zigzag/bipartite/bipartite_prover.hpp"
#include "solver/zigzag/draw_first_prover.hpp"
#include "solver/zigzag/general/general_prover.hpp"
#include "solver/zigzag/legality.hpp"
#include "solver/zigzag/matching_prover.hpp"
#include "solver/zigzag/moves.hpp"

namespace gamesweep::zigzag {
namespace {

// Tells whoever watches a job what is proved of its first position.
class Herald {
 public:
  explicit Herald(const Budget& budget) : watch_(OutlookWatch::of(budget)) {
    if (watch_ != nullptr && watch_->outlook().has_position) watch_ = nullptr;
    if (watch_ != nullptr) watch_->update([](Outlook& outlook) { outlook.has_position = true; });
  }

  void ruled_out(Outcome outcome) {
    if (watch_ != nullptr) watch_->update([&](Outlook& outlook) { outlook.ruled_out = outcome; });
  }
  Outcome proved(Outcome outcome) {
    if (watch_ != nullptr) watch_->update([&](Outlook& outlook) { outlook.outcome = outcome; });
    return outcome;
  }

 private:
  OutlookWatch* watch_;
};

}  // namespace

std::unique_ptr<Prover> make_prover(const Rules& rules, MemoryPool& memory) {
  require_rules(rules.board, rules.goals);
  if (suits_matching_prover(rules)) return make_matching_prover(rules, memory);
  if (suits_bipartite_prover(rules)) return make_bipartite_prover(rules, memory);
  if (rules.board.size() > max_searched_cells) {
    throw std::invalid_argument("a search takes at most " + std::to_string(max_searched_cells) + " cells");
  }
  // On other boards the race of `keep-reachable` is as quick as the search under `draw`, which is often a
  // draw.
  const bool asks_draw_first =
      rules.stuck == Stuck::wins || (rules.stuck == Stuck::keep_reachable && two_colouring(rules.board));
  if (!asks_draw_first) return make_general_prover(rules, memory);
  return make_draw_first_prover(
      rules, [&](const Rules& with_draws) { return make_prover(with_draws, memory); },
      make_general_prover(rules, memory));
}

Solver::Solver(Rules rules, MemoryPool& memory)
    : rules_(std::make_unique<const Rules>(std::move(rules))), prover_(make_prover(*rules_, memory)) {}

Evaluation Solver::solve(const Position& position, Budget& budget) {
  if (const auto outcome = final_outcome(rules(), position)) return {.outcome = *outcome};
  const Side mover = position.to_move();
  Herald herald(budget);
  const Finding win = prover_->can_win(mover, position, budget);
  if (win.verdict == Verdict::yes) return {.outcome = herald.proved(Outcome::first), .best_move = win.move};
  if (win.verdict == Verdict::no) herald.ruled_out(Outcome::first);

  // Under the other rules, a game that has a legal move cannot end in a draw.
  const bool decisive = rules().stuck != Stuck::draw;
  if (decisive && win.verdict == Verdict::unknown) return {};
  // Asked even after the budget has ended, since this answer may need no search.
  const Finding loss = decisive ? Finding{Verdict::yes} : prover_->can_win(other(mover), position, budget);
  if (loss.verdict == Verdict::yes)
    return {.outcome = herald.proved(Outcome::second), .best_move = stubborn_move(position)};
  if (loss.verdict == Verdict::unknown) {
    return {.ruled_out = win.verdict == Verdict::no ? Outcome::first : Outcome::unknown};
  }
  if (win.verdict == Verdict::unknown) return {.ruled_out = Outcome::second};
  return {.outcome = herald.proved(Outcome::draw), .best_move = loss.move};
}

// Every move loses, so any would do. This one does not lose at once if that can be helped.
Cell Solver::stubborn_move(const Position& position) const {
  const Cell fatal = rules().goal(other(position.to_move()));
  const std::vector<Cell>& beside_fatal = rules().board.neighbours(fatal);
  return std::ranges::min(legal_moves(rules(), position), {}, [&](Cell move) {
    return std::pair(move == fatal, std::ranges::find(beside_fatal, move) != beside_fatal.end());
  });
}

std::vector<MoveValue> Solver::value_moves(const Position& position, Budget& budget) {
  std::vector<MoveValue> values;
  for (const Cell move : legal_moves(rules(), position)) {
    values.push_back({move, before_move(solve(after(position, move), budget).outcome)});
  }
  return values;
}

std::optional<std::vector<Cell>> Solver::best_line(Position position, Budget& budget) {
  std::vector<Cell> line;
  while (true) {
    const Evaluation evaluation = solve(position, budget);
    if (evaluation.outcome == Outcome::unknown) return std::nullopt;
    if (!evaluation.best_move) return line;
    line.push_back(*evaluation.best_move);
    position.path.push_back(line.back());
  }
}

}  // namespace gamesweep::zigzag
