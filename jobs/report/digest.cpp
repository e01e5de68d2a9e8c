#include "jobs/report/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "jobs/claims/classes.hpp"
#include "jobs/table/outcomes.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t longest_entry = 60;

bool never_changes(const Table& table, std::size_t column) {
  const auto all_equal = [](auto entries) {
    return std::ranges::adjacent_find(entries, std::not_equal_to{}) == entries.end();
  };
  const ColumnType type = table.columns()[column].type;
  if (type == ColumnType::real) return false;
  return type == ColumnType::integer ? all_equal(table.integers(column)) : all_equal(table.codes(column));
}

Table with_short_texts(const Table& table, const std::vector<std::size_t>& rows) {
  Table result(table.columns());
  for (const std::size_t row : rows) {
    Row entries = table.row(row);
    for (std::size_t column = 0; column < entries.size(); ++column) {
      if (table.columns()[column].type == ColumnType::text)
        entries[column] = shortened(table.text(row, column), longest_entry);
    }
    result.append(entries);
  }
  return result;
}

// The word of a table's column, or one that follows a number as well.
std::string count_label(Mark mark) {
  static const std::map<Mark, std::string_view> labels{
      {Mark::first, "first"},        {Mark::second, "second"},     {Mark::winner_a, "A"},
      {Mark::winner_b, "B"},         {Mark::winner_c, "C"},        {Mark::winner_d, "D"},
      {Mark::nobody, "nobody"},      {Mark::strategy_wins, "won"}, {Mark::strategy_draws, "drawn"},
      {Mark::strategy_loses, "lost"}};
  return std::string(labels.contains(mark) ? labels.at(mark) : style_of(mark).meaning);
}

}  // namespace

std::vector<OutcomeCounts> outcome_counts(const Statistics& statistics, const Figures& figures) {
  std::vector<OutcomeCounts> lines;
  for (const Totals& totals : figures.totals()) {
    lines.push_back({totals.heading});
    for (const Mark mark : listed(marks_of(totals.counts)))
      lines.back().counts.push_back({count_label(mark), totals.counts[index(mark)], mark});
  }
  if (!lines.empty() || statistics.outcomes.empty()) return lines;
  lines.push_back({"Outcomes"});
  for (const auto& [label, rows] : statistics.outcomes) {
    if (rows > 0) lines.back().counts.push_back({label, rows, outcome_mark(label)});
  }
  return lines;
}

Figures figures_of(const SweepResults& sweep, const Games& games, const FigureRequest& request) {
  Figures figures(request);
  const Game* game = find_game(sweep.game, games);
  try {
    if (game == nullptr) throw std::runtime_error("this version does not have the game");
    if (game->draw != nullptr && sweep.table().size() > 0) game->draw(sweep.table(), sweep.arrays, figures);
  } catch (const std::exception& error) {
    figures.note(fmt::format("Some figures are missing: {}.", error.what()));
  }
  if (!request.condition.empty()) figures.name_rules("only the rows where " + request.condition);
  figures.name_game(sweep.game);
  return figures;
}

bool is_stepped(const Table& table, std::size_t column) {
  return has_classes(table.columns()) &&
         table.find(table.columns()[column].name + std::string(step_suffixes[0]));
}

std::string classes_notice(const Table& table) {
  std::vector<std::string> formulas;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    if (!is_stepped(table, column)) continue;
    const std::string& name = table.columns()[column].name;
    std::string& formula = formulas.emplace_back(name);
    for (const std::string_view suffix : step_suffixes) {
      if (table.find(name + std::string(suffix)))
        formula += fmt::format(" + {} * {}{}", suffix.back(), name, suffix);
    }
  }
  if (formulas.empty()) return "";
  return fmt::format(
      "Each row is a class of games, and shows its least member. The members have {}, for all i and j from "
      "0.",
      fmt::join(formulas, " and "));
}

ColumnSplit split_columns(const Table& table) {
  ColumnSplit split;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    // Answers stay in the table, where readers look for them.
    const ColumnRole role = table.columns()[column].role;
    if (table.size() == 0 || is_stepped(table, column) || !never_changes(table, column)) {
      split.varying.push_back(column);
    } else if (!std::holds_alternative<std::monostate>(table.at(0, column)) &&
               table.columns()[column].name != "status") {
      const bool stays = role == ColumnRole::answer || role == ColumnRole::witness;
      (stays ? split.varying : split.constant).push_back(column);
    }
  }
  return split;
}

std::string entries_text(const Table& table, std::size_t row, const std::vector<std::size_t>& columns) {
  std::string text;
  for (const std::size_t column : columns) {
    text += fmt::format("{}{}={}", text.empty() ? "" : "  ", table.columns()[column].name,
                        shortened(to_text(table.at(row, column)), longest_entry));
  }
  return text;
}

Table excerpt(const Table& table, std::size_t most_rows) {
  std::vector<std::size_t> rows(std::min(table.size(), most_rows));
  std::iota(rows.begin(), rows.end(), 0);
  return with_short_texts(table, rows);
}

Table slowest_jobs(const Table& jobs, std::size_t most_rows) {
  const auto seconds = jobs.reals(jobs.index("seconds"));
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < jobs.size(); ++row) {
    if (seconds[row] >= 1e-3) rows.push_back(row);
  }
  const auto end = rows.begin() + static_cast<std::ptrdiff_t>(std::min(rows.size(), most_rows));
  std::partial_sort(rows.begin(), end, rows.end(), [&](auto a, auto b) { return seconds[a] > seconds[b]; });
  rows.erase(end, rows.end());
  return with_short_texts(jobs, rows);
}

std::vector<std::size_t> cost_columns(const Table& jobs) {
  std::vector<std::size_t> columns{jobs.index("seconds")};
  for (const std::size_t column : split_columns(jobs).varying) {
    const Column& described = jobs.columns()[column];
    const bool relevant = described.role == ColumnRole::key || described.role == ColumnRole::statistic ||
                          is_main_outcome(jobs, column);
    if (relevant && column != columns[0]) columns.push_back(column);
  }
  return columns;
}

std::string completeness_text(const Results& results) {
  std::size_t unfinished = 0;
  for (const SweepResults& sweep : results.sweeps) {
    for (std::size_t row = 0; row < sweep.jobs.size(); ++row) {
      if (status_of(sweep.jobs, row) != Status::solved) ++unfinished;
    }
  }
  std::string text;
  if (results.shard.count > 1)
    text = fmt::format("This file is shard {}/{}.", results.shard.index, results.shard.count);
  if (unfinished == 0) return text;
  return fmt::format("{}{}Unfinished, and so unknown: {}.", text, text.empty() ? "" : " ",
                     counted(unfinished, "job"));
}

}  // namespace gamesweep::jobs
