#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "jobs/store/results.hpp"

// Tables of a made-up game whose answer for `n` is its square.
namespace gamesweep::jobs {

inline std::vector<Column> sample_columns() {
  using enum ColumnType;
  using enum ColumnRole;
  return {{"n", integer, key, "A number"},
          {"outcome", category, answer, "Its parity", {"unknown", "even", "odd one"}},
          {"square", integer, answer, "Its square"},
          {"note", text, witness, "Any text"},
          {"nodes", integer, statistic, "Work"}};
}

inline Row sample_values(std::int64_t n) {
  return {n % 2 == 0 ? "even" : "odd one", n * n, "é" + std::to_string(n), 1};
}

inline SweepResults sample_sweep(const std::vector<std::int64_t>& numbers, Status status = Status::solved) {
  std::vector<Column> columns = sample_columns();
  columns.insert(columns.end(), {status_column(), seconds_column()});
  SweepResults sweep{.name = "squares", .game = "toy", .jobs = Table(columns)};
  for (const std::int64_t n : numbers) {
    Row row = sample_values(n);
    row.insert(row.begin(), n);
    row.insert(row.end(), {std::string(name(status)), 0.5});
    sweep.jobs.append(row);
  }
  if (status == Status::pending) make_pending(sweep.jobs);
  return sweep;
}

inline std::vector<Row> rows_of(const Table& table) {
  std::vector<Row> rows(table.size());
  for (std::size_t row = 0; row < table.size(); ++row) rows[row] = table.row(row);
  return rows;
}

inline SweepResults with_column(const SweepResults& sweep, const Column& column, const Value& entry) {
  std::vector<Column> columns = sweep.jobs.columns();
  columns.insert(columns.begin() + 1, column);
  SweepResults wider{.name = sweep.name, .game = sweep.game, .jobs = Table(columns)};
  for (Row& row : rows_of(sweep.jobs)) {
    row.insert(row.begin() + 1, entry);
    wider.jobs.append(row);
  }
  return wider;
}

inline std::vector<std::string> texts_of(const Table& table, const std::string& column) {
  std::vector<std::string> texts(table.size());
  for (std::size_t row = 0; row < table.size(); ++row) texts[row] = to_text(table.at(row, column));
  return texts;
}

}  // namespace gamesweep::jobs
