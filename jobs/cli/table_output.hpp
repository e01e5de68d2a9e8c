#pragma once

#include <string>
#include <vector>

#include "jobs/cli/command.hpp"
#include "jobs/report/digest.hpp"

// How `export` and `solve` print a table: its format, its columns and its shape.
namespace gamesweep::jobs {

Option format_option(const std::string& help);
Option pivot_option();
Option value_option();
Option array_option();

// Whether any flag asks for a certain table.
bool shapes_a_table(const Arguments& arguments);

// Refuses flags that do not go together or do not fit these columns. `solve` asks before it starts.
void check_table_flags(const Table& table, const Arguments& arguments);

// The selection has one sweep, unless an array is asked for.
void print_table(const Selection& selection, const Arguments& arguments, const std::string& usual_format);

}  // namespace gamesweep::jobs
