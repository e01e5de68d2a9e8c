#include "solver/zigzag/analysis.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/moves.hpp"

namespace gamesweep::zigzag {
namespace {

Cell any_move(const PartyRules& rules, const Position& position) {
  return legal_moves(rules.board, rules.goals, rules.stuck, position.path).front();
}

// The first and the step. On a bipartite board under `draw`, a win takes as many moves as any way to the
// goal, give or take an even number.
std::pair<int, int> lengths_to_try(const PartyRules& rules, const Question& question,
                                   const Position& position) {
  if (question.kind != Question::Kind::forced_win || rules.stuck != Stuck::draw) return {0, 1};
  const auto colours = two_colouring(rules.board);
  if (!colours) return {0, 1};
  const Cell goal = rules.goals[static_cast<std::size_t>(question.player)];
  return {(*colours)[index(position.token())] == (*colours)[index(goal)] ? 0 : 1, 2};
}

// The moves of a game that shows how soon the question, whose answer is yes without a limit, can be met.
std::optional<std::vector<Cell>> tightest_game(Referee& referee, Question question, Position position,
                                               Budget& budget, Prover* guide = nullptr) {
  const PartyRules& rules = referee.rules();
  const auto ask = [&] {
    return guide != nullptr ? referee.ask_guided(question, position, *guide, budget)
                            : referee.ask(question, position, budget);
  };
  std::ignore = legal_moves(rules.board, rules.goals, rules.stuck, position.path);  // Checks the path.
  const auto [least, step] = lengths_to_try(rules, question, position);
  for (question.moves = least;; question.moves += step) {
    if (question.moves >= no_move_limit) throw std::invalid_argument("that player cannot force a win");
    const Verdict verdict = ask().verdict;
    if (verdict == Verdict::unknown) return std::nullopt;
    if (verdict == Verdict::yes) break;
  }
  std::vector<Cell> line;
  for (int left = question.moves; left > 0; --left) {
    // The defender plays a move that shows any fewer moves to be too few. For the last move, any will do.
    const bool defends =
        question.kind == Question::Kind::forced_win && rules.to_move(position) != question.player;
    question.moves = defends ? std::max(0, left - step) : left;
    const std::optional<Cell> move = question.moves == 0 ? any_move(rules, position) : ask().move;
    if (!move) return std::nullopt;
    line.push_back(*move);
    position.path.push_back(*move);
  }
  return line;
}

Question win_of(Side winner, const Referee& referee) {
  if (referee.rules().goals.size() != 2) throw std::invalid_argument("a quickest win needs two players");
  return {.player = player_of(winner)};
}

}  // namespace

std::optional<std::vector<Cell>> quickest_win(Referee& referee, Side winner, Position position,
                                              Budget& budget) {
  return tightest_game(referee, win_of(winner, referee), std::move(position), budget);
}

std::optional<std::vector<Cell>> quickest_win(Referee& referee, Prover& guide, Side winner, Position position,
                                              Budget& budget) {
  return tightest_game(referee, win_of(winner, referee), std::move(position), budget, &guide);
}

std::optional<StrategyTrial> try_strategy(Referee& referee, const Position& position, Budget& budget) {
  const std::optional<Strategy>& strategy = referee.rules().strategy;
  if (!strategy) throw std::invalid_argument("the referee's rules have no strategy to try");
  const Question loss{Question::Kind::possible_win, player_of(other(strategy->player))};
  const Question draw{Question::Kind::possible_draw};
  for (const auto& [question, result] : {std::pair(loss, Outcome::second), std::pair(draw, Outcome::draw)}) {
    const Verdict verdict = referee.ask(question, position, budget).verdict;
    if (verdict == Verdict::no) continue;
    if (verdict == Verdict::unknown) return std::nullopt;
    const auto refutation = tightest_game(referee, question, position, budget);
    return refutation ? std::optional(StrategyTrial{result, *refutation}) : std::nullopt;
  }
  return StrategyTrial{Outcome::first};
}

PartyResult find_winner(Referee& referee, const Position& position, Budget& budget) {
  PartyResult result;
  for (; result.ruled_out < referee.rules().goals.size(); ++result.ruled_out) {
    const auto player = static_cast<Player>(result.ruled_out);
    const Finding finding = referee.ask({.player = player}, position, budget);
    if (finding.verdict == Verdict::unknown) return result;
    if (finding.verdict == Verdict::yes) return {true, result.ruled_out, player, finding.move};
  }
  result.finished = true;
  return result;
}

}  // namespace gamesweep::zigzag
