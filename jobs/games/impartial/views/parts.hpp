#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "jobs/game/charts.hpp"

// The parts of the figures of impartial games, one for each kind of table.
namespace gamesweep::jobs {

void draw_squares(const Table& table, Figures& figures);
void draw_nim_heaps(const Table& table, Figures& figures);
void draw_grundy_tables(const Table& table, const std::vector<Array>& arrays, Figures& figures);
void draw_cold_pairs(const Table& table, Figures& figures);

// `size` is the column that counts the objects of a heap.
void draw_heaps(const Table& table, std::string_view size, Figures& figures);
void draw_periodic_routes(const Table& table, Figures& figures);
void draw_stored_sequences(const Table& table, const std::vector<Array>& arrays, Figures& figures);

// A terminal shows a figure's title but not its rules, and misère values must not pass for normal ones.
inline std::string with_convention(const Table& table, std::string title) {
  return table.find("misere") ? std::move(title) + ", misère" : title;
}

// The array that a row's `dataset` names, if it has that many dimensions and is not empty.
const Array* dataset_of(const Table& table, std::size_t row, const std::vector<Array>& arrays,
                        std::size_t dimensions);
std::int64_t entry_of(const Array& array, std::size_t place);

// The rows in which neither integer column is empty.
std::vector<Point> points_of(const Table& table, const RowList& rows, std::string_view x, std::string_view y);

}  // namespace gamesweep::jobs
