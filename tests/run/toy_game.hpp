#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <numeric>

#include "jobs/config/plan.hpp"
#include "tests/support/sample_results.hpp"

namespace gamesweep::jobs {

// Counts its steps, and can go on from a saved count.
struct ToyWorkspace : Workspace {
  explicit ToyWorkspace(
      MemoryPool& pool, std::function<void()> hook = [] {})
      : memory(pool), while_restoring(std::move(hook)) {}
  [[nodiscard]] bool resumable() const override { return true; }
  [[nodiscard]] bool keeps_all() const override { return true; }
  void save(ProgressWriter& writer) const override {
    writer.put(steps);
    writer.write(std::vector<std::byte>(ballast));
  }
  void restore(ProgressReader& reader) override {
    std::ignore = reader.get(steps);
    while_restoring();
    for (std::byte byte{}; reader.get(byte);) ++ballast;
  }

  std::int64_t steps = 0;
  std::size_t ballast = 0;  // Bytes that it saves after them.
  Reservation memory;
  std::function<void()> while_restoring;
};

// A game that does what a test tells it to, and notes which jobs it is asked to solve.
struct Toy {
  Game game{.name = "toy"};
  std::function<JobEstimate(std::int64_t)> estimate = [](std::int64_t) { return JobEstimate{}; };
  // Returns whether the job is finished.
  std::function<bool(std::int64_t, ToyWorkspace&, JobContext&)> work = [](auto&&...) { return true; };
  std::function<void()> while_restoring = [] {};
  std::mutex mutex;
  std::vector<std::int64_t> asked;

  // Each sweep is a range of numbers, with both ends.
  Plan plan(const std::vector<std::pair<std::int64_t, std::int64_t>>& ranges);
};

class ToySweep : public Sweep {
 public:
  ToySweep(Toy& toy, std::int64_t first, std::int64_t last) : toy_(&toy), first_(first), last_(last) {}

  [[nodiscard]] std::vector<Column> columns() const override { return sample_columns(); }
  [[nodiscard]] std::size_t size() const override { return static_cast<std::size_t>(last_ - first_ + 1); }
  [[nodiscard]] Row key(std::size_t job) const override { return {number(job)}; }
  [[nodiscard]] JobEstimate estimate(std::size_t job) const override { return toy_->estimate(number(job)); }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t /*job*/,
                                                          MemoryPool& memory) const override {
    return std::make_unique<ToyWorkspace>(memory, toy_->while_restoring);
  }
  [[nodiscard]] Answer solve(std::size_t job, JobContext& context) const override {
    const std::int64_t n = number(job);
    {
      const std::scoped_lock lock(toy_->mutex);
      toy_->asked.push_back(n);
    }
    if (!toy_->work(n, dynamic_cast<ToyWorkspace&>(*context.workspace), context)) {
      return {{"unknown", Value(), "not zero", 1}, false};
    }
    return {sample_values(n), true, {{"copies/" + std::to_string(n), {"place"}, {1}, std::vector{n}}}};
  }

 private:
  [[nodiscard]] std::int64_t number(std::size_t job) const { return first_ + static_cast<std::int64_t>(job); }

  Toy* toy_;
  std::int64_t first_;
  std::int64_t last_;
};

inline Plan Toy::plan(const std::vector<std::pair<std::int64_t, std::int64_t>>& ranges) {
  Plan made{.name = "toy"};
  for (const auto& [first, last] : ranges) {
    made.sweeps.push_back({"sweep" + std::to_string(made.sweeps.size()), &game,
                           std::make_shared<ToySweep>(*this, first, last)});
  }
  return made;
}

}  // namespace gamesweep::jobs
