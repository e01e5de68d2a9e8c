#pragma once

#include <cstdint>

#include "jobs/store/hdf5/handles.hpp"
#include "jobs/store/hdf5/node.hpp"

namespace gamesweep::jobs::h5 {

// Writes a group or a dataset, and returns its address in the file.
std::uint64_t put_node(hid_t parent, const Node& node);

}  // namespace gamesweep::jobs::h5
