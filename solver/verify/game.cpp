#include "solver/verify/game.hpp"

#include <set>

namespace gamesweep::verify {
namespace {

// `from_even` tells whether the step leaves a cell whose row and column add up to an even number.
bool is_step(Grid grid, int down, int right, bool from_even) {
  const int length_squared = down * down + right * right;
  if (grid == Grid::knight) return length_squared == 5;
  if (length_squared == 2) return grid == Grid::king || grid == (down == right ? Grid::hex : Grid::hex_acute);
  return length_squared == 1 && (grid != Grid::honeycomb || down == 0 || (down == 1) == from_even);
}

}  // namespace

Game::Game(Reader& reader, std::size_t& memory) : memory_(memory) {
  const std::uint32_t kind = reader.below(std::size_t{4} * grid_codes);
  claim_.grid = static_cast<Grid>(Reader::checked(kind % grid_codes, 7));
  claim_.wrap = kind / grid_codes;
  require(claim_.grid != Grid::graph || claim_.wrap == 0, "a graph does not wrap");
  claim_.grid == Grid::graph ? read_graph(reader) : read_lattice(reader);
  for (Cells& list : neighbours_) std::ranges::sort(list);
  read_position(reader);
}

void Game::spend(std::size_t bytes) {
  if (bytes > memory_) throw TooLittleMemory("its board");
  memory_ -= bytes;
}

void Game::connect(Cell from, Cell to) {
  spend(2 * sizeof(Cell));
  neighbours_[from].push_back(to);
}

void Game::read_lattice(Reader& reader) {
  claim_.shape.resize(reader.below(65));
  const bool any_dimension = claim_.wrap == 0 && (claim_.grid == Grid::square || claim_.grid == Grid::king);
  require(any_dimension || claim_.shape.size() == 2, "this grid has two dimensions");
  std::size_t cells = 1;
  for (std::uint32_t& extent : claim_.shape) {
    extent = reader.below(max_cells + 1);
    cells *= extent;
    require(cells > 0 && cells <= max_cells, "the board is empty or too large");
  }
  for (std::size_t axis = 0; claim_.grid == Grid::honeycomb && axis < 2; ++axis) {
    require((claim_.wrap & (axis == 0 ? wraps_rows : wraps_cols)) == 0 || claim_.shape[axis] % 2 == 0,
            "a honeycomb wraps only round an even number of cells");
  }
  spend(cells * 64);
  neighbours_.resize(cells);
  claim_.holes = reader.cells(reader.number(), cells);
  std::vector<bool> is_hole(cells);
  for (const Cell hole : claim_.holes) is_hole[hole] = true;
  std::size_t steps = 0;
  for (Cell cell = 0; cell < cells; ++cell) {
    if (is_hole[cell]) continue;
    for (const Cell next : lattice_neighbours(cell)) {
      require(++steps <= 32 * max_cells, "the lattice has too many edges");
      if (!is_hole[next]) connect(cell, next);
    }
  }
}

Cells Game::lattice_neighbours(Cell cell) const {
  if (claim_.shape.size() == 2) return plane_neighbours(cell);
  // A king's step along one axis may follow its steps along the others.
  Cells found{cell};
  Cell stride = 1;
  for (std::size_t axis = claim_.shape.size(); axis-- > 0; stride *= claim_.shape[axis]) {
    const Cell place = cell / stride % claim_.shape[axis];
    for (std::size_t origin = claim_.grid == Grid::king ? found.size() : 1; origin-- > 0;) {
      if (place > 0) found.push_back(found[origin] - stride);
      if (place + 1 < claim_.shape[axis]) found.push_back(found[origin] + stride);
    }
  }
  found.erase(found.begin());
  return found;
}

Cells Game::plane_neighbours(Cell cell) const {
  const auto rows = static_cast<int>(claim_.shape[0]);
  const auto cols = static_cast<int>(claim_.shape[1]);
  const int row = static_cast<int>(cell) / cols;
  const int col = static_cast<int>(cell) % cols;
  Cells found;
  for (int down = -2; down <= 2; ++down) {
    for (int right = -2; right <= 2; ++right) {
      if (!is_step(claim_.grid, down, right, (row + col) % 2 == 0)) continue;
      const int to_row = (claim_.wrap & wraps_rows) != 0 ? (row + down + 2 * rows) % rows : row + down;
      const int to_col = (claim_.wrap & wraps_cols) != 0 ? (col + right + 2 * cols) % cols : col + right;
      if (to_row < 0 || to_row >= rows || to_col < 0 || to_col >= cols) continue;
      const auto next = static_cast<Cell>(to_row * cols + to_col);
      if (next != cell && std::ranges::count(found, next) == 0) found.push_back(next);
    }
  }
  return found;
}

void Game::read_graph(Reader& reader) {
  const std::size_t cells = reader.below(max_cells + 1);
  spend(cells * 192);
  neighbours_.resize(cells);
  claim_.names.resize(cells);
  std::set<std::string_view> names;
  for (std::string& name : claim_.names) {
    for (std::uint64_t length = reader.number(); length > 0; --length) {
      spend(2);
      name += static_cast<char>(reader.below(256));
    }
    require(names.insert(name).second, "two cells have the same name");
  }
  for (std::uint64_t count = reader.number(); count > 0; --count) {
    const std::array<Cell, 2> edge{reader.below(cells), reader.below(cells)};
    require(edge[0] < edge[1] && (claim_.edges.empty() || claim_.edges.back() < edge),
            "the edges are not in order");
    spend(3 * sizeof(edge));
    claim_.edges.push_back(edge);
    connect(edge[0], edge[1]);
    connect(edge[1], edge[0]);
  }
}

void Game::read_position(Reader& reader) {
  claim_.stuck = static_cast<Stuck>(reader.below(4));
  claim_.goals = {reader.below(size()), reader.below(size())};
  claim_.path = reader.cells(reader.number(), size());
  claim_.outcome = static_cast<Outcome>(reader.below(3));
  require(!claim_.path.empty(), "there is no start");

  std::set<Cell> taken(claim_.holes.begin(), claim_.holes.end());
  for (const Cell goal : claim_.goals)
    require(taken.insert(goal).second, "a goal is on a hole or on the other goal");
  for (std::size_t place = 0; place < claim_.path.size(); ++place) {
    const Cell cell = claim_.path[place];
    require(taken.insert(cell).second && (place == 0 || adjacent(claim_.path[place - 1], cell)),
            "the path is not legal");
  }
  // If the token can still reach a goal, so could each cell before it.
  require(claim_.stuck != Stuck::keep_reachable || claim_.path.size() == 1 || has_move(),
          "the path leaves no goal reachable");
}

bool Game::has_move() const {
  std::vector<bool> seen(size());
  for (const Cell cell : claim_.path) seen[cell] = true;
  for (Cells open{claim_.path.back()}; !open.empty();) {
    const Cell cell = open.back();
    open.pop_back();
    for (const Cell next : neighbours(cell)) {
      if (seen[next]) continue;
      if (claim_.stuck != Stuck::keep_reachable || is_goal(next)) return true;
      seen[next] = true;
      open.push_back(next);
    }
  }
  return false;
}

std::optional<Outcome> Game::outcome_if_over() const {
  if (has_move()) return std::nullopt;
  if (claim_.stuck == Stuck::loses) return Outcome::second;
  return claim_.stuck == Stuck::wins ? Outcome::first : Outcome::draw;
}

}  // namespace gamesweep::verify
