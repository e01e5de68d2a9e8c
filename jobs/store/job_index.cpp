#include "jobs/store/job_index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <utility>

#include "jobs/text/escape.hpp"
#include "solver/core/hash.hpp"

namespace gamesweep::jobs {
namespace {

bool is_empty_entry(const Table& table, std::size_t row, std::size_t column) {
  const ColumnType type = table.columns()[column].type;
  if (type == ColumnType::integer) return table.integers(column)[row] == Table::empty_integer;
  if (type == ColumnType::real) return std::isnan(table.reals(column)[row]);
  return table.codes(column)[row] == Table::empty_code;
}

std::uint64_t entry_bits(const Table& table, std::size_t row, std::size_t column) {
  const ColumnType type = table.columns()[column].type;
  if (type == ColumnType::integer) return static_cast<std::uint64_t>(table.integers(column)[row]);
  if (type == ColumnType::real) return std::bit_cast<std::uint64_t>(table.reals(column)[row]);
  return std::hash<std::string_view>{}(table.text(row, column));
}

bool holds_text(const Column& column) {
  return column.type == ColumnType::text || column.type == ColumnType::category;
}

bool comparable(const Column& one, const Column& other) {
  return one.name == other.name && (one.role == ColumnRole::key) == (other.role == ColumnRole::key) &&
         (one.type == other.type || (holds_text(one) && holds_text(other)));
}

std::optional<std::size_t> counterpart(const Column& column, const Table& table) {
  const auto found = table.find(column.name);
  return found && comparable(column, table.columns()[*found]) ? found : std::nullopt;
}

bool can_take_entries(const Column& target, const Column& source) {
  if (target.type != ColumnType::category) return true;
  return source.type == ColumnType::category &&
         std::ranges::all_of(source.labels, [&](const std::string& label) {
           return std::ranges::count(target.labels, label) > 0;
         });
}

bool fills(const Table& source, const Table& target) {
  return std::ranges::all_of(target.columns(), [&](const Column& column) {
    if (column.role == ColumnRole::key) return true;
    const auto found = counterpart(column, source);
    return found ? can_take_entries(column, source.columns()[*found]) : column.role == ColumnRole::statistic;
  });
}

bool is_ignored(const Column& column, IgnoredColumns ignored) {
  return std::ranges::find(ignored, column.name) != ignored.end();
}

std::string shown_entry(const Value& value) {
  constexpr std::size_t longest = 200;
  const std::string text = to_text(value);
  if (text.empty()) return "empty";
  return terminal_text(text.size() > longest ? text.substr(0, longest) + "..." : text);
}

}  // namespace

JobHasher::JobHasher(const SweepResults& sweep, IgnoredColumns ignored)
    : table_(&sweep.jobs), game_hash_(std::hash<std::string>{}(sweep.game) + sweep.rules_version) {
  for (std::size_t column = 0; column < table_->columns().size(); ++column) {
    const Column& described = table_->columns()[column];
    if (described.role == ColumnRole::key && !is_ignored(described, ignored))
      keys_.emplace_back(column, std::hash<std::string>{}(described.name));
  }
}

std::uint32_t JobHasher::operator()(std::size_t row) const {
  std::uint64_t sum = game_hash_;  // A sum, so that the order of the columns does not matter.
  for (const auto& [column, name_hash] : keys_) {
    if (is_empty_entry(*table_, row, column)) continue;
    const std::uint64_t bits = entry_bits(*table_, row, column);
    sum += hash_of(std::span(&bits, 1), name_hash);
  }
  return static_cast<std::uint32_t>(sum);
}

void JobIndex::add_all(const SweepResults& sweep, std::uint32_t table) {
  rows_.reserve(rows_.size() + sweep.jobs.size());
  const JobHasher hash(sweep);
  for (std::uint32_t row = 0; row < sweep.jobs.size(); ++row) add(hash(row), {table, row});
}

ColumnMatch::ColumnMatch(const SweepResults& source, const SweepResults& target, IgnoredColumns ignored)
    : source_(&source.jobs),
      target_(&target.jobs),
      same_rules_(source.game == target.game && source.rules_version == target.rules_version),
      source_fills_target_(fills(source.jobs, target.jobs)),
      target_fills_source_(fills(target.jobs, source.jobs)) {
  for (const Column& column : target_->columns()) {
    const bool counts = !is_ignored(column, ignored);
    if (counts && column.role == ColumnRole::key) target_keys_.push_back(sources_.size());
    sources_.push_back(counts ? counterpart(column, *source_) : std::nullopt);
  }
  for (std::size_t column = 0; column < source_->columns().size(); ++column) {
    const Column& described = source_->columns()[column];
    if (described.role == ColumnRole::key && !is_ignored(described, ignored) &&
        !counterpart(described, *target_))
      keys_of_source_alone_.push_back(column);
  }
}

bool ColumnMatch::equal_entries(std::size_t column, std::size_t source_row, std::size_t target_row) const {
  const auto source = sources_[column];
  if (!source) return is_empty_entry(*target_, target_row, column);
  if (holds_text(target_->columns()[column]))
    return source_->text(source_row, *source) == target_->text(target_row, column);
  return source_->at(source_row, *source) == target_->at(target_row, column);
}

bool ColumnMatch::same_job(std::size_t source_row, std::size_t target_row) const {
  for (const std::size_t column : target_keys_) {
    if (!equal_entries(column, source_row, target_row)) return false;
  }
  return same_rules_ && std::ranges::all_of(keys_of_source_alone_, [&](std::size_t column) {
           return is_empty_entry(*source_, source_row, column);
         });
}

std::string ColumnMatch::disagreement(std::size_t source_row, std::size_t target_row) const {
  std::string text;
  for (std::size_t column = 0; column < sources_.size(); ++column) {
    const Column& described = target_->columns()[column];
    if (described.role != ColumnRole::answer || !sources_[column]) continue;
    if (equal_entries(column, source_row, target_row)) continue;
    text += (text.empty() ? "" : ", ") + terminal_text(described.name) + " is " +
            shown_entry(source_->at(source_row, *sources_[column])) + " against " +
            shown_entry(target_->at(target_row, column));
  }
  return text;
}

bool same_columns(const SweepResults& one, const SweepResults& other) {
  return one.game == other.game && one.rules_version == other.rules_version &&
         std::ranges::equal(one.jobs.columns(), other.jobs.columns(), [](const Column& a, const Column& b) {
           return a.name == b.name && a.type == b.type && a.role == b.role && a.labels == b.labels;
         });
}

std::string describe_job(const std::vector<Column>& columns, const Row& key) {
  std::string text;
  for (std::size_t column = 0; column < key.size(); ++column) {
    if (columns[column].role != ColumnRole::key || to_text(key[column]).empty()) continue;
    text += (text.empty() ? "" : " ") + terminal_text(columns[column].name) + "=" + shown_entry(key[column]);
  }
  return text;
}

}  // namespace gamesweep::jobs
