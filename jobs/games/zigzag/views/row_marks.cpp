#include "jobs/games/zigzag/views/row_marks.hpp"

namespace gamesweep::jobs {
namespace {

Mark mark_of_label(std::string_view column, std::string_view label) {
  if (column == "strategy_result") {
    if (label == "win") return Mark::strategy_wins;
    if (label == "draw") return Mark::strategy_draws;
    return label == "loss" ? Mark::strategy_loses : Mark::unknown;
  }
  if (label.size() == 1 && label[0] >= 'a' && label[0] <= 'd') return winner_mark(label[0] - 'a');
  return label == "nobody" ? Mark::nobody : outcome_mark(label);
}

}  // namespace

RowMarks::RowMarks(const Table& table)
    : RowMarks(table, table.find("strategy_result") ? "strategy_result"
                      : table.find("outcome")       ? "outcome"
                                                    : "winner") {}

RowMarks::RowMarks(const Table& table, std::string_view column) : codes_(table.codes(table.index(column))) {
  for (const std::string& label : table.dictionary(table.index(column)))
    marks_.push_back(mark_of_label(column, label));
}

MarkCounts RowMarks::counts() const {
  MarkCounts counts{};
  for (std::size_t row = 0; row < codes_.size(); ++row) ++counts[index((*this)(row))];
  return counts;
}

}  // namespace gamesweep::jobs
