#pragma once

#include <string_view>

#include "jobs/input/graph/edge_list.hpp"

namespace gamesweep::jobs {

// Whether a file that opens with this text is in the Graph Modelling Language.
bool is_gml(std::string_view opening);

// Vertices are named by their labels if these tell them apart, and otherwise by their ids. Throws
// ConfigError.
EdgeList parse_gml(std::string_view text, const Place& origin);

}  // namespace gamesweep::jobs
