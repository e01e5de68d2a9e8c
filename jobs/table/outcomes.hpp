#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "jobs/table/table.hpp"

// A column says that it is an outcome by its labels, which every results file and journal stores with it.
namespace gamesweep::jobs {

// Each also has the label `unknown`, which comes first.
enum class OutcomeKind : std::uint8_t {
  by_turn,     // first, second, draw
  by_side,     // L, R, N, P
  for_player,  // win, loss, draw
};

Column outcome_column(std::string name, OutcomeKind kind, std::string help);

// The first is the position's own outcome, which statistics count.
std::vector<std::size_t> outcome_columns_of(const Table& table);
bool is_main_outcome(const Table& table, std::size_t column);

}  // namespace gamesweep::jobs
