#include "jobs/config/filter.hpp"

#include <algorithm>
#include <optional>

#include "jobs/claims/condition.hpp"
#include "jobs/game/details.hpp"
#include "jobs/table/status.hpp"

namespace gamesweep::jobs {
namespace {

class FilteredSweep final : public Sweep {
 public:
  FilteredSweep(std::shared_ptr<const Sweep> whole, std::vector<std::uint32_t> jobs)
      : whole_(std::move(whole)), jobs_(std::move(jobs)) {}

  [[nodiscard]] std::vector<Column> columns() const override { return whole_->columns(); }
  [[nodiscard]] std::size_t size() const override { return jobs_.size(); }
  [[nodiscard]] std::size_t skipped() const override { return whole_->skipped(); }
  [[nodiscard]] Row key(std::size_t job) const override { return whole_->key(jobs_[job]); }
  [[nodiscard]] JobEstimate estimate(std::size_t job) const override { return whole_->estimate(jobs_[job]); }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    return whole_->open_workspace(jobs_[job], memory);
  }
  [[nodiscard]] Answer solve(std::size_t job, JobContext& context) const override {
    return whole_->solve(jobs_[job], context);
  }
  [[nodiscard]] std::size_t most_ranks(std::size_t job) const override {
    return whole_->most_ranks(jobs_[job]);
  }
  bool help(std::size_t job, JobContext& context, const Errand& errand) const override {
    return whole_->help(jobs_[job], context, errand);
  }
  [[nodiscard]] std::unique_ptr<Sweep> miniatures(std::span<const std::size_t> jobs) const override {
    std::vector<std::size_t> in_whole(jobs.size());
    std::ranges::transform(jobs, in_whole.begin(), [&](std::size_t job) { return jobs_[job]; });
    return whole_->miniatures(in_whole);
  }

 private:
  std::shared_ptr<const Sweep> whole_;
  std::vector<std::uint32_t> jobs_;
};

Condition read_filter(const Setting& where, std::vector<Column> columns) {
  columns.insert(columns.end(), {status_column(), seconds_column()});
  const std::string& text = where.text();
  try {
    Condition condition(text, columns);
    for (const std::size_t index : condition.columns()) {
      if (columns[index].role == ColumnRole::key) continue;
      throw ConfigError(
          cited(columns[index].name) +
          " is not known before the run. Filter by position here, and by results in a claim's `when`");
    }
    return condition;
  } catch (const ConfigError& error) {
    where.fail(error.what());
  }
}

}  // namespace

Exclusion exclusion_by(const Setting& where, const Game& game) {
  return [where, &game, condition = std::optional<Condition>()](const KnownEntries& entries) mutable {
    if (!condition) condition = read_filter(where, game.columns);
    Row row(game.columns.size());
    for (const std::size_t column : condition->columns()) {
      const auto known =
          std::ranges::find(entries, game.columns[column].name, &KnownEntries::value_type::first);
      if (known != entries.end()) row[column] = known->second;
    }
    return condition->test(row, false).value == false;
  };
}

std::shared_ptr<const Sweep> filter_sweep(std::shared_ptr<const Sweep> sweep, const Setting& where) {
  const auto* detailed = dynamic_cast<const KeyDetails*>(sweep.get());
  std::vector<Column> columns = sweep->columns();
  if (detailed != nullptr) {
    const std::vector<Column> details = detailed->detail_columns();
    columns.insert(columns.begin(), details.begin(), details.end());
  }
  const Condition condition = read_filter(where, columns);
  std::vector<std::uint32_t> jobs;
  for (std::size_t job = 0; job < sweep->size(); ++job) {
    Row key = sweep->key(job);
    if (detailed != nullptr) {
      const Row details = detailed->details(job);
      key.insert(key.begin(), details.begin(), details.end());
    }
    const Truth truth = condition.test(key);
    if (!truth.fault.empty()) {
      where.fail(std::string(truth.fault) + " at " + describe_entries(columns, key, condition.columns()));
    }
    if (truth.value == true) jobs.push_back(static_cast<std::uint32_t>(job));
  }
  if (jobs.empty())
    where.fail("no jobs are left: this is true for none of the " + std::to_string(sweep->size()));
  return select_jobs(std::move(sweep), std::move(jobs));
}

std::shared_ptr<const Sweep> select_jobs(std::shared_ptr<const Sweep> sweep,
                                         std::vector<std::uint32_t> jobs) {
  return std::make_shared<FilteredSweep>(std::move(sweep), std::move(jobs));
}

}  // namespace gamesweep::jobs
