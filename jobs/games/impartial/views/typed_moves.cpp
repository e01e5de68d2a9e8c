#include "jobs/games/impartial/views/typed_moves.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

namespace gamesweep::jobs {

std::string without_spaces(std::string_view typed) {
  std::string text;
  bool gap = false;
  for (const char letter : typed) {
    const bool skipped = std::string_view(" \t()[]").find(letter) != std::string_view::npos;
    const auto is_digit = [](char each) { return each >= '0' && each <= '9'; };
    if (gap && is_digit(letter) && !text.empty() && is_digit(text.back())) text += ',';
    if (!skipped) text += letter;
    gap = skipped;
  }
  return text;
}

std::string some_moves_of(const Match& match) {
  constexpr std::size_t most = 8;
  std::vector<std::string> names = match.moves(most + 1);
  if (names.size() > most) names.back() = "and more";
  return fmt::format("{}", fmt::join(names, "  "));
}

IllegalMove not_among_moves(std::string_view typed, const Match& match) {
  return IllegalMove(
      fmt::format("`{}` is not among the moves here, which are: {}", typed, some_moves_of(match)));
}

}  // namespace gamesweep::jobs
