#pragma once

#include <cstdint>
#include <memory>

#include "solver/zigzag/bipartite/task_space.hpp"
#include "solver/zigzag/task_graph.hpp"

namespace gamesweep::zigzag::bipartite {

// The tasks of the bipartite search, with the options that `Search` would try. The space is empty.
std::shared_ptr<TaskGraph> make_region_tasks(std::unique_ptr<TaskSpace> space, std::uint32_t key_layout);

}  // namespace gamesweep::zigzag::bipartite
