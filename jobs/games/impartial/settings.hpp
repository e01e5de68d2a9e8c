#pragma once

#include <stdexcept>
#include <vector>

#include "jobs/input/setting.hpp"

// Ways to read a setting that several impartial games need.
namespace gamesweep::jobs {

bool is_numbers(const Setting& item);  // A number or a range.
// The items of a list of numbers. A table writes one as `1 3 4`, and that reads back.
std::vector<Setting> number_entries(const Setting& setting);

// Calls a solver's reader, and reports what it refuses as a fault of the setting.
template <typename Read>
auto read_setting(const Setting& setting, Read read) {
  try {
    return read();
  } catch (const std::invalid_argument& error) {
    setting.fail(error.what());
  }
}

}  // namespace gamesweep::jobs
