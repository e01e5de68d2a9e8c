#include "solver/boards/lattice.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <string>

namespace gamesweep::boards {
namespace {

// Every step that a cell of the grid may have. Axes of extent 1 are left out, so that a king's 3^d steps
// never outnumber the cells by much.
std::vector<Coordinates> grid_steps(const Shape& shape, Grid grid) {
  if (grid == Grid::knight) return {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}};
  const Coordinates rest(shape.size(), 0);
  std::vector<Coordinates> steps{rest};
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    const std::size_t bases = grid == Grid::king ? steps.size() : 1;
    for (std::size_t base = 0; base < bases; ++base) {
      for (const int sign : {-1, 1}) {
        Coordinates step = steps[base];
        step[axis] = sign;
        steps.push_back(std::move(step));
      }
    }
  }
  steps.erase(steps.begin());
  if (grid == Grid::hex) steps.insert(steps.end(), {{1, 1}, {-1, -1}});
  if (grid == Grid::hex_acute) steps.insert(steps.end(), {{1, -1}, {-1, 1}});
  return steps;
}

// On a torus, a diagonal goes on until it closes.
std::vector<Coordinates> queen_steps(const Shape& shape, Wrap wrap) {
  const int reach = wrap == Wrap::both ? std::lcm(shape[0], shape[1]) : std::max(shape[0], shape[1]);
  std::vector<Coordinates> steps;
  for (const Coordinates& way : grid_steps(shape, Grid::king)) {
    for (int length = 1; length < reach; ++length) steps.push_back({way[0] * length, way[1] * length});
  }
  return steps;
}

bool honeycomb_has(const Coordinates& from, const Coordinates& to) {
  return from[0] == to[0] || (std::min(from[0], to[0]) + from[1]) % 2 == 0;
}

bool seams_keep_parity(const Shape& shape, Wrap wrap) {
  return (!wraps(wrap, 0) || shape[0] % 2 == 0) && (!wraps(wrap, 1) || shape[1] % 2 == 0);
}

void cross_seams(const Shape& shape, Wrap wrap, Coordinates& point) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (wraps(wrap, axis)) point[axis] = (point[axis] % shape[axis] + shape[axis]) % shape[axis];
  }
}

}  // namespace

std::size_t cell_count(const Shape& shape) {
  std::size_t count = 1;
  for (const int extent : shape) {
    if (extent < 1) throw std::invalid_argument("each extent of a board is at least 1");
    if (__builtin_mul_overflow(count, extent, &count))
      throw std::invalid_argument("the board has too many cells");
  }
  return count;
}

bool contains(const Shape& shape, const Coordinates& point) {
  return std::ranges::equal(point, shape, [](int value, int extent) { return value >= 0 && value < extent; });
}

Cell cell_at(const Shape& shape, const Coordinates& point) {
  if (!contains(shape, point)) throw std::invalid_argument("the point is not on the board");
  std::size_t number = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    number = number * static_cast<std::size_t>(shape[axis]) + static_cast<std::size_t>(point[axis]);
  }
  return cell_at(number);
}

Coordinates coordinates(const Shape& shape, Cell cell) {
  if (!shape.empty()) require_cell(cell_count(shape), cell, "the point");
  Coordinates point(shape.size());
  std::size_t number = index(cell);
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    point[axis] = static_cast<int>(number % static_cast<std::size_t>(shape[axis]));
    number /= static_cast<std::size_t>(shape[axis]);
  }
  return point;
}

bool can_wrap(const Shape& shape, Grid grid, Wrap wrap) {
  return wrap == Wrap::none ||
         (shape.size() == 2 && (grid != Grid::honeycomb || seams_keep_parity(shape, wrap)));
}

bool is_chequered(const Shape& shape, Grid grid, Wrap wrap) {
  return (grid == Grid::square || grid == Grid::honeycomb || grid == Grid::knight) &&
         can_wrap(shape, grid, wrap) && seams_keep_parity(shape, wrap);
}

Board make_lattice(const Shape& shape, Grid grid, std::span<const Cell> holes, Wrap wrap) {
  if (!can_wrap(shape, grid, wrap)) throw std::invalid_argument("this board cannot wrap");
  if (!has_dimensions(grid, shape.size())) {
    throw std::invalid_argument("the " + std::string(name(grid)) + " grid has two dimensions");
  }
  const std::size_t cells = cell_count(shape);
  if (cells > std::numeric_limits<std::uint32_t>::max())
    throw std::invalid_argument("the board has too many cells");
  require_cells(cells, holes, "a hole");
  Board board{.adjacent = std::vector<std::vector<Cell>>(cells), .shape = shape};
  std::vector<bool> is_hole(board.size());
  for (const Cell hole : holes) is_hole[index(hole)] = true;

  const std::vector<Coordinates> steps =
      grid == Grid::queen ? queen_steps(shape, wrap) : grid_steps(shape, grid);
  Coordinates to(shape.size());
  for (std::size_t number = 0; number < board.size(); ++number) {
    if (is_hole[number]) continue;
    const Coordinates from = coordinates(shape, cell_at(number));
    std::vector<Cell>& neighbours = board.adjacent[number];
    neighbours.reserve(steps.size());
    for (const Coordinates& step : steps) {
      std::ranges::transform(from, step, to.begin(), std::plus{});
      if (grid == Grid::honeycomb && !honeycomb_has(from, to)) continue;
      cross_seams(shape, wrap, to);
      if (!contains(shape, to) || to == from) continue;
      if (const Cell cell = cell_at(shape, to); !is_hole[index(cell)]) neighbours.push_back(cell);
    }
    // Round a narrow cylinder, two steps may lead to one cell.
    std::ranges::sort(neighbours);
    neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
  }
  return board;
}

}  // namespace gamesweep::boards
