#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/game/figures.hpp"
#include "jobs/table/table.hpp"

// Turns rows of a table into figures, in the ways that several games need.
namespace gamesweep::jobs {

using RowList = std::vector<std::size_t>;

// The keys in which the rows of one board differ.
inline constexpr std::array<std::string_view, 5> start_keys{"start", "start_row", "start_col", "start_layer",
                                                            "certificate"};

// The key columns, apart from those named.
std::vector<std::size_t> keys_except(const Table& table, const std::vector<std::string_view>& names);

// Rows that agree in the columns, in the order in which the groups first appear.
std::vector<RowList> group_rows(const Table& table, const std::vector<std::size_t>& columns);

// The same; but if the view asks for one row, only that row's group.
std::vector<RowList> focused_groups(const Table& table, const std::vector<std::size_t>& columns,
                                    const Figures& figures);

// The distinct entries of an integer column in these rows, ascending.
Axis axis_of(const Table& table, const RowList& rows, std::string_view column);

// A row of the table, and where it counts in an overview.
struct OverviewEntry {
  std::size_t row = 0;
  std::int64_t down = 0;
  std::int64_t across = 0;
  Mark mark = Mark::unknown;
};

// Long axes are cut, and the caption says so.
Figure overview_figure(const std::vector<OverviewEntry>& entries, std::string down, std::string across);
// By two integer columns.
Figure overview_figure(const Table& table, const RowList& rows, std::string_view down,
                       std::string_view across, const std::function<Mark(std::size_t row)>& mark_of);

// `value` takes places along the axes, and gives NaN where there is none.
using GridValue = std::function<double(std::size_t row, std::size_t col)>;
// At most `side` rows and columns: the first ones, or those around a place that gets a ring.
HeatMap heat_map_window(const Axis& rows, const Axis& cols, const GridValue& value, std::size_t side,
                        std::optional<GridPlace> ringed = {});
// All of it, averaged over blocks if it has more than `side` rows or columns.
HeatMap heat_map_whole(const Axis& rows, const Axis& cols, const GridValue& value, std::size_t side);

// Time, and nodes if the table counts them, against the size of the position. A negative size leaves a row
// out. Adds nothing unless sizes differ.
void add_cost_plots(const Table& table, const std::string& size_name,
                    const std::function<double(std::size_t row)>& size_of, Figures& figures);

}  // namespace gamesweep::jobs
