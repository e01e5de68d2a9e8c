#pragma once

#include "jobs/store/hdf5/handles.hpp"
#include "jobs/store/results.hpp"

// A sweep's arrays, as datasets in subgroups of its group.
namespace gamesweep::jobs::h5 {

// Both are false for a user's note.
bool is_array(hid_t object);
bool holds_arrays(hid_t object, int depth = 0);

void put_arrays(hid_t group, const SweepResults& sweep);
void get_arrays(hid_t group, SweepResults& sweep);

}  // namespace gamesweep::jobs::h5
