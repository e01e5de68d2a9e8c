#include "jobs/store/results.hpp"

#include <algorithm>
#include <cmath>

#include "jobs/table/outcomes.hpp"

namespace gamesweep::jobs {
namespace {

Statistics::Counts count_labels(const Table& table, std::size_t column) {
  Statistics::Counts counts;
  for (const std::string& label : table.dictionary(column)) counts.emplace_back(label, 0);
  for (const std::int32_t code : table.codes(column)) {
    if (code != Table::empty_code) ++counts[code].second;
  }
  return counts;
}

std::int64_t sum_column(const Table& table, std::size_t column) {
  std::uint64_t sum = 0;  // Unsigned, since a file may hold any numbers.
  for (const std::int64_t entry : table.integers(column)) {
    if (entry != Table::empty_integer) sum += static_cast<std::uint64_t>(entry);
  }
  return static_cast<std::int64_t>(sum);
}

}  // namespace

const SweepResults* Results::find(std::string_view sweep_name) const {
  const auto found = std::ranges::find(sweeps, sweep_name, &SweepResults::name);
  return found == sweeps.end() ? nullptr : &*found;
}

Statistics statistics_of(const Table& table) {
  Statistics statistics{.rows = table.size(), .statuses = count_labels(table, table.index("status"))};
  if (const auto outcomes = outcome_columns_of(table); !outcomes.empty())
    statistics.outcomes = count_labels(table, outcomes.front());
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const Column& described = table.columns()[column];
    if (described.role == ColumnRole::statistic && described.type == ColumnType::integer) {
      statistics.totals.emplace_back(described.name, sum_column(table, column));
    }
  }
  for (const double seconds : table.reals(table.index("seconds"))) {
    if (!std::isnan(seconds)) statistics.seconds += seconds;
  }
  return statistics;
}

}  // namespace gamesweep::jobs
