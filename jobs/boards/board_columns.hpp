#pragma once

#include <bitset>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/boards/board_spec.hpp"
#include "jobs/game/parameters.hpp"

namespace gamesweep::jobs {

// The key columns that name the boards of a sweep. `layers`, `wrap` and `board` are there if some board needs
// them, and an endless board has neither `shape` nor `cols`.
class BoardColumns {
 public:
  explicit BoardColumns(Grids grids) : grids_(grids) {}
  BoardColumns() = default;

  static std::vector<Column> all(Grids grids = Grids::without_queen);

  // Call it for each board, before the rest.
  void include(const BoardSpec& board);

  [[nodiscard]] std::vector<Column> columns() const;
  void append_key(const BoardSpec& board, Row& row) const;
  [[nodiscard]] bool has_layers() const { return has_layers_; }
  // If so, the sweep should also have `board_file_column`, with `BoardSpec::file`.
  [[nodiscard]] bool has_graphs() const { return has_graphs_; }

 private:
  Grids grids_ = Grids::without_queen;
  std::bitset<7> needed_;  // In the order of `all`.
  bool has_layers_ = false;
  bool has_graphs_ = false;
};

Column board_file_column();

// What `where` may be asked about a board before its jobs are listed.
KnownEntries known_entries(const BoardSpec& board);

// A row's entry as text; empty if the table has no such column.
std::string entry_text(const Table& table, std::size_t row, std::string_view column);

// Nothing if the row is malformed, or its board is only a digest or too large to build.
std::optional<BoardSpec> board_of_row(const Table& table, std::size_t row, Notation notation);

}  // namespace gamesweep::jobs
