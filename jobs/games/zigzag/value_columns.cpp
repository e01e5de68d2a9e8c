#include <algorithm>
#include <array>
#include <string>

#include "jobs/games/zigzag/column_tables.hpp"
#include "jobs/games/zigzag/keys.hpp"

namespace gamesweep::jobs {
namespace {

using JobSetup = const ZigzagSetup&;
using Found = const ZigzagResult&;
using Need = ZigzagNeed;

// The player who makes a move has won, lost or drawn.
constexpr std::array<std::string_view, 4> result_names{"unknown", "win", "loss", "draw"};

std::string result_name(Outcome outcome) {
  return std::string(result_names[static_cast<std::size_t>(outcome)]);
}

Value proved_entry(JobSetup /*job*/, Found found) {
  if (found.finished) return {};
  if (found.evaluation.outcome != Outcome::unknown) return std::string(name(found.evaluation.outcome));
  if (found.evaluation.ruled_out != Outcome::unknown)
    return "not " + std::string(name(found.evaluation.ruled_out));
  std::string text;
  for (std::size_t player = 0; player < found.party.ruled_out; ++player) {
    text += (text.empty() ? "not " : ", not ") + player_name(player);
  }
  return text;
}

template <std::size_t Side>
Value distance_entry(JobSetup /*job*/, Found found) {
  return found.distances[Side] == zigzag::unreachable ? Value() : Value(std::int64_t{found.distances[Side]});
}

// On a bipartite board all ways to a cell have the same parity.
template <std::size_t Side>
Value enters_entry(JobSetup /*job*/, Found found) {
  if (found.distances[Side] == zigzag::unreachable) return "nobody";
  if (!found.bipartite) return "either";
  return found.distances[Side] % 2 == 1 ? "a" : "b";
}

template <Outcome Result>
Value moves_entry(JobSetup /*job*/, Found found) {
  return std::int64_t{std::ranges::count(found.moves, Result, &zigzag::MoveValue::outcome)};
}

Value move_values_entry(JobSetup job, Found found) {
  std::string text;
  for (const auto& [move, outcome] : found.moves) {
    text += (text.empty() ? "" : " ") + job.board->word(move) + '=' + result_name(outcome);
  }
  return text;
}

std::vector<ZigzagValueColumn> outcome_columns() {
  using enum ColumnType;
  using enum ColumnRole;
  const std::vector<std::string> entrants{"unknown", "a", "b", "either", "nobody"};
  return {
      {{"outcome", category, answer, "Who wins under best play; `first` is the player to move",
        as_strings(outcome_names)},
       Need::duel,
       [](JobSetup, Found found) { return Value(std::string(name(found.evaluation.outcome))); }},
      {{"winner",
        category,
        answer,
        "Which of three or four players can force a win against all the others",
        {"unknown", "a", "b", "c", "d", "nobody"}},
       Need::third_player,
       [](JobSetup, Found found) {
         return Value(found.party.winner ? player_name(static_cast<std::size_t>(*found.party.winner))
                                         : "nobody");
       }},
      {{"best_move", text, witness, "A move that keeps the outcome"},
       Need::always,
       [](JobSetup job, Found found) {
         return found.evaluation.best_move ? Value(job.board->cell_text(*found.evaluation.best_move))
                                           : Value();
       }},
      {{"proved", text, witness, "What an unfinished job did prove, such as `not second`"},
       Need::always,
       proved_entry,
       false},
      {{"distance_a", integer, answer, "The fewest moves from the start to A's goal"},
       Need::duel,
       distance_entry<0>},
      {{"distance_b", integer, answer, "The fewest moves from the start to B's goal"},
       Need::duel,
       distance_entry<1>},
      {{"enters_a", category, answer,
        "Who would make the move into A's goal; `either` on a board with an odd cycle", entrants},
       Need::duel,
       enters_entry<0>},
      {{"enters_b", category, answer, "Who would make the move into B's goal", entrants},
       Need::duel,
       enters_entry<1>},
  };
}

std::vector<ZigzagValueColumn> analysis_columns() {
  using enum ColumnType;
  using enum ColumnRole;
  return {
      {{"winning_moves", integer, answer, "How many moves win for the player to move"},
       Need::moves,
       moves_entry<Outcome::first>},
      {{"drawing_moves", integer, answer, "How many moves draw"}, Need::moves, moves_entry<Outcome::draw>},
      {{"losing_moves", integer, answer, "How many moves lose"}, Need::moves, moves_entry<Outcome::second>},
      {{"move_values", text, answer, "Each legal move with its value, such as `2,3=win 3,2=draw`"},
       Need::moves,
       move_values_entry},
      {{"length", integer, answer,
        "Moves until the end, if the winner hurries and the loser delays; empty for a draw"},
       Need::length,
       [](JobSetup, Found found) {
         return found.evaluation.outcome == Outcome::draw ? Value() : count_entry(found.line.size());
       }},
      {{"line", text, witness, "The moves of a game under best play"},
       Need::line,
       [](JobSetup job, Found found) { return Value(job.board->line_text(found.line)); }},
      {{"strategy_result", category, answer,
        "The worst that can happen to the player who follows the strategy", as_strings(result_names)},
       Need::strategy,
       [](JobSetup, Found found) { return Value(result_name(found.trial.worst)); }},
      {{"refutation", text, witness, "The moves of a shortest game with that result, unless it is a win"},
       Need::strategy,
       [](JobSetup job, Found found) { return Value(job.board->line_text(found.trial.refutation)); }},
      {{"refutation_length", integer, answer, "How many moves that game has"},
       Need::strategy,
       [](JobSetup, Found found) {
         return found.trial.worst == Outcome::first ? Value() : count_entry(found.trial.refutation.size());
       }},
  };
}

std::vector<ZigzagValueColumn> statistic_columns() {
  using enum ColumnType;
  using enum ColumnRole;
  return {
      {{"nodes", integer, statistic, "Positions searched"},
       Need::always,
       [](JobSetup, Found found) { return count_entry(found.statistics.nodes); },
       false},
      {{"table_hits", integer, statistic, "Positions found in the transposition table"},
       Need::always,
       [](JobSetup, Found found) { return count_entry(found.statistics.table_hits); },
       false},
  };
}

}  // namespace

const std::vector<ZigzagValueColumn>& zigzag_value_columns() {
  static const std::vector<ZigzagValueColumn> columns = [] {
    std::vector<ZigzagValueColumn> all;
    for (const auto& part : {outcome_columns(), analysis_columns(), statistic_columns()}) {
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  }();
  return columns;
}

}  // namespace gamesweep::jobs
