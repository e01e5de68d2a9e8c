#include "jobs/games/zigzag/solve/value_columns.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "jobs/games/zigzag/plan/key_columns.hpp"
#include "jobs/table/outcomes.hpp"

namespace gamesweep::jobs {
namespace {

using Found = const ZigzagValueColumns::Solved&;
using ValueColumn = ZigzagValueColumns::Declared;

Value count_entry(std::uint64_t count) { return static_cast<std::int64_t>(count); }

// The player who makes a move has won, lost or drawn.
constexpr std::array<std::string_view, 4> result_names{"unknown", "win", "loss", "draw"};

std::string result_name(Outcome outcome) {
  return std::string(result_names[static_cast<std::size_t>(outcome)]);
}

Value proved_entry(Found job) {
  if (job.result.finished) return {};
  if (job.result.evaluation.outcome != Outcome::unknown)
    return std::string(name(job.result.evaluation.outcome));
  if (job.result.evaluation.ruled_out != Outcome::unknown)
    return "not " + std::string(name(job.result.evaluation.ruled_out));
  std::string text;
  for (std::size_t player = 0; player < job.result.party.ruled_out; ++player) {
    text += (text.empty() ? "not " : ", not ") + player_name(player);
  }
  return text;
}

// Of two, the one who moves after so many moves. It also turns a player into the place of its goal.
std::size_t player_after(Found job, std::size_t moves) {
  return (static_cast<std::size_t>(job.opener) + moves) % 2;
}

template <std::size_t Player>
Value distance_entry(Found job) {
  const std::int64_t distance = job.result.distances[player_after(job, Player)];
  return distance == zigzag::unreachable ? Value() : Value(distance);
}

// On a bipartite board all ways to a cell have the same parity.
template <std::size_t Player>
Value enters_entry(Found job) {
  const std::int64_t distance = job.result.distances[player_after(job, Player)];
  if (distance == zigzag::unreachable) return "nobody";
  if (!job.result.bipartite) return "either";
  return player_name(player_after(job, static_cast<std::size_t>(distance - 1)));
}

template <Outcome Result>
Value moves_entry(Found job) {
  return std::int64_t{std::ranges::count(job.result.moves, Result, &zigzag::MoveValue::outcome)};
}

Value move_values_entry(Found job) {
  std::string text;
  for (const auto& [move, outcome] : job.result.moves) {
    text += (text.empty() ? "" : " ") + job.board.word(move) + '=' + result_name(outcome);
  }
  return text;
}

std::vector<ValueColumn> outcome_columns(const ZigzagJobs& sweep) {
  using enum ColumnType;
  using enum ColumnRole;
  const bool one_start = !sweep.every_length;
  const bool duel = one_start && sweep.options.players == 2;
  const std::vector<std::string> entrants{"unknown", "a", "b", "either", "nobody"};
  return {
      {outcome_column("outcome", OutcomeKind::by_turn,
                      "Who wins under best play; `first` is the player to move"),
       duel, [](Found job) { return Value(std::string(name(job.result.evaluation.outcome))); }},
      {{"winner",
        category,
        answer,
        "Which of three or four players can force a win against all the others",
        {"unknown", "a", "b", "c", "d", "nobody"}},
       sweep.options.players > 2,
       [](Found job) {
         return Value(job.result.party.winner
                          ? player_name(static_cast<std::size_t>(*job.result.party.winner))
                          : "nobody");
       }},
      {{"best_move", text, witness, "A move that keeps the outcome"},
       one_start,
       [](Found job) {
         return job.result.best_move ? Value(job.board.cell_text(*job.result.best_move)) : Value();
       }},
      {{"proved", text, witness, "What an unfinished job did prove, such as `not second`"},
       one_start,
       proved_entry,
       false},
      {{"distance_a", integer, answer, "The fewest moves from the start to A's goal"},
       duel,
       distance_entry<0>},
      {{"distance_b", integer, answer, "The fewest moves from the start to B's goal"},
       duel,
       distance_entry<1>},
      {{"enters_a", category, answer,
        "Who would make the move into A's goal; `either` on a board with an odd cycle", entrants},
       duel,
       enters_entry<0>},
      {{"enters_b", category, answer, "Who would make the move into B's goal", entrants},
       duel,
       enters_entry<1>},
      {{"classes", text, answer, "With `cols: all`, in the table of jobs: the outcome of every class"},
       sweep.every_length,
       [](Found job) { return Value(job.result.classes); }},
  };
}

std::vector<ValueColumn> analysis_columns(const ZigzagOptions& options) {
  using enum ColumnType;
  using enum ColumnRole;
  return {
      {{"winning_moves", integer, answer, "How many moves win for the player to move"},
       options.analyses.moves,
       moves_entry<Outcome::first>},
      {{"drawing_moves", integer, answer, "How many moves draw"},
       options.analyses.moves,
       moves_entry<Outcome::draw>},
      {{"losing_moves", integer, answer, "How many moves lose"},
       options.analyses.moves,
       moves_entry<Outcome::second>},
      {{"move_values", text, answer, "Each legal move with its value, such as `2,3=win 3,2=draw`"},
       options.analyses.moves,
       move_values_entry},
      {{"length", integer, answer,
        "Moves until the end, if the winner hurries and the loser delays; empty for a draw"},
       options.analyses.length,
       [](Found job) {
         return job.result.evaluation.outcome == Outcome::draw ? Value()
                                                               : count_entry(job.result.line.size());
       }},
      {{"line", text, witness, "The moves of a game under best play"},
       options.analyses.line,
       [](Found job) { return Value(job.board.line_text(job.result.line)); }},
      {outcome_column("strategy_result", OutcomeKind::for_player,
                      "The worst that can happen to the player who follows the strategy"),
       options.has_strategies, [](Found job) { return Value(result_name(job.result.trial.worst)); }},
      {{"refutation", text, witness, "The moves of a shortest game with that result, unless it is a win"},
       options.has_strategies,
       [](Found job) { return Value(job.board.line_text(job.result.trial.refutation)); }},
      {{"refutation_length", integer, answer, "How many moves that game has"},
       options.has_strategies,
       [](Found job) {
         return job.result.trial.worst == Outcome::first ? Value()
                                                         : count_entry(job.result.trial.refutation.size());
       }},
  };
}

std::vector<ValueColumn> statistic_columns(const ZigzagJobs& sweep) {
  using enum ColumnType;
  using enum ColumnRole;
  return {
      {board_file_column(), sweep.board_columns.has_graphs(),
       [](Found job) { return Value(job.board.file()); }, false},
      {{"nodes", integer, statistic, "Positions searched"},
       true,
       [](Found job) { return count_entry(job.result.statistics.nodes); },
       false},
      {{"table_hits", integer, statistic, "Positions found in the transposition table"},
       !sweep.every_length,
       [](Found job) { return count_entry(job.result.statistics.table_hits); },
       false},
  };
}

std::vector<ValueColumn> value_columns(const ZigzagJobs& sweep) {
  std::vector<ValueColumn> all;
  for (const auto& part : {outcome_columns(sweep), analysis_columns(sweep.options), statistic_columns(sweep)})
    all.insert(all.end(), part.begin(), part.end());
  return all;
}

}  // namespace

ZigzagValueColumns::ZigzagValueColumns(const ZigzagJobs& jobs) {
  for (ValueColumn& each : value_columns(jobs)) {
    if (each.needed) declared_.push_back(std::move(each));
  }
}

std::vector<Column> ZigzagValueColumns::all() {
  std::vector<Column> columns;
  for (ValueColumn& each : value_columns({})) columns.push_back(std::move(each.column));
  return columns;
}

std::vector<Column> ZigzagValueColumns::columns() const {
  std::vector<Column> columns(declared_.size());
  std::ranges::transform(declared_, columns.begin(), &Declared::column);
  return columns;
}

Row ZigzagValueColumns::values(const Solved& job) const {
  Row row;
  row.reserve(declared_.size());
  for (const Declared& each : declared_) {
    if (job.result.finished || !each.needs_finish) {
      row.push_back(each.entry(job));
    } else {
      row.push_back(each.column.labels.empty() ? Value() : Value(each.column.labels.front()));
    }
  }
  return row;
}

}  // namespace gamesweep::jobs
