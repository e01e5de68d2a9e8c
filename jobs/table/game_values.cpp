#include "jobs/table/game_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gamesweep::jobs {

std::optional<std::size_t> game_value_column(const std::vector<Column>& columns) {
  const auto found = std::ranges::find(columns, "value", &Column::name);
  if (found == columns.end() || found->type != ColumnType::text || found->role != ColumnRole::answer)
    return std::nullopt;
  return found - columns.begin();
}

bool holds_game_values(const std::vector<Column>& columns, std::size_t column) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(columns, name, &Column::name) > 0;
  };
  const std::string& name = columns[column].name;
  if (columns[column].type != ColumnType::text) return false;
  if (name == "left_move" || name == "right_move") return has("typed");
  return name == "typed" || (name == "part_values" && has("class")) || column == game_value_column(columns);
}

bool is_exact_real(const Column& column) {
  return column.type == ColumnType::real && column.role != ColumnRole::statistic;
}

bool has_long_reals(const Table& table, std::size_t column) {
  return is_exact_real(table.columns()[column]) &&
         std::ranges::any_of(table.codes(column),
                             [](std::int32_t code) { return code != Table::empty_code; });
}

std::string entry_text(const Column& column, const Value& value) {
  const auto* real = std::get_if<double>(&value);
  if (real == nullptr || !is_exact_real(column) || !std::isfinite(*real)) return to_text(value);
  int decimals = 0;  // Each halving adds one.
  while (std::ldexp(*real, decimals) != std::trunc(std::ldexp(*real, decimals))) ++decimals;
  return fmt::format("{:.{}f}", *real, decimals);
}

std::string rounded_entry_text(const Column& column, const Value& value) {
  const auto* real = std::get_if<double>(&value);
  return real == nullptr || is_exact_real(column) ? entry_text(column, value) : fmt::format("{:.3f}", *real);
}

}  // namespace gamesweep::jobs
