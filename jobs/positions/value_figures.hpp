#pragma once

#include <string_view>
#include <vector>

#include "jobs/positions/figures.hpp"
#include "solver/values/thermograph.hpp"

// Figures for any table with one position in each row. They run over its first two integer keys that vary.
namespace gamesweep::jobs {

// Who wins, with any Grundy values, and then `draw_values`. It serves as a game's `draw`.
void draw_positions(const Table& table, const std::vector<Array>& arrays, Figures& figures);
// Maps of temperatures, and thermographs. Nothing if the table has no canonical values.
void draw_values(const Table& table, Figures& figures);

Figure thermograph_figure(std::string_view value, const values::Thermograph& thermograph);

}  // namespace gamesweep::jobs
