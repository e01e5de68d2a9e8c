#pragma once

#include <cstddef>
#include <functional>

#include "jobs/store/hdf5/handles.hpp"
#include "jobs/store/results.hpp"

// A sweep's arrays, as datasets in subgroups of its group.
namespace gamesweep::jobs::h5 {

// Both are false for a user's note.
bool is_array(hid_t object);
bool holds_arrays(hid_t object, int depth = 0);

// Is told of the bytes of each piece before they are compressed, and may throw.
using PieceWatcher = std::function<void(std::size_t bytes)>;

void put_arrays(hid_t group, const SweepResults& sweep, const PieceWatcher& watch);
void get_arrays(hid_t group, SweepResults& sweep);

}  // namespace gamesweep::jobs::h5
