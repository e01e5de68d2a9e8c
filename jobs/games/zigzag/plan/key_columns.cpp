#include "jobs/games/zigzag/plan/key_columns.hpp"

#include <string>

#include "jobs/games/zigzag/plan/certificate_names.hpp"
#include "jobs/games/zigzag/plan/strategy_text.hpp"

namespace gamesweep::jobs {
namespace {

using Jobs = const ZigzagJobs&;
using Job = const ZigzagJob&;

struct KeyColumn {
  Column column;
  bool needed;
  Value (*entry)(Jobs, Job);
};

template <std::size_t Axis>
Value start_entry(Jobs jobs, Job job) {
  const BoardSpec& board = jobs.board(job);
  return Axis < board.extents().size() ? Value(board.coordinate(job.start, Axis)) : Value();
}

template <std::size_t Player>
Value goal_entry(Jobs jobs, Job job) {
  return jobs.board(job).cell_text(jobs.goals[job.goals][Player]);
}

Value start_text_entry(Jobs jobs, Job job) { return jobs.start_text(job); }

Value to_move_entry(Jobs jobs, Job job) {
  return player_name((static_cast<std::size_t>(job.opener) + jobs.boards[job.board].path.size()) %
                     jobs.options.players);
}

Value analysis_entry(Jobs jobs, Job /*job*/) {
  const auto [moves, length, line] = jobs.options.analyses;
  return (std::string(moves ? " moves" : "") + (length ? " length" : "") + (line ? " line" : "")).substr(1);
}

// Each is declared once, with its help, whether this sweep has it, and the way to its entries.
std::vector<KeyColumn> key_columns(const ZigzagJobs& sweep) {
  using enum ColumnType;
  using enum ColumnRole;
  const ZigzagOptions& options = sweep.options;
  const bool one_start = !sweep.every_length;
  return {
      {{"stuck", category, key, "The rule for a token that cannot move", as_strings(zigzag::stuck_names)},
       true,
       [](Jobs, Job job) { return Value(std::string(name(job.stuck))); }},
      {{"players", integer, key, "How many play"},
       options.players > 2,
       [](Jobs jobs, Job) { return Value(static_cast<std::int64_t>(jobs.options.players)); }},
      {{"goal_a", text, key, "The goal of A, who moves first unless `to_move` is given"},
       true,
       goal_entry<0>},
      {{"goal_b", text, key, "The goal of B"}, true, goal_entry<1>},
      {{"goal_c", text, key, "The goal of C"}, options.players > 2, goal_entry<2>},
      {{"goal_d", text, key, "The goal of D"}, options.players > 3, goal_entry<3>},
      {{"start", text, key, "Where the token starts"}, one_start, start_text_entry},
      {{"starts", text, key, "With `cols: all`: the starts that were asked for"},
       !one_start,
       start_text_entry},
      {{"start_row", integer, key, "The start's row, from 0"}, one_start, start_entry<0>},
      {{"start_col", integer, key, "The start's column, from 0"}, one_start, start_entry<1>},
      {{"start_layer", integer, key, "The start's layer, from 0"},
       sweep.board_columns.has_layers(),
       start_entry<2>},
      {{"path", text, key, "The moves made since the start"},
       sweep.has_paths,
       [](Jobs jobs, Job job) { return Value(jobs.board(job).line_text(jobs.boards[job.board].path)); }},
      {{"to_move", category, key, "Whose turn it is after the path", {"a", "b", "c", "d"}},
       one_start && (sweep.states_turn || sweep.has_paths),
       to_move_entry},
      {{"analysis", text, key, "The analyses that were asked for"}, options.analyses.any(), analysis_entry},
      {{"strategy", text, key, "The player and preferences that were tried"},
       options.has_strategies,
       [](Jobs jobs, Job job) { return Value(strategy_text(jobs.strategies[job.strategy])); }},
      {{"certificate", text, key, "The certificate's file, from the folder of the results"},
       options.certificates,
       [](Jobs jobs, Job job) { return Value(certificate_name(jobs, job)); }},
  };
}

}  // namespace

ZigzagKeyColumns::ZigzagKeyColumns(const ZigzagJobs& jobs) : jobs_(jobs) {
  for (const KeyColumn& each : key_columns(jobs)) {
    if (each.needed) entries_.push_back(each.entry);
  }
  width_ = jobs.board_columns.columns().size() + entries_.size();
}

std::vector<Column> ZigzagKeyColumns::all() {
  std::vector<Column> columns = BoardColumns::all();
  for (KeyColumn& each : key_columns({})) columns.push_back(std::move(each.column));
  return columns;
}

std::vector<Column> ZigzagKeyColumns::columns() const {
  std::vector<Column> columns = jobs_.board_columns.columns();
  for (KeyColumn& each : key_columns(jobs_)) {
    if (each.needed) columns.push_back(std::move(each.column));
  }
  return columns;
}

Row ZigzagKeyColumns::key(const ZigzagJob& job) const {
  Row row;
  row.reserve(width_);
  jobs_.board_columns.append_key(jobs_.board(job), row);
  for (const auto entry : entries_) row.push_back(entry(jobs_, job));
  return row;
}

}  // namespace gamesweep::jobs
