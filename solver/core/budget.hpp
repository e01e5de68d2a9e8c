#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <utility>

namespace gamesweep {

class Partners;  // solver/core/partners.hpp

// The budget ended. The solver that throws this keeps what it has proved, and can be asked again.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("stopped before the answer was found") {}
};

// One job's link to whoever runs it: when to give up, when to save, and signs of life. A default budget
// never ends. Solvers poll it every few milliseconds of work, never at each node.
class Budget {
 public:
  using Clock = std::chrono::steady_clock;

  Budget() = default;
  explicit Budget(const std::atomic<bool>* stop, Clock::time_point deadline = Clock::time_point::max())
      : stop_(stop), deadline_(deadline) {}

  // A slice of `whole`, which also ends after about so much work. Its work counts for both; it saves nothing.
  Budget(Budget& whole, std::uint64_t most_work) : whole_(&whole), most_work_(most_work) {}

  // A slice for a *glance*: a short search on the caller's thread alone, which changes nothing but the
  // entries of its table. So many threads may glance at once.
  static Budget glance(Budget& whole, std::uint64_t most_work) { return {whole, most_work, true}; }
  [[nodiscard]] bool is_glance() const { return is_glance_; }

  // Safe from any thread. Once true, it stays true.
  [[nodiscard]] bool exhausted() const {
    if (whole_ != nullptr) return work() >= most_work_ || whole_->exhausted();
    return (stop_ != nullptr && stop_->load(std::memory_order_relaxed)) ||
           (deadline_ != Clock::time_point::max() && Clock::now() >= deadline_);
  }

  // Work done so far, in the solver's own steps, for progress lines. Safe from any thread.
  void add_work(std::uint64_t steps) {
    work_.fetch_add(steps, std::memory_order_relaxed);
    if (whole_ != nullptr) whole_->add_work(steps);
  }
  [[nodiscard]] std::uint64_t work() const { return work_.load(std::memory_order_relaxed); }
  // Before this slice ends.
  [[nodiscard]] std::uint64_t work_left() const {
    return whole_ == nullptr ? UINT64_MAX : most_work_ - std::min(most_work_, work());
  }

  // Asks a long solver to pause at intervals, so that `save` can read its progress.
  void save_every(Clock::duration interval, std::function<void()> save) {
    interval_ = interval;
    save_ = std::move(save);
    next_save_ = Clock::now() + interval;
  }
  [[nodiscard]] bool save_due() const { return save_ && Clock::now() >= next_save_; }

  // Called by the job's own thread, while none of the solver's other threads run.
  void save_if_due() {
    if (!save_due()) return;
    save_();
    next_save_ = Clock::now() + interval_;
  }

  // Other processes that work on the same job, or null. For the job's own thread.
  [[nodiscard]] Partners* partners() const { return partners_; }
  void set_partners(Partners* partners) { partners_ = partners; }

 private:
  Budget(Budget& whole, std::uint64_t most_work, bool is_glance)
      : whole_(&whole), most_work_(most_work), is_glance_(is_glance) {}

  Budget* whole_ = nullptr;
  std::uint64_t most_work_ = 0;
  bool is_glance_ = false;
  const std::atomic<bool>* stop_ = nullptr;
  Clock::time_point deadline_ = Clock::time_point::max();
  std::atomic<std::uint64_t> work_{0};
  Clock::duration interval_{};
  Clock::time_point next_save_{};
  std::function<void()> save_;
  Partners* partners_ = nullptr;
};

}  // namespace gamesweep
