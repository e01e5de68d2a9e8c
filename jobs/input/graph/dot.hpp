#pragma once

#include <string_view>

#include "jobs/input/error.hpp"
#include "jobs/input/graph/edge_list.hpp"

namespace gamesweep::jobs {

// Whether a file that opens with this text is in Graphviz's DOT language.
bool is_dot(std::string_view opening);

// The vertices and edges of a DOT file. Attributes and ports are passed over. Throws ConfigError.
EdgeList parse_dot(std::string_view text, const Place& origin);

}  // namespace gamesweep::jobs
