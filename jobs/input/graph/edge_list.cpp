#include "jobs/input/graph/edge_list.hpp"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "jobs/input/bounds.hpp"

namespace gamesweep::jobs {

void EdgeList::check_room(std::size_t more_edges, const Place& place) const {
  if (edges.size() + more_edges > max_edges)
    throw ConfigError(place, fmt::format("too many edges: the limit is {}", max_edges));
}

void EdgeList::add_edge(std::uint32_t from, std::uint32_t to, Direction direction) {
  if (direction == Direction::none) undirected.push_back(static_cast<std::uint32_t>(edges.size()));
  edges.push_back(direction == Direction::backward ? Edge{to, from} : Edge{from, to});
}

void EdgeList::add_numbered_vertices(std::size_t first, std::size_t count, const Place& place) {
  if (count > max_edges)
    throw ConfigError(place, fmt::format("too many vertices: the limit is {}", max_edges));
  for (std::size_t number = first; number < first + count; ++number) vertices.add(std::to_string(number));
}

std::string EdgeList::fingerprint() const {
  static constexpr char end_of_name = '\0';
  XXH3_state_t state;
  XXH3_128bits_reset(&state);
  const auto add = [&](std::string_view bytes) { XXH3_128bits_update(&state, bytes.data(), bytes.size()); };
  const auto digits = [](XXH128_hash_t hash) {
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
  };
  for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
    add(vertices[vertex]);
    add({&end_of_name, 1});
  }
  add(digits(XXH3_128bits(edges.data(), edges.size() * sizeof(Edge))));
  return digits(XXH3_128bits_digest(&state));
}

}  // namespace gamesweep::jobs
