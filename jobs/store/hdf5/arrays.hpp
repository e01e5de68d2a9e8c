#pragma once

#include "jobs/store/hdf5/handles.hpp"
#include "jobs/store/results.hpp"

// A sweep's arrays, as datasets in subgroups of its group.
namespace gamesweep::jobs::h5 {

void put_arrays(hid_t group, const SweepResults& sweep);
void get_arrays(hid_t group, SweepResults& sweep);

}  // namespace gamesweep::jobs::h5
