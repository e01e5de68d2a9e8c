#pragma once

#include <filesystem>
#include <functional>

#include "jobs/input/graph/edge_list.hpp"
#include "jobs/input/graph/graph_format.hpp"

namespace gamesweep::jobs {

// Recognises the file's format, and reads it by that format's rules. Visits at least one graph, and only
// graph6 has more. Throws ConfigError, also for a file that has two readings.
void read_graph_file(const std::filesystem::path& file, const GraphOptions& options,
                     const std::function<void(EdgeList)>& visit);

}  // namespace gamesweep::jobs
