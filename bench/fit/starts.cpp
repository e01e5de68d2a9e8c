#include "bench/fit/starts.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "solver/zigzag/boards.hpp"

namespace gamesweep::bench {

using namespace zigzag;

namespace {

int between(int least, int most, std::mt19937_64& random) {
  return std::uniform_int_distribution(least, most)(random);
}

bool is_far_from_goals(const Rules& rules, Cell cell) {
  const std::vector<int> distances = distances_from(rules.board, cell);
  return std::ranges::all_of(rules.goals, [&](Cell goal) { return distances[index(goal)] > 2; });
}

bool is_timed(int shorter, int longer) {
  static const std::vector<Shape> timed{{8, 26},  {9, 21},  {9, 22},  {10, 14}, {10, 17}, {11, 13},
                                        {11, 15}, {12, 12}, {12, 13}, {13, 13}, {13, 14}};
  return std::ranges::count(timed, Shape{shorter, longer}) > 0;
}

// Half of the starts lean to the centre.
Start random_start(const Shape& shape, Grid grid, std::mt19937_64& random) {
  Rules rules = diagonal_rules(shape, grid);
  while (true) {
    const bool leans = random() % 2 == 0;
    Coordinates point;
    for (const int extent : shape) {
      const int value = between(0, extent - 1, random);
      point.push_back(leans ? (value + extent / 2) / 2 : value);
    }
    const Cell cell = cell_at(shape, point);
    if (is_far_from_goals(rules, cell)) return {std::move(rules), cell};
  }
}

}  // namespace

// Boards of about equal difficulty: the narrower, the more cells.
Start start_on_plane(std::mt19937_64& random) {
  constexpr std::array longest{44, 29, 23, 19, 16, 14, 12};
  const int width = between(0, 8, random) == 0 ? 6 : between(7, 12, random);
  const int most = longest[static_cast<std::size_t>(width - 6)];
  Shape shape{width, between(std::max(width, most * 4 / 5), most, random)};
  if (is_timed(shape[0], shape[1])) return start_on_plane(random);
  if (random() % 2 == 0) std::swap(shape[0], shape[1]);
  return random_start(shape, Grid::square, random);
}

Start start_on_graph(std::mt19937_64& random) {
  if (random() % 8 == 0) return random_start({between(10, 11, random), 11}, Grid::honeycomb, random);
  static const std::vector<Shape> shapes{{3, 3, 5},    {3, 3, 6},    {3, 3, 7},   {3, 4, 4},
                                         {3, 4, 5},    {4, 4, 4},    {2, 5, 7},   {3, 5, 5},
                                         {2, 2, 3, 4}, {2, 3, 3, 3}, {2, 2, 3, 5}};
  return random_start(shapes[random() % shapes.size()], Grid::square, random);
}

// Half lie near the goals' diagonal, where the most tasks are lost. One in ten has its goals anywhere.
Start start_as_island(std::mt19937_64& random) {
  while (true) {
    const int width = between(7, random() % 4 == 0 ? 17 : 14, random);
    const Shape shape{width + between(0, width > 14 ? 2 : 7, random), width};
    Coordinates point{between(1, shape[0] - 2, random), between(1, width - 2, random)};
    if (random() % 2 == 0) {
      const int steps = between(2, 5, random);
      point = {steps, std::clamp(steps + (random() % 3 == 0 ? 2 * between(-1, 1, random) : 0), 1, width - 2)};
      if (random() % 2 == 0) point = {shape[0] - 1 - point[0], width - 1 - point[1]};
    }
    Start start{diagonal_rules(shape), cell_at(shape, point)};
    if (random() % 10 == 0) {
      for (Cell& goal : start.rules.goals) goal = cell_at(random() % start.rules.board.size());
    }
    if (!is_timed(width, shape[0]) && start.rules.goals[0] != start.rules.goals[1] &&
        is_far_from_goals(start.rules, start.cell))
      return start;
  }
}

}  // namespace gamesweep::bench
