#include "jobs/store/answer_collector.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>
#include <utility>

namespace gamesweep::jobs {

AnswerCollector::AnswerCollector(std::vector<SweepResults> sweeps)
    : tables_(std::make_move_iterator(sweeps.begin()), std::make_move_iterator(sweeps.end())),
      sweep_count_(tables_.size()) {}

void AnswerCollector::build_index() {
  if (std::exchange(indexed_, true)) return;
  for (std::uint32_t table = 0; table < tables_.size(); ++table) index_.add_all(tables_[table], table);
}

const ColumnMatch& AnswerCollector::match_with(const SweepResults& source, std::uint32_t table,
                                               Matches& matches) const {
  return matches.try_emplace(table, source, tables_[table]).first->second;
}

// Returns whether the collector's row is now solved, and says all that the source's row says.
bool AnswerCollector::offer(const SweepResults& source, std::size_t row, RowRef to,
                            const ColumnMatch& match) {
  SweepResults& target = tables_[to.table];
  const bool solved = status_of(source.jobs, row) == Status::solved;
  if (status_of(target.jobs, to.row) == Status::solved) {
    if (const std::string difference = solved ? match.disagreement(row, to.row) : ""; !difference.empty()) {
      throw Conflict("conflicting answers for " + source.game + " " +
                     describe_job(source.jobs.columns(), source.jobs.row(row)) + ": " + difference +
                     " in an earlier file");
    }
    return match.target_fills_source();
  }
  if (!match.source_fills_target()) return false;
  if (!solved && was_tried(target.jobs, to.row) &&
      seconds_of(source.jobs, row) <= seconds_of(target.jobs, to.row))
    return false;

  for (std::size_t column = 0; column < target.jobs.columns().size(); ++column) {
    if (target.jobs.columns()[column].role == ColumnRole::key) continue;
    const auto from = match.source_column(column);
    target.jobs.set(to.row, column, from ? source.jobs.at(row, *from) : Value());
  }
  for (auto [array, end] = source_arrays_.equal_range(row); array != end; ++array)
    keep_array(target, to.row, *array->second);
  return solved && match.target_fills_source();
}

RowRef AnswerCollector::add_retained_row(const SweepResults& source, std::size_t row) {
  std::size_t table = sweep_count_;
  while (table < tables_.size() && !same_columns(tables_[table], source)) ++table;
  if (table == tables_.size()) {
    tables_.push_back(
        {.game = source.game, .rules_version = source.rules_version, .jobs = Table(source.jobs.columns())});
  }
  SweepResults& retained = tables_[table];
  retained.jobs.append(source.jobs.row(row));
  const std::size_t added = retained.jobs.size() - 1;
  for (auto [array, end] = source_arrays_.equal_range(row); array != end; ++array)
    keep_array(retained, added, *array->second);
  return {static_cast<std::uint32_t>(table), static_cast<std::uint32_t>(added)};
}

void AnswerCollector::absorb(const SweepResults& source, Others others) {
  if (source.jobs.size() > 0) build_index();
  source_arrays_.clear();
  for (const Array& array : source.arrays) {
    const auto row = source.array_rows.find(array.name);
    if (row != source.array_rows.end()) source_arrays_.emplace(row->second, &array);
  }
  const JobHasher hasher(source);
  Matches matches;
  for (std::size_t row = 0; row < source.jobs.size(); ++row) {
    if (!was_tried(source.jobs, row)) continue;
    const std::uint32_t hash = hasher(row);
    bool held = false;
    index_.for_candidates(hash, [&](RowRef candidate) {
      const ColumnMatch& match = match_with(source, candidate.table, matches);
      if (match.same_job(row, candidate.row)) held |= offer(source, row, candidate, match);
    });
    if (!held && others == Others::retain && status_of(source.jobs, row) == Status::solved) {
      index_.add(hash, add_retained_row(source, row));
    }
  }
}

void AnswerCollector::absorb(const Results& source, Others others) {
  for (const SweepResults& sweep : source.sweeps) absorb(sweep, others);
  for (const SweepResults& sweep : source.retained) absorb(sweep, others);
}

std::vector<std::pair<RowRef, RowRef>> AnswerCollector::repeated_jobs() {
  std::vector<std::pair<RowRef, RowRef>> repeats;
  std::vector<std::uint32_t> kinds;  // Of each sweep: the first that has the same columns.
  std::vector<std::uint32_t> distinct;
  for (std::uint32_t table = 0; table < sweep_count_; ++table) {
    const SweepResults& sweep = tables_[table];
    const auto kind =
        std::ranges::find_if(distinct, [&](auto first) { return same_columns(tables_[first], sweep); });
    kinds.push_back(kind == distinct.end() ? table : *kind);
    if (kinds.back() == table) {
      distinct.push_back(table);
      continue;
    }
    build_index();
    const JobHasher hash(sweep);
    Matches matches;
    for (std::uint32_t row = 0; row < sweep.jobs.size(); ++row) {
      RowRef first{table, row};
      index_.for_candidates(hash(row), [&](RowRef candidate) {
        if (candidate.table < first.table && kinds[candidate.table] == kinds[table] &&
            match_with(sweep, candidate.table, matches).same_job(row, candidate.row)) {
          first = candidate;
        }
      });
      if (first.table != table) repeats.emplace_back(RowRef{table, row}, first);
    }
  }
  return repeats;
}

void AnswerCollector::move_into(Results& results) && {
  const auto first = std::make_move_iterator(tables_.begin());
  const auto boundary = first + static_cast<std::ptrdiff_t>(sweep_count_);
  results.sweeps.assign(first, boundary);
  results.retained.assign(boundary, std::make_move_iterator(tables_.end()));
}

void keep_array(SweepResults& sweep, std::size_t row, Array array) {
  if (sweep.array_rows.emplace(array.name, row).second) sweep.arrays.push_back(std::move(array));
}

void refresh_derived(SweepResults& sweep, const Game& game) {
  std::erase_if(sweep.arrays, [&](const Array& array) { return !sweep.array_rows.contains(array.name); });
  std::ranges::sort(sweep.arrays, {}, [&](const Array& array) {
    return std::tie(sweep.array_rows.at(array.name), array.name);
  });
  if (game.derive == nullptr) return;
  Derived derived = game.derive(sweep.jobs);
  sweep.summary = std::move(derived.summary);
  std::ranges::move(derived.arrays, std::back_inserter(sweep.arrays));
}

}  // namespace gamesweep::jobs
