#include "solver/boards/symmetry.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace gamesweep::boards {
namespace {

using Axis = Symmetry::Axis;

std::vector<Axis> axes_of(const Shape& shape) {
  std::vector<Axis> axes(shape.size());
  std::size_t stride = 1;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    axes[axis] = {shape[axis], stride};
    stride *= static_cast<std::size_t>(shape[axis]);
  }
  return axes;
}

std::size_t cells_along(const std::vector<Axis>& axes) {
  std::size_t cells = 1;
  for (const Axis& axis : axes) cells *= static_cast<std::size_t>(axis.extent);
  return cells;
}

Axis reverse_of(Axis axis) { return {axis.extent, axis.stride, !axis.reversed}; }

// Longer axes first, and then by the coordinates of the marks.
bool axis_precedes(const Axis& one, const Axis& another, std::span<const Cell> marks) {
  if (one.extent != another.extent) return one.extent > another.extent;
  return std::ranges::lexicographical_compare(
      marks, marks, {}, [&](Cell mark) { return one.coordinate(mark); },
      [&](Cell mark) { return another.coordinate(mark); });
}

struct PlaneSymmetry {
  bool flips_rows = false;
  bool flips_cols = false;
  bool transposes = false;
};

// What the grid turns into, if that is a grid too.
std::optional<Grid> grid_image(const Lattice& lattice, PlaneSymmetry turn) {
  const bool swaps_diagonals = turn.flips_rows != turn.flips_cols;
  if (lattice.grid == Grid::hex && swaps_diagonals) return Grid::hex_acute;
  if (lattice.grid == Grid::hex_acute && swaps_diagonals) return Grid::hex;
  if (lattice.grid != Grid::honeycomb) return lattice.grid;
  // The upper end (r,c) of a vertical edge becomes (rows - 2 - r, c) or (r, cols - 1 - c).
  const int shift = (turn.flips_rows ? lattice.shape[0] : 0) + (turn.flips_cols ? lattice.shape[1] + 1 : 0);
  return turn.transposes || shift % 2 != 0 ? std::nullopt : std::optional(Grid::honeycomb);
}

Wrap wrap_image(Wrap wrap, PlaneSymmetry turn) {
  if (!turn.transposes || wrap == Wrap::none || wrap == Wrap::both) return wrap;
  return wrap == Wrap::rows ? Wrap::cols : Wrap::rows;
}

bool lattice_precedes(const Lattice& one, const Lattice& another) {
  if (one.shape != another.shape) return one.shape > another.shape;
  return std::tie(one.grid, one.holes, one.wrap) < std::tie(another.grid, another.holes, another.wrap);
}

// The reflections in one axis, and in both diagonals of each two axes that are equally long.
std::vector<Symmetry> reflections(const Shape& shape) {
  const std::vector<Axis> axes = axes_of(shape);
  std::vector<Symmetry> found;
  const auto add = [&](std::size_t one, std::size_t another, bool reverses) {
    std::vector<Axis> image = axes;
    std::swap(image[one], image[another]);
    image[one].reversed = image[another].reversed = reverses;
    found.emplace_back(std::move(image));
  };
  for (std::size_t one = 0; one < axes.size(); ++one) {
    add(one, one, true);
    for (std::size_t another = 0; another < one; ++another) {
      if (shape[one] != shape[another]) continue;
      add(one, another, false);
      add(one, another, true);
    }
  }
  return found;
}

bool keeps_cells(const Symmetry& symmetry, std::span<const Cell> cells) {
  return std::ranges::all_of(cells, [&](Cell cell) { return symmetry.image(cell) == cell; });
}

bool keeps_edges(const Symmetry& symmetry, const Board& board) {
  for (std::size_t number = 0; number < board.size(); ++number) {
    const std::vector<Cell>& expected = board.neighbours(symmetry.image(cell_at(number)));
    if (!std::ranges::is_permutation(symmetry.image(board.adjacent[number]), expected)) return false;
  }
  return true;
}

}  // namespace

Cell Symmetry::image(Cell cell) const {
  if (axes_.empty()) return cell;
  require_cell(cells_along(axes_), cell, "the original");
  std::size_t number = 0;
  for (const Axis& axis : axes_) number = number * axis.extent + axis.coordinate(cell);
  return cell_at(number);
}

std::vector<Cell> Symmetry::image(std::span<const Cell> cells) const {
  std::vector<Cell> images(cells.size());
  std::ranges::transform(cells, images.begin(), [&](Cell cell) { return image(cell); });
  return images;
}

Cell Symmetry::original(Cell image) const {
  if (axes_.empty()) return image;
  require_cell(cells_along(axes_), image, "the image");
  std::size_t rest = index(image);
  std::size_t number = 0;
  for (std::size_t place = axes_.size(); place-- > 0;) {
    const Axis& axis = axes_[place];
    const std::size_t value = (rest % axis.extent + axis.origin) % axis.extent;
    number += (axis.reversed ? axis.extent - 1 - value : value) * axis.stride;
    rest /= axis.extent;
  }
  return cell_at(number);
}

