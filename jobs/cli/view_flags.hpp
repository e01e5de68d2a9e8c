#pragma once

#include <string>

#include "jobs/cli/command.hpp"
#include "jobs/store/results.hpp"

// The arguments that `show`, `export` and `report` have in common.
namespace gamesweep::jobs {

Option results_file_option();
Option table_option();
Option where_option();

// The file, with only the table and the rows that were asked for.
Results read_selection(const Arguments& arguments);

// Such as `odd-boards, even-boards`.
std::string table_names(const Results& results);

}  // namespace gamesweep::jobs
