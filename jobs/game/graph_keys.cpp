#include "jobs/game/graph_keys.hpp"

namespace gamesweep::jobs {

std::vector<Key> with_graph_keys(std::vector<Key> keys) {
  keys.push_back(
      {"header", "", "true if the first line of a graph's file is not an edge, and false if it is"});
  keys.push_back(
      {"format", "auto",
       "That of a graph's file: auto, edges, csv, adjacency, dot, gml, graphml, dimacs or graph6"});
  keys.push_back({"encoding", default_encoding,
                  "That of a graph's or map's file without a byte-order mark, such as windows-1252"});
  return keys;
}

GraphOptions graph_options(const Parameters& parameters) {
  GraphOptions options{static_cast<GraphFormat>(
      parameters["format"].choice({graph_format_names.begin(), graph_format_names.end()}))};
  if (parameters.has("header")) options.header = parameters["header"].boolean();
  const Setting encoding = parameters["encoding"];
  options.encoding = encoding.text();
  if (!is_encoding(options.encoding)) {
    encoding.fail("unknown encoding " + cited(options.encoding) +
                  ": expected a name such as `windows-1252`, `latin1`, `shift_jis` or `utf-16le`");
  }
  return options;
}

}  // namespace gamesweep::jobs
