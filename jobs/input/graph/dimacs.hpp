#pragma once

#include <string>
#include <string_view>

#include "jobs/input/graph/edge_list.hpp"
#include "jobs/input/text_file.hpp"

namespace gamesweep::jobs {

// Whether the first line that is no comment is a problem line, such as `p edge 4 3`.
bool is_dimacs(std::string_view opening);

// The vertices are named from 1. Lines `a` are arcs, and lines `e` edges without direction. Throws
// ConfigError.
EdgeList read_dimacs(std::string opening, TextReader& rest, const Place& origin);

}  // namespace gamesweep::jobs
