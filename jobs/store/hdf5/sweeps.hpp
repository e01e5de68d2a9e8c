#pragma once

#include <string>

#include "jobs/store/hdf5/handles.hpp"
#include "jobs/store/results_file.hpp"

// A sweep as an HDF5 group.
namespace gamesweep::jobs::h5 {

void put_sweep(hid_t parent, const std::string& name, const SweepResults& sweep);
SweepResults get_sweep(hid_t group, const std::string& name, Reading reading);

}  // namespace gamesweep::jobs::h5
