#include "jobs/games/zigzag/solve/columns.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "jobs/games/zigzag/certificates/writer.hpp"
#include "jobs/games/zigzag/plan/keys.hpp"
#include "jobs/games/zigzag/plan/strategy_text.hpp"

// Each column is declared once, with its help, the sweeps that have it and the way to its entries.
namespace gamesweep::jobs {
namespace {

using JobSetup = const ZigzagSetup&;
using Found = const ZigzagResult&;

// Which sweeps have a column.
enum class Need : std::uint8_t {
  always,
  layers,
  wrap,
  board,
  graph,
  path,
  turn,
  duel,
  third_player,
  fourth_player,
  analysis,
  moves,
  length,
  line,
  strategy,
  certificate
};

struct KeyColumn {
  Column column;
  Need need;
  Value (*entry)(const ZigzagSetup&);
};

struct ValueColumn {
  Column column;
  Need need;
  Value (*entry)(const ZigzagSetup&, const ZigzagResult&);
  bool needs_finish = true;
};

Value count_entry(std::uint64_t count) { return static_cast<std::int64_t>(count); }

std::string player_name(std::size_t player) { return {static_cast<char>('a' + player)}; }

template <std::size_t Axis>
Value extent_entry(JobSetup job) {
  const zigzag::Shape& shape = job.board->lattice().shape;
  return Axis < shape.size() ? Value(std::int64_t{shape[Axis]}) : Value();
}

template <std::size_t Axis>
Value start_entry(JobSetup job) {
  const zigzag::Shape& shape = job.board->lattice().shape;
  if (Axis >= shape.size()) return {};
  std::size_t number = index(job.position.path.front());
  for (std::size_t axis = Axis + 1; axis < shape.size(); ++axis)
    number /= static_cast<std::size_t>(shape[axis]);
  return count_entry(number % static_cast<std::size_t>(shape[Axis]));
}

template <std::size_t Player>
Value goal_entry(JobSetup job) {
  return job.board->cell_text(job.goals[job.turn_of(Player)]);
}

Value analysis_entry(JobSetup job) {
  const auto [moves, length, line] = job.analyses;
  return (std::string(moves ? " moves" : "") + (length ? " length" : "") + (line ? " line" : "")).substr(1);
}

std::vector<std::string> grid_labels() {
  std::vector<std::string> labels = as_strings(zigzag::grid_names);
  labels.insert(labels.begin() + static_cast<int>(zigzag::Grid::knight),
                "graph");  // Stored files have it as 5.
  return labels;
}

const std::vector<KeyColumn>& key_columns() {
  using enum ColumnType;
  using enum ColumnRole;
  static const std::vector<KeyColumn> columns{
      {{"shape", text, key, "The board's extents, such as 3x3x5"},
       Need::always,
       [](JobSetup job) { return Value(job.board->shape_text()); }},
      {{"rows", integer, key, "The first extent"}, Need::always, extent_entry<0>},
      {{"cols", integer, key, "The second extent"}, Need::always, extent_entry<1>},
      {{"layers", integer, key, "The third extent"}, Need::layers, extent_entry<2>},
      {{"grid", category, key, "Which cells are neighbours", grid_labels()},
       Need::always,
       [](JobSetup job) { return Value(std::string(job.board->grid_text())); }},
      {{"wrap", text, key, "Which sides are joined: rows, cols or both; empty for none"},
       Need::wrap,
       [](JobSetup job) { return Value(std::string(job.board->wrap_text())); }},
      {{"board", text, key, "A map with its holes, or a graph's edges"},
       Need::board,
       [](JobSetup job) { return Value(job.board->board_text()); }},
      {{"stuck", category, key, "The rule for a token that cannot move", as_strings(zigzag::stuck_names)},
       Need::always,
       [](JobSetup job) { return Value(std::string(name(job.stuck))); }},
      {{"players", integer, key, "How many play"},
       Need::third_player,
       [](JobSetup job) { return count_entry(job.goals.size()); }},
      {{"goal_a", text, key, "The goal of A, who moves first unless `to_move` is given"},
       Need::always,
       goal_entry<0>},
      {{"goal_b", text, key, "The goal of B"}, Need::always, goal_entry<1>},
      {{"goal_c", text, key, "The goal of C"}, Need::third_player, goal_entry<2>},
      {{"goal_d", text, key, "The goal of D"}, Need::fourth_player, goal_entry<3>},
      {{"start", text, key, "Where the token starts"},
       Need::always,
       [](JobSetup job) { return Value(job.board->cell_text(job.position.path.front())); }},
      {{"start_row", integer, key, "The start's row, from 0"}, Need::always, start_entry<0>},
      {{"start_col", integer, key, "The start's column, from 0"}, Need::always, start_entry<1>},
      {{"start_layer", integer, key, "The start's layer, from 0"}, Need::layers, start_entry<2>},
      {{"path", text, key, "The moves made since the start"},
       Need::path,
       [](JobSetup job) { return Value(job.board->line_text(std::span(job.position.path).subspan(1))); }},
      {{"to_move", category, key, "Whose turn it is after the path", {"a", "b", "c", "d"}},
       Need::turn,
       [](JobSetup job) { return Value(player_name(job.to_move())); }},
      {{"analysis", text, key, "The analyses that were asked for"}, Need::analysis, analysis_entry},
      {{"strategy", text, key, "The player and preferences that were tried"},
       Need::strategy,
       [](JobSetup job) {
         return Value(strategy_text(translated(*job.strategy, job.opener, job.board->is_chess())));
       }},
      {{"certificate", text, key, "The certificate's file, from the folder of the results"},
       Need::certificate,
       [](JobSetup job) { return Value(certificate_name(job)); }},
  };
  return columns;
}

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

template <std::size_t Player>
Value distance_entry(JobSetup job, Found found) {
  const std::int64_t distance = found.distances[job.turn_of(Player)];
  return distance == zigzag::unreachable ? Value() : Value(distance);
}

// On a bipartite board all ways to a cell have the same parity.
template <std::size_t Player>
Value enters_entry(JobSetup job, Found found) {
  const std::int64_t distance = found.distances[job.turn_of(Player)];
  if (distance == zigzag::unreachable) return "nobody";
  if (!found.bipartite) return "either";
  return player_name(job.player(static_cast<std::size_t>(distance - 1)));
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

std::vector<ValueColumn> outcome_columns() {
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

std::vector<ValueColumn> analysis_columns() {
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

std::vector<ValueColumn> statistic_columns() {
  using enum ColumnType;
  using enum ColumnRole;
  return {
      {{"board_file", text, statistic, "The file that the graph was read from when the job was solved"},
       Need::graph,
       [](JobSetup job, Found) { return Value(job.board->file()); },
       false},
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

const std::vector<ValueColumn>& value_columns() {
  static const std::vector<ValueColumn> columns = [] {
    std::vector<ValueColumn> all;
    for (const auto& part : {outcome_columns(), analysis_columns(), statistic_columns()}) {
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  }();
  return columns;
}

bool has_need(const ZigzagJobs& jobs, Need need) {
  const auto any_board = [&](auto test) { return std::ranges::any_of(jobs.boards, test); };
  switch (need) {
    case Need::always:
      return true;
    case Need::layers:
      return any_board([](const auto& board) { return board.spec->lattice().shape.size() > 2; });
    case Need::board:
      return any_board([](const auto& board) { return !board.spec->board_text().empty(); });
    case Need::path:
      return any_board([](const auto& board) { return !board.path.empty(); });
    case Need::wrap:
      return any_board([](const auto& board) { return !board.spec->wrap_text().empty(); });
    case Need::graph:
      return any_board([](const auto& board) { return board.spec->is_graph(); });
    case Need::turn:
      return jobs.states_turn || has_need(jobs, Need::path);
    case Need::duel:
      return jobs.players == 2;
    case Need::third_player:
      return jobs.players > 2;
    case Need::fourth_player:
      return jobs.players > 3;
    case Need::analysis:
      return jobs.analyses.any();
    case Need::moves:
      return jobs.analyses.moves;
    case Need::length:
      return jobs.analyses.length;
    case Need::line:
      return jobs.analyses.line;
    case Need::strategy:
      return !jobs.strategies.empty();
    case Need::certificate:
      return jobs.certificates;
  }
  return false;
}

template <typename Declaration>
std::vector<std::size_t> needed_places(const std::vector<Declaration>& columns, const ZigzagJobs& jobs) {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < columns.size(); ++place) {
    if (has_need(jobs, columns[place].need)) places.push_back(place);
  }
  return places;
}

}  // namespace

ZigzagColumns::ZigzagColumns(const ZigzagJobs& jobs)
    : keys_(needed_places(key_columns(), jobs)), values_(needed_places(value_columns(), jobs)) {}

std::vector<Column> ZigzagColumns::all() {
  std::vector<Column> result;
  for (const KeyColumn& each : key_columns()) result.push_back(each.column);
  for (const ValueColumn& each : value_columns()) result.push_back(each.column);
  return result;
}

std::vector<Column> ZigzagColumns::columns() const {
  std::vector<Column> result;
  result.reserve(keys_.size() + values_.size());
  for (const std::size_t place : keys_) result.push_back(key_columns()[place].column);
  for (const std::size_t place : values_) result.push_back(value_columns()[place].column);
  return result;
}

Row ZigzagColumns::key(const ZigzagSetup& setup) const {
  const std::vector<KeyColumn>& declared = key_columns();
  Row row;
  row.reserve(keys_.size());
  for (const std::size_t place : keys_) row.push_back(declared[place].entry(setup));
  return row;
}

Row ZigzagColumns::values(const ZigzagSetup& setup, const ZigzagResult& result) const {
  Row row;
  row.reserve(values_.size());
  for (const std::size_t place : values_) {
    const ValueColumn& declared = value_columns()[place];
    if (result.finished || !declared.needs_finish) {
      row.push_back(declared.entry(setup, result));
    } else {
      row.push_back(declared.column.labels.empty() ? Value() : Value(declared.column.labels.front()));
    }
  }
  return row;
}

}  // namespace gamesweep::jobs
