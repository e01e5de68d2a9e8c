#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/boards/board_figure.hpp"
#include "jobs/game/charts.hpp"
#include "jobs/games/zigzag/plan/setup.hpp"

// What Zigzag's maps, lines and matches share.
namespace gamesweep::jobs {

// With its holes and goals.
BoardFigure empty_board(const ZigzagSetup& setup);

enum class WithStrategy : bool { no, yes };

// The row's rules where they are not the usual ones, such as `king grid, stuck: loses`.
std::string rules_caption(const Table& table, std::size_t row, WithStrategy with = WithStrategy::yes);

// Adds those to the caption, and names the usual ones for a figure that leaves its page.
void state_rules(const Table& table, std::size_t row, Figure& figure);

// `boards` has the rows of each board. Returns which boards are in some overview.
std::vector<bool> draw_zigzag_overviews(const Table& table, const std::vector<RowList>& boards,
                                        Figures& figures);

// Stored lines of best play and refutations of strategies. If the table has no lines, a few are worked out
// on boards that are quick to solve.
void draw_zigzag_lines(const Table& table, const std::vector<RowList>& boards, Figures& figures);

// `A` for player 0.
inline std::string player_letter(std::size_t player) { return {style_of(goal_mark(player)).letter}; }

// Why the game ends: on a player's goal, with the mover stuck, or with this position.
std::string goal_ending_text(std::size_t owner);
std::string stuck_ending_text(const std::string& mover, zigzag::Stuck stuck);
std::string ending_text(const ZigzagSetup& setup, const zigzag::Position& position);

}  // namespace gamesweep::jobs
