#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "jobs/table/table.hpp"

// The two columns with which every table ends.
namespace gamesweep::jobs {

// The numbers are stored in files, and are the codes of the `status` column.
enum class Status : std::int8_t { pending = 0, solved = 1, over_budget = 2, failed = 3 };

inline constexpr std::array<std::string_view, 4> status_names{"pending", "solved", "over-budget", "failed"};

constexpr std::string_view name(Status status) { return status_names[static_cast<std::size_t>(status)]; }

Column status_column();
Column seconds_column();
bool ends_with_status(const std::vector<Column>& columns);

// The entry of a job that has proved nothing: a category's first label, or else empty.
Value blank_value(const Column& column);
// Blanks everything but the keys.
void make_pending(Table& table);

inline Status status_of(const Table& table, std::size_t row) {
  return static_cast<Status>(table.codes(table.columns().size() - 2)[row]);
}

// 0 for a job that has not run.
inline double seconds_of(const Table& table, std::size_t row) {
  const double seconds = table.reals(table.columns().size() - 1)[row];
  return std::isnan(seconds) ? 0 : seconds;
}

// A job that a stop cut short is pending, but keeps its time and what it proved.
inline bool was_tried(const Table& table, std::size_t row) {
  return status_of(table, row) != Status::pending || seconds_of(table, row) > 0;
}

}  // namespace gamesweep::jobs
