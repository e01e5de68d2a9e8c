#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "jobs/input/graph/edge_list.hpp"
#include "jobs/input/text_file.hpp"

namespace gamesweep::jobs {

// Whether each line is a graph in one of nauty's formats: graph6, sparse6 or digraph6.
bool is_graph6(std::string_view opening);

// The vertices are named from 0. Throws ConfigError.
void read_graph6(std::string opening, TextReader& rest, const Place& origin, const std::string& name,
                 const std::function<void(EdgeList)>& visit);

}  // namespace gamesweep::jobs
