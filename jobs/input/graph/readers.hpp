#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "jobs/input/graph/graph_format.hpp"

// A reader for each format, and a test of whether a file opens in it. The readers throw ConfigError.
namespace gamesweep::jobs {

struct GraphSource {
  std::string text;  // The file's opening, in whole lines.
  TextReader rest;
  GraphOptions options;
  Place origin;
};

bool is_dimacs(std::string_view opening);
bool is_dot(std::string_view opening);
bool is_gml(std::string_view opening);
bool is_graph6(std::string_view opening);

// An edge list, CSV, an adjacency list, or one bracketed list of pairs.
EdgeList read_edge_lines(GraphSource& source);
EdgeList read_dimacs(GraphSource& source);
EdgeList read_dot(GraphSource& source);
EdgeList read_gml(GraphSource& source);
EdgeList read_graphml(GraphSource& source);
void read_graph6(GraphSource& source, const std::string& name, const std::function<void(EdgeList)>& visit);

}  // namespace gamesweep::jobs
