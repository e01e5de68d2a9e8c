#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "jobs/cli/command.hpp"
#include "jobs/report/digest.hpp"

// The arguments by which commands choose tables, rows and columns.
namespace gamesweep::jobs {

Option results_file_option();
Option table_option();
Option where_option();
Option columns_option();

// The file, with only the table that was asked for.
Results read_tables(const Arguments& arguments);
// Only the rows that were asked for.
Selection select_rows(Results results, const Arguments& arguments);
// Both.
Selection read_selection(const Arguments& arguments);

// The places of the columns that the flag lists; empty if it is not given.
std::vector<std::size_t> listed_columns(const Table& table, const Arguments& arguments,
                                        const std::string& flag);

// Such as `odd-boards, even-boards`.
std::string table_names(const Results& results);

}  // namespace gamesweep::jobs
