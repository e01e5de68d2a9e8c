#pragma once

#include <string>
#include <vector>

#include "jobs/store/hdf5/handles.hpp"
#include "jobs/store/results.hpp"

// A note is an attribute, dataset, group or link that another program has added to a results file.
namespace gamesweep::jobs::h5 {

// A file with its seal has notes only if its root has this attribute.
inline constexpr const char* notes_mark = "has_notes";

// Copies the old file's notes to the new one, which holds `results`. Returns the names of those that have no
// place there: what they were on is gone, their name is taken, or they go by rows that have changed.
std::vector<std::string> carry_notes(hid_t old_file, hid_t new_file, const Results& results);

}  // namespace gamesweep::jobs::h5
