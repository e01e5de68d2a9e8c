#pragma once

#include <string>

#include "jobs/input/graph/edge_list.hpp"
#include "jobs/input/graph/graph_format.hpp"
#include "jobs/input/text_file.hpp"

namespace gamesweep::jobs {

// Reads lines of names: an edge list, CSV, an adjacency list, or one bracketed list of pairs. Throws
// ConfigError.
EdgeList read_edge_lines(std::string opening, TextReader& rest, const GraphOptions& options,
                         const Place& origin);

}  // namespace gamesweep::jobs
