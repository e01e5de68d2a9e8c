#pragma once

#include <string>

#include "jobs/input/graph/edge_list.hpp"
#include "jobs/input/text_file.hpp"

namespace gamesweep::jobs {

// Through expat. Vertices are named by their ids, unless these only count them and `name` data tells them
// apart. Throws ConfigError.
EdgeList read_graphml(std::string opening, TextReader& rest, const Place& origin);

}  // namespace gamesweep::jobs
