#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Cells as chess names them: letters for the column, then the row from 1. So `a1` is row 0, column 0, and
// `e3` is row 2, column 4. After `z` come `aa`, `ab`...
namespace gamesweep::jobs {

struct ChessSquare {
  std::int64_t row = 0;
  std::int64_t col = 0;

  bool operator==(const ChessSquare&) const = default;
};

// In either letter case.
std::optional<ChessSquare> parse_chess_name(std::string_view text);

std::string file_letters(std::int64_t col);
std::string chess_name(ChessSquare square);

}  // namespace gamesweep::jobs
