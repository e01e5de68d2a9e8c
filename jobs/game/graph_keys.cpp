#include "jobs/game/graph_keys.hpp"

namespace gamesweep::jobs {

std::vector<Key> with_graph_keys(std::vector<Key> keys) {
  keys.push_back(
      {"header", "", "true if the first line of a graph's file is not an edge, and false if it is"});
  keys.push_back(
      {"format", "auto",
       "That of a graph's file: auto, edges, csv, adjacency, dot, gml, graphml, dimacs or graph6"});
  return keys;
}

GraphOptions graph_options(const Parameters& parameters) {
  GraphOptions options{static_cast<GraphFormat>(
      parameters["format"].choice({graph_format_names.begin(), graph_format_names.end()}))};
  if (parameters.has("header")) options.header = parameters["header"].boolean();
  return options;
}

}  // namespace gamesweep::jobs
