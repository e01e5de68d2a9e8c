#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "solver/core/outcome.hpp"

namespace gamesweep::jobs {

// What a cell of a figure says. Legends list marks in this order.
enum class Mark : std::uint8_t {
  first,
  second,
  draw,
  winner_a,  // With more than two players: who can force a win against all the others.
  winner_b,
  winner_c,
  winner_d,
  nobody,
  strategy_wins,  // The worst that can happen to the player who follows a strategy.
  strategy_draws,
  strategy_loses,
  left,  // The four outcome classes of a partisan game.
  right,
  next,
  previous,
  move_wins,  // For the player to move.
  move_draws,
  move_loses,
  useless,  // In a pairing strategy.
  mate,
  unknown,
  goal_a,
  goal_b,
  goal_c,
  goal_d,
  token,
  visited,
  left_colour,  // In Col and Snort.
  right_colour,
  taken,
  blank,
  hole,
};

// Every mark has its own letter, so that colour is never the only cue.
struct MarkStyle {
  char letter;
  std::string_view meaning;  // Empty: legends leave it out.
  std::string_view fill;     // Fills stand out on both light and dark paper. Empty: a faint grey.
  std::string_view ink;      // Of the letter.
  std::string_view ansi;     // A terminal's colour code.
};

inline constexpr std::string_view dark_ink = "#14202e";
inline constexpr std::string_view white_ink = "#ffffff";
inline constexpr std::string_view page_ink = "currentColor";

inline constexpr std::array<MarkStyle, 32> mark_styles{{
    {'F', "first player wins", "#9cc7ee", dark_ink, "36"},
    {'S', "second player wins", "#f0a04b", dark_ink, "33"},
    {'D', "draw", "#8a3fc0", white_ink, "1;7;35"},
    {'a', "A forces a win", "#9cc7ee", dark_ink, "36"},
    {'b', "B forces a win", "#f0a04b", dark_ink, "33"},
    {'c', "C forces a win", "#7ccba2", dark_ink, "32"},
    {'d', "D forces a win", "#f3a6c4", dark_ink, "31"},
    {'N', "nobody forces a win", "#8a3fc0", white_ink, "35"},
    {'W', "the strategy always wins", "#7ccba2", dark_ink, "32"},
    {'=', "the strategy can be held to a draw", "#8a3fc0", white_ink, "1;7;35"},
    {'L', "the strategy can be beaten", "#c4402f", white_ink, "1;31"},
    {'L', "Left wins, whoever starts", "#7ccba2", dark_ink, "32"},
    {'R', "Right wins, whoever starts", "#c4402f", white_ink, "1;31"},
    {'N', "the next player wins, Left or Right", "#9cc7ee", dark_ink, "36"},
    {'P', "the previous player wins, Left or Right", "#f0a04b", dark_ink, "33"},
    {'W', "a winning move", "#9cc7ee", dark_ink, "1;36"},
    {'D', "a drawing move", "#8a3fc0", white_ink, "1;35"},
    {'L', "a losing move", "#f0a04b", dark_ink, "1;33"},
    {'x', "useless to enter", "#f0a04b", dark_ink, "33"},
    {'o', "the answer to the cell that it is joined to", "#9cc7ee", dark_ink, "36"},
    {'?', "unknown", "none", page_ink, "2"},
    {'A', "A's goal", "#586579", white_ink, "1"},
    {'B', "B's goal", "#586579", white_ink, "1"},
    {'C', "C's goal", "#586579", white_ink, "1"},
    {'D', "D's goal", "#586579", white_ink, "1"},
    {'@', "the token", "#7ccba2", dark_ink, "1;32"},
    {'#', "visited", "", page_ink, "2"},
    {'L', "coloured by Left", "#7ccba2", dark_ink, "32"},
    {'R', "coloured by Right", "#c4402f", white_ink, "1;31"},
    {'#', "taken", "#586579", white_ink, "2"},
    {'.', "not in the table", "", page_ink, "2"},
    {' ', "", "none", page_ink, "0"},
}};
static_assert(mark_styles.size() == static_cast<std::size_t>(Mark::hole) + 1);

// Indexed by mark.
using MarkSet = std::bitset<mark_styles.size()>;

constexpr std::size_t index(Mark mark) { return static_cast<std::size_t>(mark); }
constexpr const MarkStyle& style_of(Mark mark) { return mark_styles[index(mark)]; }

inline std::vector<Mark> listed(MarkSet set) {
  std::vector<Mark> marks;
  for (std::size_t mark = 0; mark < set.size(); ++mark) {
    if (set[mark]) marks.push_back(static_cast<Mark>(mark));
  }
  return marks;
}

// Players count from 0.
constexpr Mark goal_mark(std::size_t player) { return static_cast<Mark>(index(Mark::goal_a) + player); }
constexpr Mark winner_mark(std::size_t player) { return static_cast<Mark>(index(Mark::winner_a) + player); }

// From an entry of `outcome` or of `class`.
constexpr Mark outcome_mark(std::string_view outcome) {
  for (const Mark mark : {Mark::left, Mark::right, Mark::next, Mark::previous}) {
    if (outcome == std::string_view(&style_of(mark).letter, 1)) return mark;
  }
  if (outcome == name(Outcome::first)) return Mark::first;
  if (outcome == name(Outcome::second)) return Mark::second;
  return outcome == name(Outcome::draw) ? Mark::draw : Mark::unknown;
}

}  // namespace gamesweep::jobs
