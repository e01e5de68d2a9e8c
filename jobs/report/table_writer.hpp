#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string_view>
#include <vector>

#include "jobs/table/table.hpp"

namespace gamesweep::jobs {

enum class TableFormat : std::uint8_t {
  text,      // Aligned columns, for people.
  csv,       // A header and the rows.
  json,      // An array with one object a row; an empty entry is null.
  markdown,  // A pipe table.
  latex,     // Compiles by itself, and can be \input into a paper.
};

inline constexpr std::array<std::string_view, 5> table_format_names{"text", "csv", "json", "markdown",
                                                                    "latex"};

std::optional<TableFormat> find_table_format(std::string_view name);

// A table whose entries are worked out as they are written, so that a large array needs no copy.
struct TableView {
  std::vector<Column> columns;
  std::size_t rows = 0;
  std::function<Value(std::size_t row, std::size_t column)> at;
  std::vector<std::size_t> game_values;  // The columns that hold values of games.
};

// The given columns, in the given order. The table must outlive the view.
TableView view_of(const Table& table, std::vector<std::size_t> columns);
TableView view_of(const Table& table);

void write_table(std::ostream& out, const TableView& view, TableFormat format);
void write_table(std::ostream& out, const Table& table, TableFormat format);
// Only the given columns, in the given order.
void write_table(std::ostream& out, const Table& table, TableFormat format,
                 const std::vector<std::size_t>& columns);

}  // namespace gamesweep::jobs
