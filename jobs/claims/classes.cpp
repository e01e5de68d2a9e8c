#include "jobs/claims/classes.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "jobs/claims/condition.hpp"
#include "jobs/claims/members.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {
namespace {

// Keys, which users may name in a game of their own, are never steps.
std::optional<std::size_t> step_column(const std::vector<Column>& columns, const Column& key,
                                       std::string_view suffix) {
  const auto found = std::ranges::find(columns, key.name + std::string(suffix), &Column::name);
  if (found == columns.end() || key.role != ColumnRole::key || found->role == ColumnRole::key)
    return std::nullopt;
  return static_cast<std::size_t>(found - columns.begin());
}

std::vector<Progression> progressions_of(const Table& table, std::size_t row) {
  std::vector<Progression> progressions;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    for (std::size_t index = 0; index < step_suffixes.size(); ++index) {
      const auto steps = step_column(table.columns(), table.columns()[column], step_suffixes.at(index));
      if (!steps) continue;
      if (progressions.empty() || progressions.back().column != column)
        progressions.push_back({column, std::get<std::int64_t>(table.at(row, column))});
      progressions.back().steps.at(index) = std::get<std::int64_t>(table.at(row, *steps));
    }
  }
  return progressions;
}

MemberReport members_of_row(const Term& when, const Term& then, const Table& table, std::size_t row) {
  const bool finished = status_of(table, row) == Status::solved;
  Row entries;
  for (std::size_t column = 0; column < table.columns().size(); ++column)
    entries.push_back(entry_for_claims(table, row, column, finished));
  return examine_members(when, then, progressions_of(table, row), entries, finished);
}

MemberReport report_on(const Term& when, const Term& then, const Table& table, std::size_t row) {
  MemberReport report = members_of_row(when, then, table, row);
  if (status_of(table, row) == Status::solved) return report;
  // Until its classes are known, a row stands for more positions than there are.
  return {.may_apply = report.may_apply,
          .is_open = report.is_open || report.counterexample.has_value(),
          .obstacle = "unfinished"};
}

class ClassTrial {
 public:
  ClassTrial(const Claim& claim, const Table& table)
      : claim_(claim), table_(table), when_(claim.when.empty() ? "true" : claim.when) {}

  Verdict verdict() && {
    const Term when = parse_condition(when_, table_.columns());
    const Term then = parse_condition(claim_.then, table_.columns());
    std::size_t harmless = 0;
    for (std::size_t row = 0; row < table_.size(); ++row) {
      const MemberReport report = report_on(when, then, table_, row);
      if (report.counterexample) add_counterexample(row, *report.counterexample);
      if (report.is_open) ++verdict_.undecided;
      if (!report.is_open && !report.counterexample && report.may_apply)
        ++(report.applies ? verdict_.confirmed : harmless);
      if (report.is_open || (report.may_apply && !report.applies && obstacle_.empty()))
        obstacle_ = report.obstacle;
    }
    // Until some class is known to match, those that might match keep the claim open.
    if (verdict_.confirmed + verdict_.counterexamples == 0) verdict_.undecided += harmless;
    conclude();
    return std::move(verdict_);
  }

 private:
  using Rank = std::vector<std::pair<std::size_t, std::string>>;  // Numerals compare by length first.

  void add_counterexample(std::size_t row, const std::vector<std::string>& values) {
    ++verdict_.counterexamples;
    Row member = table_.row(row);
    const std::vector<Progression> progressions = progressions_of(table_, row);
    for (std::size_t place = 0; place < values.size(); ++place)
      member[progressions[place].column] = values[place];
    Rank rank;
    for (std::size_t column = 0; table_.columns()[column].role == ColumnRole::key; ++column) {
      const bool is_category = table_.columns()[column].type == ColumnType::category;
      const std::string text =
          is_category ? std::to_string(table_.codes(column)[row]) : to_text(member[column]);
      rank.emplace_back(text.size(), text);
    }
    if (verdict_.smallest_counterexample && least_rank_ <= rank) return;
    verdict_.smallest_counterexample = row;
    for (std::size_t place = 0; place < values.size(); ++place)
      verdict_.smallest_member[table_.columns()[progressions[place].column].name] = values[place];
    least_rank_ = std::move(rank);
    least_member_ = std::move(member);
  }

  [[nodiscard]] std::string least_member() const {
    const std::vector<Column>& columns = table_.columns();
    return describe_position(columns, least_member_, Condition(when_, columns),
                             Condition(claim_.then, columns));
  }

  void conclude() {
    const std::string open = std::to_string(verdict_.undecided) +
                             (verdict_.undecided == 1 ? " class" : " classes") + " (" + obstacle_ + ")";
    if (verdict_.counterexamples > 0) {
      verdict_.finding = Finding::refuted;
      verdict_.text =
          std::string("refuted") + (claim_.expect_refuted ? ", as expected" : "") +
          (verdict_.undecided > 0 ? ", and still open on " + open + "; smallest known" : "; smallest") +
          " counterexample: " + least_member();
    } else if (verdict_.undecided > 0) {
      verdict_.finding = Finding::undecided;
      verdict_.text = "undecided on " + open + ", true on " + std::to_string(verdict_.confirmed);
    } else if (verdict_.confirmed > 0) {
      verdict_.finding = Finding::proved;
      verdict_.text = claim_.expect_refuted ? "proved, but was expected to be refuted" : "proved";
    } else {
      verdict_.text = "matches no row, so nothing is shown";
    }
    verdict_.as_expected = verdict_.finding == (claim_.expect_refuted ? Finding::refuted : Finding::proved);
  }

  const Claim& claim_;
  const Table& table_;
  std::string when_;
  Verdict verdict_;
  std::string obstacle_;
  Rank least_rank_;
  Row least_member_;
};

}  // namespace

bool has_classes(const std::vector<Column>& columns) {
  return std::ranges::any_of(
      columns, [&](const Column& key) { return step_column(columns, key, step_suffixes[0]).has_value(); });
}

Verdict judge_classes(const Claim& claim, const Table& table) { return ClassTrial(claim, table).verdict(); }

MatchingClasses classes_where(std::string_view condition, const Table& table) {
  const Term when = parse_condition(condition, table.columns());
  const Term anything = parse_condition("true", table.columns());
  MatchingClasses found;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const MemberReport report = members_of_row(when, anything, table, row);
    if (report.applies) found.rows.push_back(row);
    if (report.applies || !report.may_apply) continue;
    if (status_of(table, row) != Status::solved) {
      ++found.open;
    } else if (report.obstacle != an_empty_entry) {
      throw ConfigError("this cannot be decided for every length (" + report.obstacle +
                        "). Sweep a range of lengths instead");
    }
  }
  return found;
}

}  // namespace gamesweep::jobs
