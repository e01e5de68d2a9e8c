#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/game/charts.hpp"

// Figures of a table with one position in each row, along one of its integer keys or over two.
namespace gamesweep::jobs {

// What a figure calls the positions that it shows.
struct Subject {
  std::string title;
  std::string noun;  // For one of them, such as `square`.
};

// The rows are sorted by that key, and differ in no other. Draws who wins, with any Grundy values.
void draw_position_line(const Table& table, const RowList& rows, const Subject& subject, std::string_view key,
                        std::string_view gallery, Figures& figures);
// The rows differ in those two keys alone. Draws their Grundy values, or else who wins.
void draw_position_grid(const Table& table, const RowList& rows, const Subject& subject,
                        const std::string& down, const std::string& across, Figures& figures);

// The rest also serves values that are stored as arrays.
inline constexpr std::int64_t longest_route = 400;

struct GrundyGrid {
  Subject subject;
  std::string quantity;
  Axis rows;
  Axis cols;
  GridValue value;
  TableRows table_rows;  // Row by row; empty for a stored array.
};

// `Grundy value`, or `misère Grundy value`.
std::string grundy_quantity(const Table& table);
void draw_grundy_grid(const GrundyGrid& grid, Figures& figures);
Figure cold_figure(const std::string& title, std::vector<Point> cold, const std::string& down = "row",
                   const std::string& across = "col");
// Of `count` points, or a sample if they are very many. One whose `y` is negative is not known.
void add_grundy_plot(const Table& table, const Subject& subject, std::string_view key, std::size_t count,
                     const std::function<Point(std::size_t)>& point, Figures& figures);

}  // namespace gamesweep::jobs
