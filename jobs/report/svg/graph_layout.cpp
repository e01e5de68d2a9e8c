#include <algorithm>
#include <cmath>
#include <random>

#include "jobs/report/svg/board_layout.hpp"

// Pairs of vertices, in random order and ever more gently, move until they are as far apart in the picture as
// in the graph.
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

struct Spring {
  std::size_t from;
  std::size_t to;
  double length;
};

// Long springs are weak.
void relax(const Spring& spring, double vigour, std::vector<Point>& points) {
  Point& from = points[spring.from];
  Point& to = points[spring.to];
  const Point span{to.x - from.x, to.y - from.y};
  const double distance = std::max(std::sqrt(span.x * span.x + span.y * span.y), 1e-6);
  const double share =
      std::min(1.0, vigour / (spring.length * spring.length)) * (distance - spring.length) / distance / 2;
  from = {from.x + share * span.x, from.y + share * span.y};
  to = {to.x - share * span.x, to.y - share * span.y};
}

// Turns the picture so that the longest spring lies level.
void level(const Spring& longest, std::vector<Point>& points) {
  const double angle = std::atan2(points[longest.to].y - points[longest.from].y,
                                  points[longest.to].x - points[longest.from].x);
  for (Point& point : points) {
    point = {point.x * std::cos(angle) + point.y * std::sin(angle),
             point.y * std::cos(angle) - point.x * std::sin(angle)};
  }
}

}  // namespace

std::vector<Point> place_vertices(std::size_t count,
                                  const std::vector<std::pair<std::size_t, std::size_t>>& edges) {
  std::vector<std::vector<std::size_t>> adjacent(count);
  for (const auto& [from, to] : edges) {
    adjacent[from].push_back(to);
    adjacent[to].push_back(from);
  }
  std::vector<Spring> springs;
  std::vector<Point> points;
  for (std::size_t to = 0; to < count; ++to) {
    const Distances hops = hops_from(to, adjacent);
    for (std::size_t from = 0; from < to; ++from) springs.push_back({from, to, hops[from]});
    points.push_back({std::cos(static_cast<double>(to)), std::sin(static_cast<double>(to))});
  }
  if (springs.empty()) return points;
  const Spring longest = std::ranges::max(springs, {}, &Spring::length);
  std::mt19937 random(1);
  constexpr double rounds = 60;
  for (int round = 0; round < rounds; ++round) {
    std::ranges::shuffle(springs, random);
    const double vigour =
        std::pow(longest.length * longest.length, 1 - round / rounds) * std::pow(0.03, round / rounds);
    for (const Spring& spring : springs) relax(spring, vigour, points);
  }
  level(longest, points);
  return points;
}

}  // namespace gamesweep::jobs::svg
