#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/setting.hpp"
#include "solver/boards/lattice.hpp"

namespace gamesweep::jobs {

// The most cells, holes included, of a board that is built as a graph.
inline constexpr std::size_t max_board_cells = std::size_t{1} << 20;
// The longest side of a board that is only named.
inline constexpr std::int64_t max_board_side = 1'000'000'000'000'000'000;
// The columns of the board that stands for every length. No number in a config names the last of them.
inline constexpr std::int64_t endless_cols = max_board_side + 2;

using Extents = std::vector<std::int64_t>;

// A cell's number on a board of any length. On one that can be built, it is that of the `Cell`.
enum class Site : std::uint64_t {};

constexpr Site site_of(boards::Cell cell) { return Site{index(cell)}; }
constexpr boards::Cell cell_of(Site site) { return boards::cell_at(static_cast<std::size_t>(site)); }

// How the cells of a lattice are printed: `2,4` or, in two dimensions, `e3`. Both are always read.
enum class Notation : std::uint8_t { numbers, chess };

// The queen's grid is for the games that ask for it. The others, and their stored tables, know nothing of it.
enum class Grids : std::uint8_t { without_queen, with_queen };
std::vector<std::string> grid_choices(Grids grids);

// A board as users name it: a lattice whose cells are written `3,4`, or a graph with named vertices.
class BoardSpec {
 public:
  // `marks`, if there are any, has a letter for each cell, which `board_text` shows in place of its dot.
  explicit BoardSpec(boards::Lattice lattice, Notation notation = Notation::numbers,
                     std::string_view marks = {});
  // A lattice of any size, without holes.
  BoardSpec(Extents extents, boards::Grid grid, boards::Wrap wrap, Notation notation);
  // The edges join places in `names`. The vertices are numbered anew, so that the order makes no difference.
  BoardSpec(const std::vector<std::string>& names, std::vector<boards::Edge> edges, std::string file = {});

  [[nodiscard]] bool is_graph() const { return extents_.empty(); }
  [[nodiscard]] bool is_endless() const { return extents_.size() == 2 && extents_[1] == endless_cols; }
  [[nodiscard]] Notation notation() const { return notation_; }
  [[nodiscard]] bool is_chess() const { return notation_ == Notation::chess; }
  [[nodiscard]] const Extents& extents() const { return extents_; }
  [[nodiscard]] boards::Grid grid() const { return grid_; }
  [[nodiscard]] boards::Wrap wrap() const { return wrap_; }
  [[nodiscard]] const std::vector<boards::Cell>& holes() const { return drawing().holes; }
  // False for a grid that has no such dimensions, or cannot wrap so.
  [[nodiscard]] bool exists() const { return least_alike().exists(); }
  [[nodiscard]] bool is_bipartite() const;
  // Holes included. The largest number of the type stands for any more, and such a board has no sites.
  [[nodiscard]] std::size_t size() const { return size_; }

  // These two need at most `max_board_cells`.
  [[nodiscard]] boards::Lattice lattice() const;
  [[nodiscard]] boards::Board board() const;

  // `3x3x5`, or `3xn` for every length; empty for a graph.
  [[nodiscard]] std::string shape_text() const;
  [[nodiscard]] std::string_view grid_text() const { return is_graph() ? "graph" : name(grid_); }
  // Empty if no sides are joined.
  [[nodiscard]] std::string_view wrap_text() const { return wrap_ == boards::Wrap::none ? "" : name(wrap_); }
  // The name of the file that a graph came from, which is no part of its identity.
  [[nodiscard]] const std::string& file() const { return drawing().file; }
  // Empty for a full lattice, `..#/...` for one with holes, and `a b; b c` for a graph. Every row repeats
  // this text, so for a very large board it is only `N cells, digest D`.
  [[nodiscard]] const std::string& board_text() const { return drawing().text; }
  // Equal only for boards whose rows would have the same keys.
  [[nodiscard]] std::string identity() const;
  // For a message: `the 3x4 board`.
  [[nodiscard]] std::string phrase() const;

  [[nodiscard]] bool is_hole(Site site) const;
  [[nodiscard]] std::int64_t coordinate(Site site, std::size_t axis) const;
  [[nodiscard]] Coordinates point_of(Site site) const;
  // Nothing for a hole, or what is not on the lattice.
  [[nodiscard]] std::optional<Site> site_at(const Coordinates& point) const;

  // The point need not be on the lattice. On an endless board, the last column is `last`.
  [[nodiscard]] std::string point_text(const Coordinates& point) const;
  [[nodiscard]] std::string cell_text(Site site) const;
  [[nodiscard]] std::string cell_text(boards::Cell cell) const { return cell_text(site_of(cell)); }
  // As `cell_text`, but a name that could be taken for several is in double quotes.
  [[nodiscard]] std::string word(boards::Cell cell) const;
  // Words, with spaces between them.
  [[nodiscard]] std::string line_text(std::span<const boards::Cell> cells) const;

  // Nothing for a hole, or what is not on the board.
  [[nodiscard]] std::optional<boards::Cell> parse_cell(std::string_view text) const;
  [[nodiscard]] std::optional<std::vector<boards::Cell>> parse_line(std::string_view text) const;

 private:
  // What a full lattice lacks. It is kept apart, since a sweep may have a million of those.
  struct Drawing {
    std::vector<boards::Cell> holes;
    std::string file;
    std::vector<std::string> names;  // Shorter ones first, so that 9 comes before 10.
    std::vector<boards::Edge> edges;
    std::string text;
  };

  [[nodiscard]] const Drawing& drawing() const;
  [[nodiscard]] std::string text_or_digest(std::string text) const;
  // The least full lattice whose sides have the same parities.
  [[nodiscard]] boards::Lattice least_alike() const;

  Extents extents_;
  std::size_t size_ = 1;
  std::shared_ptr<const Drawing> drawing_;
  boards::Grid grid_ = boards::Grid::square;
  boards::Wrap wrap_ = boards::Wrap::none;
  Notation notation_ = Notation::numbers;
};

// A mark for each cell, with a `/` between the rows.
std::string slashed_rows(std::string_view marks, std::size_t width);

// The numbers of `3x3x5` or `3,4`. Empty if the text is anything else.
std::vector<int> split_numbers(std::string_view text, char separator);

// As `parse_cell_text`, on a board that can be built.
boards::Coordinates parse_point(std::string_view text);
// That of a lattice's cell as a table has it.
Notation notation_of(std::string_view cell);

// The words of a line, without their quotes. A semicolon outside quotes is a word of its own.
std::vector<std::string> split_words(std::string_view line);

// 32 hex digits.
std::string text_digest(std::string_view text);

}  // namespace gamesweep::jobs
