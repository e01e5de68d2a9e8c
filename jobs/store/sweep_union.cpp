#include "jobs/store/sweep_union.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "jobs/store/job_index.hpp"

namespace gamesweep::jobs {
namespace {

// Runs of digits compare as numbers, so that 9x9 comes before 10x10.
std::string with_padded_numbers(std::string_view text) {
  constexpr std::size_t width = 20;
  std::string padded;
  while (!text.empty()) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    if (digits > 0) padded.append(width - std::min(digits, width), '0');
    padded += text.substr(0, std::max<std::size_t>(digits, 1));
    text.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return padded;
}

// A category is in the order of its labels.
Value sort_key(const Table& table, std::size_t row, std::size_t column) {
  const ColumnType type = table.columns()[column].type;
  if (type == ColumnType::category) return std::int64_t{table.codes(column)[row]};
  return type == ColumnType::text ? with_padded_numbers(table.text(row, column)) : table.at(row, column);
}

Table sorted_by_keys(const Table& table) {
  std::vector<std::size_t> rows(table.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::sort(rows, [&](std::size_t one, std::size_t other) {
    for (std::size_t column = 0; table.columns()[column].role == ColumnRole::key; ++column) {
      if (table.at(one, column) != table.at(other, column))
        return sort_key(table, one, column) < sort_key(table, other, column);
    }
    return false;
  });
  return table.select(rows);
}

std::vector<std::size_t> rows_not_in(const SweepResults& known, const SweepResults& sweep) {
  const ColumnMatch match(sweep, known);
  std::size_t row = 0;  // Shards of one plan agree to the end, and need no index.
  while (row < std::min(sweep.jobs.size(), known.jobs.size()) && match.same_job(row, row)) ++row;
  std::vector<std::size_t> others;
  if (row == sweep.jobs.size()) return others;

  JobIndex index;
  index.add_all(known, 0);
  for (const JobHasher hash(sweep); row < sweep.jobs.size(); ++row) {
    bool found = false;
    index.for_candidates(hash(row),
                         [&](RowRef candidate) { found = found || match.same_job(row, candidate.row); });
    if (!found) others.push_back(row);
  }
  return others;
}

}  // namespace

void SweepUnion::add(SweepResults sweep) {
  const auto number = static_cast<std::size_t>(names_.add(sweep.name));
  if (number == parts_.size()) {
    parts_.push_back(
        {{sweep.name, sweep.game, sweep.rules_version, sweep.skipped, sweep.claims, std::move(sweep.jobs)}});
    return;
  }
  auto& [known, ordered] = parts_[number];
  if (!same_columns(known, sweep)) {
    throw std::runtime_error("the sweep `" + sweep.name +
                             "` has another game, other rules or other columns than in an "
                             "earlier file; give --config to say which jobs are wanted");
  }
  for (const Claim& claim : sweep.claims) {
    if (std::ranges::count(known.claims, claim) == 0) known.claims.push_back(claim);
  }
  const std::vector<std::size_t> others = rows_not_in(known, sweep);
  if (others.empty()) return;
  known.skipped = std::max(known.skipped, sweep.skipped);
  ordered = known.jobs.size() + others.size() == sweep.jobs.size();
  if (ordered) {
    known.jobs = std::move(sweep.jobs);
    return;
  }
  for (const std::size_t row : others) known.jobs.append(sweep.jobs.row(row));
}

std::vector<SweepResults> SweepUnion::finish() && {
  std::vector<SweepResults> sweeps;
  for (auto& [sweep, ordered] : parts_) {
    if (!ordered) sweep.jobs = sorted_by_keys(sweep.jobs);
    make_pending(sweep.jobs);
    sweeps.push_back(std::move(sweep));
  }
  return sweeps;
}

}  // namespace gamesweep::jobs
