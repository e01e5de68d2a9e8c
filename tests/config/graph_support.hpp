#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "jobs/input/graph/graph_file.hpp"
#include "tests/config/support.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {

inline std::vector<EdgeList> graphs_of(const std::string& text, const GraphOptions& options = {},
                                       const std::string& name = "input") {
  std::vector<EdgeList> graphs;
  read_graph_file(ScratchFolder().write(name, text), options,
                  [&](EdgeList graph) { graphs.push_back(std::move(graph)); });
  return graphs;
}

inline EdgeList graph_of(const std::string& text, const GraphOptions& options = {}) {
  return graphs_of(text, options).at(0);
}

inline std::string graph_refusal(const std::string& text) {
  return refusal_of([&] { return graph_of(text); });
}

// Such as `a>b b-c `, where the second has no direction; or the message of a refusal.
inline std::string edges_of(const std::string& text, const GraphOptions& options = {},
                            const std::string& name = "input") {
  try {
    const EdgeList graph = graphs_of(text, options, name).at(0);
    std::string edges;
    for (std::uint32_t edge = 0; edge < graph.edges.size(); ++edge) {
      edges.append(graph.vertices[graph.edges[edge].from])
          .append(std::ranges::binary_search(graph.undirected, edge) ? "-" : ">")
          .append(graph.vertices[graph.edges[edge].to])
          .append(" ");
    }
    return edges;
  } catch (const ConfigError& error) {
    return error.what();
  }
}

}  // namespace gamesweep::jobs
