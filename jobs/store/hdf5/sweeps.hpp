#pragma once

#include <string>

#include "jobs/store/hdf5/arrays.hpp"
#include "jobs/store/hdf5/handles.hpp"
#include "jobs/store/results_file.hpp"

// A sweep as an HDF5 group.
namespace gamesweep::jobs::h5 {

inline constexpr const char* retained_group = "_retained";

// False for a user's note.
bool is_sweep(hid_t object);

void put_sweep(hid_t parent, const std::string& name, const SweepResults& sweep, const PieceWatcher& watch);
SweepResults get_sweep(hid_t group, const std::string& name, Reading reading);

}  // namespace gamesweep::jobs::h5
