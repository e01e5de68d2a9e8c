#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "jobs/positions/figures.hpp"

// How a table with one position in each row falls into figures, over its first two integer keys that vary.
namespace gamesweep::jobs {

inline constexpr std::size_t longest_title_entry = 40;

// Rows that differ in their axes alone. If there is one axis, they are sorted by it.
struct Family {
  RowList rows;
  std::vector<std::string> axes;
  std::string title;
};

std::vector<Family> families_of(const Table& table, const Figures& figures);
// Who wins in each family, with any Grundy values.
void draw_winners(const Table& table, Figures& figures);

bool key_varies(const Table& table, std::size_t column);
// All but a board's `shape`, where that only repeats its extents.
std::vector<std::size_t> independent_keys(const Table& table);
std::string keys_title(const Table& table, std::size_t row, const std::vector<std::size_t>& keys);

}  // namespace gamesweep::jobs
