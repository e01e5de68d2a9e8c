#include <algorithm>
#include <cmath>

#include "jobs/report/svg/board_layout.hpp"

// Stress majorization: each vertex moves in turn to where its distances in the picture best match its
// distances in the graph.
namespace gamesweep::jobs::svg {
namespace {

using Distances = std::vector<double>;

// A vertex in another part of the graph counts as just beyond the farthest one.
Distances hops_from(std::size_t source, const std::vector<std::vector<std::size_t>>& adjacent) {
  Distances hops(adjacent.size(), -1);
  hops[source] = 0;
  std::vector<std::size_t> queue{source};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::size_t neighbour : adjacent[queue[next]]) {
      if (hops[neighbour] >= 0) continue;
      hops[neighbour] = hops[queue[next]] + 1;
      queue.push_back(neighbour);
    }
  }
  std::ranges::replace(hops, -1.0, hops[queue.back()] + 2);
  return hops;
}

Point best_place(std::size_t vertex, const std::vector<Point>& points, const Distances& hops) {
  Point sum;
  double weights = 0;
  for (std::size_t other = 0; other < points.size(); ++other) {
    if (other == vertex) continue;
    const Point away{points[vertex].x - points[other].x, points[vertex].y - points[other].y};
    const double stretch = hops[other] / std::max(std::sqrt(away.x * away.x + away.y * away.y), 1e-6);
    const double weight = 1 / (hops[other] * hops[other]);
    sum.x += weight * (points[other].x + stretch * away.x);
    sum.y += weight * (points[other].y + stretch * away.y);
    weights += weight;
  }
  return weights > 0 ? Point{sum.x / weights, sum.y / weights} : points[vertex];
}

}  // namespace

std::vector<Point> place_vertices(std::size_t count,
                                  const std::vector<std::pair<std::size_t, std::size_t>>& edges) {
  std::vector<std::vector<std::size_t>> adjacent(count);
  for (const auto& [from, to] : edges) {
    adjacent[from].push_back(to);
    adjacent[to].push_back(from);
  }
  std::vector<Distances> hops;
  hops.reserve(count);
  for (std::size_t vertex = 0; vertex < count; ++vertex) hops.push_back(hops_from(vertex, adjacent));

  // Start with the long way across the graph along x, and no two vertices in one place.
  const Distances& from_end = hops[std::ranges::max_element(hops[0]) - hops[0].begin()];
  std::vector<Point> points;
  points.reserve(count);
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    points.push_back({-from_end[vertex], std::sin(static_cast<double>(vertex))});
  }
  for (int round = 0; round < 100; ++round) {
    for (std::size_t vertex = 0; vertex < count; ++vertex)
      points[vertex] = best_place(vertex, points, hops[vertex]);
  }
  return points;
}

}  // namespace gamesweep::jobs::svg
