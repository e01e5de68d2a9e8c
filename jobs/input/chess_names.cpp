#include "jobs/input/chess_names.hpp"

#include <algorithm>
#include <charconv>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {

std::optional<ChessSquare> parse_chess_name(std::string_view text) {
  constexpr std::size_t most_letters = 13;  // 26^13 fits in 63 bits.
  text = trimmed(text);
  const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(text, is_letter) - text.begin());
  if (letters == 0 || letters > most_letters) return std::nullopt;
  std::int64_t rank = 0;
  const auto [end, error] = std::from_chars(text.data() + letters, text.data() + text.size(), rank);
  if (error != std::errc() || end != text.data() + text.size() || rank < 1) return std::nullopt;
  std::int64_t file = 0;
  for (const char letter : lower_case(text.substr(0, letters))) file = file * 26 + (letter - 'a' + 1);
  return ChessSquare{rank - 1, file - 1};
}

std::string file_letters(std::int64_t col) {
  std::string letters;
  for (; col >= 0; col = col / 26 - 1) letters.insert(letters.begin(), static_cast<char>('a' + col % 26));
  return letters;
}

std::string chess_name(ChessSquare square) {
  return file_letters(square.col) + std::to_string(square.row + 1);
}

}  // namespace gamesweep::jobs
