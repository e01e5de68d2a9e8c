#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "jobs/table/table.hpp"

// How a table holds the values of partisan games.
namespace gamesweep::jobs {

// The column of canonical forms.
std::optional<std::size_t> game_value_column(const std::vector<Column>& columns);

// Whether the column has values among its entries: it is that one, or has typed values or lists of values.
bool holds_game_values(const std::vector<Column>& columns, std::size_t column);

// Whether its entries are exactly the fractions that they stand for, as temperatures are and times are not.
// One that no double equals is a text of all its decimal digits, and `Table::reals` has the nearest double.
bool is_exact_real(const Column& column);
// Whether the column has such a text.
bool has_long_reals(const Table& table, std::size_t column);

// As `to_text`, but an exact real has all of its digits, and no exponent.
std::string entry_text(const Column& column, const Value& value);
// The same for readers: any other real is rounded.
std::string rounded_entry_text(const Column& column, const Value& value);

}  // namespace gamesweep::jobs
