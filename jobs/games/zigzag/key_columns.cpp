#include <span>
#include <string>

#include "jobs/games/zigzag/certificates.hpp"
#include "jobs/games/zigzag/column_tables.hpp"
#include "jobs/games/zigzag/keys.hpp"
#include "jobs/games/zigzag/strategy_text.hpp"

namespace gamesweep::jobs {
namespace {

using JobSetup = const ZigzagSetup&;
using Need = ZigzagNeed;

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
  return job.board->cell_text(job.goals[Player]);
}

Value analysis_entry(JobSetup job) {
  const auto [moves, length, line] = job.analyses;
  return (std::string(moves ? " moves" : "") + (length ? " length" : "") + (line ? " line" : "")).substr(1);
}

std::vector<std::string> grid_labels() {
  std::vector<std::string> labels = as_strings(zigzag::grid_names);
  labels.emplace_back("graph");
  return labels;
}

}  // namespace

const std::vector<ZigzagKeyColumn>& zigzag_key_columns() {
  using enum ColumnType;
  using enum ColumnRole;
  static const std::vector<ZigzagKeyColumn> columns{
      {{"shape", text, key, "The board's extents, such as 3x3x5"},
       Need::always,
       [](JobSetup job) { return Value(job.board->shape_text()); }},
      {{"rows", integer, key, "The first extent"}, Need::always, extent_entry<0>},
      {{"cols", integer, key, "The second extent"}, Need::always, extent_entry<1>},
      {{"layers", integer, key, "The third extent"}, Need::layers, extent_entry<2>},
      {{"grid", category, key, "Which cells are neighbours", grid_labels()},
       Need::always,
       [](JobSetup job) { return Value(std::string(job.board->grid_text())); }},
      {{"board", text, key, "A map with its holes, or a graph's edges"},
       Need::board,
       [](JobSetup job) { return Value(job.board->board_text()); }},
      {{"stuck", category, key, "The rule for a token that cannot move", as_strings(zigzag::stuck_names)},
       Need::always,
       [](JobSetup job) { return Value(std::string(name(job.stuck))); }},
      {{"players", integer, key, "How many play"},
       Need::third_player,
       [](JobSetup job) { return count_entry(job.goals.size()); }},
      {{"goal_a", text, key, "The goal of A, who moves first"}, Need::always, goal_entry<0>},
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
       Need::path,
       [](JobSetup job) { return Value(player_name((job.position.path.size() - 1) % job.goals.size())); }},
      {{"analysis", text, key, "The analyses that were asked for"}, Need::analysis, analysis_entry},
      {{"strategy", text, key, "The player and preferences that were tried"},
       Need::strategy,
       [](JobSetup job) { return Value(strategy_text(*job.strategy)); }},
      {{"certificate", text, key, "The file with the proof, from the folder of the results"},
       Need::certificate,
       [](JobSetup job) { return Value(certificate_name(job)); }},
  };
  return columns;
}

}  // namespace gamesweep::jobs
