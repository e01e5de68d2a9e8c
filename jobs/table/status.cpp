#include "jobs/table/status.hpp"

namespace gamesweep::jobs {

Column status_column() {
  return {"status", ColumnType::category, ColumnRole::statistic, "Whether the job was finished",
          std::vector<std::string>(status_names.begin(), status_names.end())};
}

Column seconds_column() {
  return {"seconds", ColumnType::real, ColumnRole::statistic, "Seconds spent on the job, over all runs"};
}

bool ends_with_status(const std::vector<Column>& columns) {
  const auto is = [](Column column, const Column& expected) {
    column.help = expected.help;
    return column == expected;
  };
  return columns.size() >= 2 && is(columns[columns.size() - 2], status_column()) &&
         is(columns.back(), seconds_column());
}

Value blank_value(const Column& column) {
  return column.type == ColumnType::category && !column.labels.empty() ? Value(column.labels[0]) : Value();
}

void make_pending(Table& table) {
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    if (table.columns()[column].role != ColumnRole::key)
      table.fill(column, blank_value(table.columns()[column]));
  }
}

}  // namespace gamesweep::jobs
