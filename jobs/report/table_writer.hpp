#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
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

void write_table(std::ostream& out, const Table& table, TableFormat format);
// Only the given columns, in the given order.
void write_table(std::ostream& out, const Table& table, TableFormat format,
                 const std::vector<std::size_t>& columns);

}  // namespace gamesweep::jobs
