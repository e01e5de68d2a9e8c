#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "jobs/games/zigzag/plan/methods.hpp"
#include "solver/zigzag/strips/outcome_table.hpp"

// The entries of a job of `cols: all`.
namespace gamesweep::jobs {

// Such as `0,0` or `4,last`.
std::string goal_text(strips::Goal goal);
std::optional<strips::Goal> parse_goal_text(std::string_view text);

// Such as `1+1 1+1 -F- -FF FF- FFF`: `from+period` before and after the start, then a word for each pair of
// classes, with a letter for each row.
std::string classes_text(const strips::OutcomeTable& table);
// Throws std::runtime_error if the text is damaged.
strips::OutcomeTable parse_classes_text(const std::string& text);

}  // namespace gamesweep::jobs
