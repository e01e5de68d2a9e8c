#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/verify/verify.hpp"

// Certificates about boards of one height and every length. docs/reference/strips.md has the format and the
// argument.
namespace gamesweep::verify::strips {

inline constexpr std::string_view magic = "gamesweep proof of a strip\n";

struct Point {
  std::int64_t row = 0;
  std::int64_t col = 0;

  bool operator==(const Point&) const = default;
};

// Each number below `from` is a class of its own, and the others go by their remainder.
struct Classes {
  std::int64_t from = 0;
  std::int64_t period = 1;

  [[nodiscard]] std::int64_t count() const { return from + period; }
  [[nodiscard]] std::int64_t least_like(std::int64_t number) const {
    return number < from ? number : from + (number - from) % period;
  }
};

struct Theorem {
  std::int64_t rows = 0;
  Grid grid = Grid::square;
  bool upright = false;  // Rows and columns are exchanged.
  Stuck stuck = Stuck::draw;
  std::array<Point, 2> goals;  // Of A and of B. Column 1 stands for the last.
  Classes before;              // Of the numbers of columns before the start,
  Classes after;               // and after it.
  // By the class before, the class after, and last the row. Empty where the start is a goal.
  std::vector<std::optional<Outcome>> outcomes;
  // One game that the certificate was written for, unless its length is 0.
  std::int64_t example_cols = 0;
  Point example_start;

  [[nodiscard]] Point goal(std::size_t player, std::int64_t cols) const {
    return {goals.at(player).row, goals.at(player).col * (cols - 1)};
  }
  [[nodiscard]] bool is_game(std::int64_t cols, Point start) const {
    return start.row >= 0 && start.row < rows && start.col >= 0 && start.col < cols &&
           start != goal(0, cols) && start != goal(1, cols) && goal(0, cols) != goal(1, cols);
  }
  // The start lies on the board.
  [[nodiscard]] std::optional<Outcome> outcome(std::int64_t cols, Point start) const {
    const std::int64_t column =
        before.least_like(start.col) * after.count() + after.least_like(cols - 1 - start.col);
    return outcomes.at(static_cast<std::size_t>(column * rows + start.row));
  }
  [[nodiscard]] bool are_neighbours(Point one, Point another) const;
};

// Uses about `memory` bytes at most. Throws Rejected.
Theorem check_theorem(std::string_view bytes, std::size_t memory);

// The same, but it may throw Stopped. A check is a fixed list of tests, none of which needs another.
// `tests_passed` counts them, and so many are skipped: it must be 0, or come from a certificate that is the
// same `without_example`. Saved counts depend on the order of the list.
Theorem check_theorem(std::string_view bytes, const Means& means, std::uint64_t& tests_passed);

// All that the tests depend on. Throws Rejected.
std::string without_example(std::string_view bytes);

}  // namespace gamesweep::verify::strips
