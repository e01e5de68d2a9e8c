#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "solver/boards/lattice.hpp"

// Mirror images of lattices, and of the cells that a game marks on them.
namespace gamesweep::boards {

// Reorders and reverses the axes of a shape, and turns those that wrap. The default one changes nothing, on
// any board.
class Symmetry {
 public:
  struct Axis {
    int extent = 1;
    std::size_t stride = 1;  // In the original shape.
    bool reversed = false;
    int origin = 0;  // The coordinate, after any reversal, that becomes 0.

    [[nodiscard]] int coordinate(Cell cell) const {
      const int value = static_cast<int>(index(cell) / stride) % extent;
      const int turned = (reversed ? extent - 1 - value : value) - origin;
      return turned < 0 ? turned + extent : turned;
    }
  };

  Symmetry() = default;
  explicit Symmetry(std::vector<Axis> axes) : axes_(std::move(axes)) {}

  [[nodiscard]] Cell image(Cell cell) const;
  [[nodiscard]] std::vector<Cell> image(std::span<const Cell> cells) const;
  [[nodiscard]] Cell original(Cell image) const;
  // Followed by the turn, along the axes of the image that wrap, that takes `cell` to coordinate 0.
  [[nodiscard]] Symmetry turned_to(Cell cell, Wrap wrap) const;

 private:
  std::vector<Axis> axes_;  // In the order of the image.
};

// Picks one of the mirror images of a position, the same one whichever of them it is given.
class Standardiser {
 public:
  explicit Standardiser(const Lattice& lattice);

  // Its longest axis comes first, where the grid allows that.
  [[nodiscard]] const Lattice& standard() const { return standard_; }

  // Maps the lattice onto `standard`. Where the first marks go does not depend on the later ones, so
  // positions that begin with the same marks get the same image of them.
  [[nodiscard]] Symmetry standardise(std::span<const Cell> marks) const;

 private:
  Shape shape_;
  Lattice standard_;
  std::vector<Symmetry> choices_;  // All that lead to `standard_`; empty if the axes can simply be sorted.
};

// The reflections that keep the board and each of the marks. Each is its own inverse.
std::vector<Symmetry> mirrors_keeping(const Board& board, std::span<const Cell> marks);

// The products of those reflections, each as the image of every cell. The identity is left out, and so are
// all beyond the first 127.
std::vector<std::vector<Cell>> symmetries_keeping(const Board& board, std::span<const Cell> marks);

}  // namespace gamesweep::boards
