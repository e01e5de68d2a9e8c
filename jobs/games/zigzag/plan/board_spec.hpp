#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::jobs {

// The most cells of any Zigzag board. Most rules allow only `zigzag::max_searched_cells`.
inline constexpr std::size_t max_board_cells = std::size_t{1} << 20;

// How the cells of a lattice are printed: `2,4` or, in two dimensions, `e3`. Both are always read.
enum class Notation : std::uint8_t { numbers, chess };

// A Zigzag board as users name it: a lattice whose cells are written `3,4`, or a graph with named vertices.
class BoardSpec {
 public:
  explicit BoardSpec(zigzag::Lattice lattice, Notation notation = Notation::numbers);
  // The edges join places in `names`. The vertices are numbered anew, so that the order makes no difference.
  BoardSpec(const std::vector<std::string>& names, std::vector<zigzag::Edge> edges, std::string file = {});

  // From the columns of these names. Nothing if they are malformed, or `board` is a digest.
  static std::optional<BoardSpec> from_columns(std::string_view shape, std::string_view grid,
                                               std::string_view board, std::string_view wrap = {},
                                               Notation notation = Notation::numbers,
                                               std::string_view board_file = {});

  [[nodiscard]] bool is_graph() const { return lattice_.shape.empty(); }
  [[nodiscard]] bool is_chess() const { return notation_ == Notation::chess; }
  [[nodiscard]] const zigzag::Lattice& lattice() const { return lattice_; }
  [[nodiscard]] std::size_t size() const;  // Holes included.
  [[nodiscard]] bool is_hole(zigzag::Cell cell) const;
  [[nodiscard]] zigzag::Board board() const;

  // `3x3x5`; empty for a graph.
  [[nodiscard]] const std::string& shape_text() const { return shape_text_; }
  [[nodiscard]] std::string_view grid_text() const { return is_graph() ? "graph" : name(lattice_.grid); }
  // Empty if no sides are joined.
  [[nodiscard]] std::string_view wrap_text() const {
    return lattice_.wrap == zigzag::Wrap::none ? "" : name(lattice_.wrap);
  }
  // The name of the file that a graph came from, which is no part of its identity.
  [[nodiscard]] const std::string& file() const { return file_; }
  // Empty for a full lattice, `..#/...` for one with holes, and `a b; b c` for a graph. Every row repeats
  // this text, so for a very large board it is only `N cells, digest D`.
  [[nodiscard]] const std::string& board_text() const { return board_text_; }

  [[nodiscard]] std::string cell_text(zigzag::Cell cell) const;
  // As `cell_text`, but a name that could be taken for several is in double quotes.
  [[nodiscard]] std::string word(zigzag::Cell cell) const;
  // Words, with spaces between them.
  [[nodiscard]] std::string line_text(std::span<const zigzag::Cell> cells) const;

  // Nothing for a hole, or what is not on the board.
  [[nodiscard]] std::optional<zigzag::Cell> parse_cell(std::string_view text) const;
  [[nodiscard]] std::optional<std::vector<zigzag::Cell>> parse_line(std::string_view text) const;

 private:
  void set_board_text(std::string text);

  zigzag::Lattice lattice_;
  Notation notation_ = Notation::numbers;
  std::string file_;
  std::vector<std::string> names_;  // Shorter ones first, so that 9 comes before 10.
  std::vector<zigzag::Edge> edges_;
  std::string shape_text_;
  std::string board_text_;
};

// The numbers of `3x3x5` or `3,4`. Empty if the text is anything else.
std::vector<int> split_numbers(std::string_view text, char separator);

// The point `3,4` or `e4`. Empty if the text is anything else.
zigzag::Coordinates parse_point(std::string_view text);
// That of a lattice's cell as a table has it.
Notation notation_of(std::string_view cell);

// The words of a line, without their quotes. A semicolon outside quotes is a word of its own.
std::vector<std::string> split_words(std::string_view line);

// 32 hex digits.
std::string text_digest(std::string_view text);

}  // namespace gamesweep::jobs
