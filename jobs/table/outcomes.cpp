#include "jobs/table/outcomes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "solver/core/outcome.hpp"

namespace gamesweep::jobs {
namespace {

// In the order of `OutcomeKind`. Files hold these labels, so they never change.
const std::array<std::vector<std::string>, 3>& outcome_labels() {
  static const std::array<std::vector<std::string>, 3> labels{{{outcome_names.begin(), outcome_names.end()},
                                                               {"unknown", "L", "R", "N", "P"},
                                                               {"unknown", "win", "loss", "draw"}}};
  return labels;
}

}  // namespace

Column outcome_column(std::string name, OutcomeKind kind, std::string help) {
  return {std::move(name), ColumnType::category, ColumnRole::answer, std::move(help),
          outcome_labels()[static_cast<std::size_t>(kind)]};
}

std::vector<std::size_t> outcome_columns_of(const Table& table) {
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const Column& described = table.columns()[column];
    if (described.role == ColumnRole::answer && std::ranges::count(outcome_labels(), described.labels) > 0)
      found.push_back(column);
  }
  return found;
}

bool is_main_outcome(const Table& table, std::size_t column) {
  const std::vector<std::size_t> outcomes = outcome_columns_of(table);
  return !outcomes.empty() && outcomes.front() == column;
}

}  // namespace gamesweep::jobs
