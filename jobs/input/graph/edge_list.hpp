#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "jobs/input/error.hpp"
#include "jobs/input/graph/vertex_names.hpp"

namespace gamesweep::jobs {

enum class Direction : std::uint8_t { forward, backward, none };

// A graph as a file gives it. Loops and repeated edges are kept: what they mean is up to the game.
struct EdgeList {
  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;

    bool operator==(const Edge&) const = default;
  };

  VertexNames vertices;  // Numbered in the order in which they first appear.
  std::vector<Edge> edges;
  std::vector<std::uint32_t> undirected;  // The places of the edges to which the file gives no direction.
  std::string name;                       // That of the file, with `:LINE` if the file has many graphs.

  // Throws ConfigError unless there is room for so many more.
  void check_room(std::size_t more_edges, const Place& place) const;
  void add_edge(std::uint32_t from, std::uint32_t to, Direction direction);
  // For a format that numbers its vertices.
  void add_numbered_vertices(std::size_t first, std::size_t count, const Place& place);

  // 32 hex digits that depend on the names and the edges, and not on how the file is laid out.
  [[nodiscard]] std::string fingerprint() const;
};

}  // namespace gamesweep::jobs
