#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "jobs/report/picture/board_layout.hpp"

// Pairs of vertices, in random order and ever more gently, move until they are as far apart in the picture as
// in the graph. Then each vertex that lies on another's edge steps aside.
namespace gamesweep::jobs::picture {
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

// An edge is about one unit long.
std::vector<Point> spring_layout(const std::vector<std::vector<std::size_t>>& adjacent) {
  const std::size_t count = adjacent.size();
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

bool passes_near(Point from, Point to, Point point, double distance) {
  const Point span{to.x - from.x, to.y - from.y};
  const Point offset{point.x - from.x, point.y - from.y};
  const double share = std::clamp(
      (offset.x * span.x + offset.y * span.y) / std::max(span.x * span.x + span.y * span.y, 1e-9), 0.0, 1.0);
  const Point gap{offset.x - share * span.x, offset.y - share * span.y};
  return gap.x * gap.x + gap.y * gap.y < distance * distance;
}

class Untangler {
 public:
  Untangler(const std::vector<std::vector<std::size_t>>& adjacent, std::vector<Point>& points, double radius)
      : adjacent_(adjacent), points_(points), radius_(radius) {}

  // Whether every vertex ends clear of the others and of their edges. The picture grows while some are not.
  bool untangle() {
    constexpr int rounds = 16;
    for (int round = 0; round < rounds; ++round) {
      bool clear = true;
      for (std::size_t vertex = 0; vertex < points_.size(); ++vertex) {
        if (tests_ > most_tests) return false;
        clear = step_aside(vertex) && clear;
      }
      if (clear) return true;
      for (Point& point : points_) point = {point.x * 1.12, point.y * 1.12};
    }
    return false;
  }

 private:
  static constexpr std::size_t most_tests = 30'000'000;

  // What the vertex touches, and what its edges pass through.
  std::size_t collisions(std::size_t vertex) {
    const Point here = points_[vertex];
    const double clearance = radius_ + 5;
    std::size_t count = 0;
    for (std::size_t other = 0; other < points_.size(); ++other) {
      if (other == vertex) continue;
      const Point there = points_[other];
      if (passes_near(there, there, here, 3 * radius_)) ++count;
      for (const std::size_t end : adjacent_[other]) {
        if (end > other && end != vertex && passes_near(there, points_[end], here, clearance)) ++count;
      }
      for (const std::size_t end : adjacent_[vertex]) {
        if (end != other && passes_near(here, points_[end], there, clearance)) ++count;
      }
      tests_ += 1 + adjacent_[other].size() / 2 + adjacent_[vertex].size();
    }
    return count;
  }

  // Moves to the nearest of the best places around. Whether it is clear there.
  bool step_aside(std::size_t vertex) {
    const Point home = points_[vertex];
    Point best = home;
    std::size_t fewest = collisions(vertex);
    constexpr int directions = 12;
    for (int trial = 0; trial < 5 * directions && fewest > 0; ++trial) {
      const int circle = 1 + trial / directions;
      const double distance = 0.7 * radius_ * circle;
      const double angle = 2 * std::numbers::pi * (trial + 0.4 * circle) / directions;
      points_[vertex] = {home.x + distance * std::cos(angle), home.y + distance * std::sin(angle)};
      if (const std::size_t count = collisions(vertex); count < fewest) {
        fewest = count;
        best = points_[vertex];
      }
    }
    points_[vertex] = best;
    return fewest == 0;
  }

  const std::vector<std::vector<std::size_t>>& adjacent_;
  std::vector<Point>& points_;
  double radius_;
  std::size_t tests_ = 0;
};

// In reading order, with room for names.
std::vector<Point> rows_of_vertices(std::size_t count) {
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
  std::vector<Point> points;
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    const std::size_t row = vertex / side;
    points.push_back({static_cast<double>(vertex % side) * 70, static_cast<double>(row) * 56});
  }
  return points;
}

}  // namespace

GraphPlacement place_vertices(std::size_t count,
                              const std::vector<std::pair<std::size_t, std::size_t>>& edges, double radius) {
  std::vector<std::vector<std::size_t>> adjacent(count);
  for (const auto& [from, to] : edges) {
    adjacent[from].push_back(to);
    adjacent[to].push_back(from);
  }
  std::vector<Point> points = spring_layout(adjacent);
  for (Point& point : points) point = {point.x * 80, point.y * 80};
  if (Untangler(adjacent, points, radius).untangle()) return {std::move(points)};
  return {rows_of_vertices(count), false};
}

}  // namespace gamesweep::jobs::picture
