#pragma once

#include <string>
#include <vector>

#include "jobs/input/graph/graph_file.hpp"
#include "tests/config/support.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {

inline std::vector<EdgeList> graphs_of(const std::string& text, const GraphOptions& options = {}) {
  std::vector<EdgeList> graphs;
  read_graph_file(ScratchFolder().write("input", text), options,
                  [&](EdgeList graph) { graphs.push_back(std::move(graph)); });
  return graphs;
}

inline EdgeList graph_of(const std::string& text, const GraphOptions& options = {}) {
  return graphs_of(text, options).at(0);
}

inline std::string graph_refusal(const std::string& text) {
  return refusal_of([&] { return graph_of(text); });
}

// Such as `a>b b>c `.
inline std::string edges_of(const std::string& text, const GraphOptions& options = {}) {
  const EdgeList graph = graph_of(text, options);
  std::string edges;
  for (const auto& [from, to] : graph.edges)
    edges.append(graph.vertices[from]).append(">").append(graph.vertices[to]).append(" ");
  return edges;
}

struct Warned {
  std::string result;  // Or the message of a refusal.
  std::string warnings;
};

template <typename Action>
Warned warned(Action action) {
  testing::internal::CaptureStderr();
  std::string result;
  const std::string refusal = refusal_of([&] { return result = action(); });
  return {refusal == "accepted" ? result : refusal, testing::internal::GetCapturedStderr()};
}

}  // namespace gamesweep::jobs