Symmetry Symmetry::turned_to(Cell cell, Wrap wrap) const {
  std::vector<Axis> axes = axes_;
  for (std::size_t place = 0; place < axes.size(); ++place) {
    Axis& axis = axes[place];
    if (wraps(wrap, place)) axis.origin = (axis.origin + axis.coordinate(cell)) % axis.extent;
  }
  return Symmetry(std::move(axes));
}

Standardiser::Standardiser(const Lattice& lattice) : shape_(lattice.shape), standard_(lattice) {
  require_cells(cell_count(shape_), lattice.holes, "a hole");
  if (!has_dimensions(lattice.grid, shape_.size()))
    throw std::invalid_argument("that grid has two dimensions");
  if (!lattice.exists()) throw std::invalid_argument("this board cannot wrap");
  if (lattice.holes.empty() && lattice.wrap == Wrap::none &&
      (lattice.grid == Grid::square || lattice.grid == Grid::king)) {
    std::ranges::sort(standard_.shape, std::greater{});
    return;
  }
  choices_.emplace_back(axes_of(shape_));
  for (unsigned bits = 1; bits < 8 && shape_.size() == 2; ++bits) {
    const PlaneSymmetry turn{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
    const std::optional<Grid> grid = grid_image(lattice, turn);
    if (!grid) continue;
    std::vector<Axis> axes = axes_of(shape_);
    axes[0].reversed = turn.flips_rows;
    axes[1].reversed = turn.flips_cols;
    if (turn.transposes) std::swap(axes[0], axes[1]);
    const Symmetry symmetry(axes);
    Lattice image{{axes[0].extent, axes[1].extent},
                  *grid,
                  symmetry.image(lattice.holes),
                  wrap_image(lattice.wrap, turn)};
    std::ranges::sort(image.holes);
    if (lattice_precedes(standard_, image)) continue;
    if (image != standard_) choices_.clear();
    standard_ = std::move(image);
    choices_.push_back(symmetry);
  }
}

Symmetry Standardiser::standardise(std::span<const Cell> marks) const {
  if (!shape_.empty()) require_cells(cell_count(shape_), marks, "a mark");
  if (!choices_.empty()) {
    const auto least = [&](const std::vector<Symmetry>& choices) {
      return *std::ranges::min_element(choices, [&](const Symmetry& one, const Symmetry& another) {
        return std::ranges::lexicographical_compare(
            marks, marks, {}, [&](Cell mark) { return one.image(mark); },
            [&](Cell mark) { return another.image(mark); });
      });
    };
    // A cylinder looks the same after any turn, unless holes or a honeycomb's pattern show it.
    if (standard_.wrap == Wrap::none || !standard_.holes.empty() || standard_.grid == Grid::honeycomb ||
        marks.empty())
      return least(choices_);
    std::vector<Symmetry> turned = choices_;
    for (Symmetry& choice : turned) choice = choice.turned_to(marks.front(), standard_.wrap);
    return least(turned);
  }
  // Each axis may be reversed or moved on its own, so this stays quick where there are d! 2^d symmetries.
  const auto precedes = [&](const Axis& one, const Axis& another) {
    return axis_precedes(one, another, marks);
  };
  std::vector<Axis> axes = axes_of(shape_);
  for (Axis& axis : axes) axis = std::min(axis, reverse_of(axis), precedes);
  std::ranges::sort(axes, precedes);
  return Symmetry(std::move(axes));
}

std::vector<Symmetry> mirrors_keeping(const Board& board, std::span<const Cell> marks) {
  std::vector<Symmetry> mirrors = reflections(board.shape);
  std::erase_if(mirrors, [&](const Symmetry& symmetry) {
    return !keeps_cells(symmetry, marks) || !keeps_edges(symmetry, board);
  });
  return mirrors;
}

std::vector<std::vector<Cell>> symmetries_keeping(const Board& board, std::span<const Cell> marks) {
  constexpr std::size_t most = 128;
  const std::vector<Symmetry> mirrors = mirrors_keeping(board, marks);
  if (mirrors.empty()) return {};
  std::vector<std::vector<Cell>> found(1);
  for (std::size_t cell = 0; cell < board.size(); ++cell) found[0].push_back(cell_at(cell));
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const Symmetry& mirror : mirrors) {
      std::vector<Cell> product = mirror.image(found[next]);
      if (found.size() < most && std::ranges::count(found, product) == 0) found.push_back(std::move(product));
    }
  }
  found.erase(found.begin());
  return found;
}

}  // namespace gamesweep::boards
