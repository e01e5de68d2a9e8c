#include "jobs/games/zigzag/columns.hpp"

#include <algorithm>

#include "jobs/games/zigzag/column_tables.hpp"

namespace gamesweep::jobs {
namespace {

using Need = ZigzagNeed;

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
    : keys_(needed_places(zigzag_key_columns(), jobs)),
      values_(needed_places(zigzag_value_columns(), jobs)) {}

std::vector<Column> ZigzagColumns::all() {
  std::vector<Column> result;
  for (const ZigzagKeyColumn& each : zigzag_key_columns()) result.push_back(each.column);
  for (const ZigzagValueColumn& each : zigzag_value_columns()) result.push_back(each.column);
  return result;
}

std::vector<Column> ZigzagColumns::columns() const {
  std::vector<Column> result;
  result.reserve(keys_.size() + values_.size());
  for (const std::size_t place : keys_) result.push_back(zigzag_key_columns()[place].column);
  for (const std::size_t place : values_) result.push_back(zigzag_value_columns()[place].column);
  return result;
}

Row ZigzagColumns::key(const ZigzagSetup& setup) const {
  const std::vector<ZigzagKeyColumn>& declared = zigzag_key_columns();
  Row row;
  row.reserve(keys_.size());
  for (const std::size_t place : keys_) row.push_back(declared[place].entry(setup));
  return row;
}

Row ZigzagColumns::values(const ZigzagSetup& setup, const ZigzagResult& result) const {
  Row row;
  row.reserve(values_.size());
  for (const std::size_t place : values_) {
    const ZigzagValueColumn& declared = zigzag_value_columns()[place];
    if (result.finished || !declared.needs_finish) {
      row.push_back(declared.entry(setup, result));
    } else {
      row.push_back(declared.column.labels.empty() ? Value() : Value(declared.column.labels.front()));
    }
  }
  return row;
}

}  // namespace gamesweep::jobs
