#include "jobs/claims/claim.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "jobs/claims/classes.hpp"
#include "jobs/claims/condition.hpp"
#include "jobs/input/lists.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {
namespace {

// Shapes such as `3x5` are ordered by their cells, and other texts by length, which suits numerals too.
std::tuple<double, std::size_t, std::string_view> size_of_text(std::string_view text) {
  double cells = text.find('x') == std::string_view::npos ? 0 : 1;
  for (const std::string_view side : split_outside_brackets(text, 'x'))
    cells *= static_cast<double>(parse_integer(side).value_or(0));
  return {cells, text.size(), text};
}

bool is_smaller_position(const Table& table, std::size_t row, std::size_t other) {
  for (std::size_t index = 0; table.columns()[index].role == ColumnRole::key; ++index) {
    const ColumnType type = table.columns()[index].type;
    if (type == ColumnType::integer || type == ColumnType::real) {
      if (table.at(row, index) != table.at(other, index))
        return table.at(row, index) < table.at(other, index);
    } else if (const auto codes = table.codes(index); codes[row] != codes[other]) {
      if (type == ColumnType::category) return codes[row] < codes[other];
      return size_of_text(table.text(row, index)) < size_of_text(table.text(other, index));
    }
  }
  return false;
}

std::string rows_in_words(std::size_t count) {
  return std::to_string(count) + (count == 1 ? " row" : " rows");
}

class Trial {
 public:
  Trial(const Claim& claim, const Table& table)
      : table_(table),
        when_(claim.when.empty() ? "true" : claim.when, table.columns()),
        then_(claim.then, table.columns()),
        entries_(table.columns().size()) {
    for (std::size_t row = 0; row < table.size(); ++row) examine(row);
    // Until some row is known to match, those that might match keep the claim open.
    if (verdict_.confirmed + verdict_.counterexamples == 0) verdict_.undecided += harmless_;
    if (verdict_.counterexamples > 0) {
      verdict_.finding = Finding::refuted;
    } else if (verdict_.undecided > 0) {
      verdict_.finding = Finding::undecided;
    } else if (verdict_.confirmed > 0) {
      verdict_.finding = Finding::holds;
    }
    verdict_.as_expected = verdict_.finding == (claim.expect_refuted ? Finding::refuted : Finding::holds);
    verdict_.text = in_words(claim.expect_refuted);
  }

  [[nodiscard]] const Verdict& verdict() const { return verdict_; }

 private:
  Truth test(const Condition& condition, std::size_t row, bool finished) {
    for (const std::size_t index : condition.columns())
      entries_[index] = entry_for_claims(table_, row, index, finished);
    return condition.test(entries_, finished);
  }

  void examine(std::size_t row) {
    const bool finished = status_of(table_, row) == Status::solved;
    const Truth applies = test(when_, row, finished);
    if (applies.value == false) return;
    const Truth follows = test(then_, row, finished);
    if (follows.value == true) {
      // Whether or not the claim applies to this row, it cannot fail there.
      ++(applies.value ? verdict_.confirmed : harmless_);
    } else if (applies.value && follows.value) {
      ++verdict_.counterexamples;
      auto& smallest = verdict_.smallest_counterexample;
      if (!smallest || is_smaller_position(table_, row, *smallest)) smallest = row;
    } else {
      ++verdict_.undecided;
      if (finished && obstacle_.empty()) {
        const std::string_view fault = applies.fault.empty() ? follows.fault : applies.fault;
        obstacle_ = std::string(fault.empty() ? "an empty entry" : fault) + " at " + position(row);
      }
    }
  }

  [[nodiscard]] std::string position(std::size_t row) const {
    return describe_position(table_.columns(), table_.row(row), when_, then_);
  }

  [[nodiscard]] std::string in_words(bool expect_refuted) const {
    const std::string open = rows_in_words(verdict_.undecided);
    switch (verdict_.finding) {
      case Finding::holds:
        return "holds on " + rows_in_words(verdict_.confirmed) +
               (expect_refuted ? ", but was expected to be refuted" : "");
      case Finding::refuted:
        return "refuted by " + std::to_string(verdict_.counterexamples) + " of " +
               rows_in_words(verdict_.counterexamples + verdict_.confirmed) +
               (expect_refuted ? ", as expected" : "") +
               (verdict_.undecided > 0 ? ", with " + open + " still open" : "") +
               "; smallest counterexample: " + position(*verdict_.smallest_counterexample);
      case Finding::undecided:
        return "undecided on " + open + " (" + (obstacle_.empty() ? "unfinished" : obstacle_) +
               "), true on " + std::to_string(verdict_.confirmed);
      default:
        return "matches no row, so nothing is shown";
    }
  }

  const Table& table_;
  Condition when_;
  Condition then_;
  Row entries_;
  Verdict verdict_;
  std::size_t harmless_ = 0;
  std::string obstacle_;  // What keeps the first finished row undecided.
};

}  // namespace

Value entry_for_claims(const Table& table, std::size_t row, std::size_t index, bool finished) {
  const Column& column = table.columns()[index];
  if (!finished && column.role != ColumnRole::key && column.name != status_column().name) return {};
  if (column.type == ColumnType::text) return std::string(table.text(row, index));
  if (column.type == ColumnType::category && table.text(row, index) == "unknown") return {};
  return table.at(row, index);
}

std::string_view name_of(Finding finding) {
  constexpr std::array<std::string_view, 5> names{"holds", "refuted", "undecided", "matches no row",
                                                  "proved"};
  return names[static_cast<std::size_t>(finding)];
}

Verdict judge(const Claim& claim, const Table& table) try {
  return has_classes(table.columns()) ? judge_classes(claim, table) : Trial(claim, table).verdict();
} catch (const ConfigError& error) {
  if (!claim.is_stored) throw;
  return {.finding = Finding::undecided, .text = std::string("undecided: ") + error.what()};
}

}  // namespace gamesweep::jobs
