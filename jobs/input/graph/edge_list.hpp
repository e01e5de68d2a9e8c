#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "jobs/input/graph/vertex_names.hpp"

namespace gamesweep::jobs {

// A graph as a file gives it. Loops and repeated edges are kept: what they mean is up to the game.
struct EdgeList {
  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;

    bool operator==(const Edge&) const = default;
  };

  VertexNames vertices;  // Numbered in the order in which they first appear.
  std::vector<Edge> edges;
  bool undirected = false;  // The file says so, by writing an edge as `a -- b`.

  // 32 hex digits that depend on the names and the edges, and not on how the file is laid out.
  [[nodiscard]] std::string fingerprint() const;
};

// Reads a DOT file, or one edge a line with commas, semicolons, tabs, spaces or `->` between the two names.
// A title, a header, comments and empty rows are passed over. Throws ConfigError.
EdgeList read_edge_list(const std::filesystem::path& file);

}  // namespace gamesweep::jobs
