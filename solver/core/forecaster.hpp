#pragma once

#include <cassert>
#include <chrono>
#include <cstdint>
#include <optional>

#include "solver/core/budget.hpp"
#include "solver/core/outlook.hpp"

namespace gamesweep {

// The nodes that a prover's latest long question has taken, over all runs. It is saved with the table.
struct NodeTally {
  std::uint64_t question = 0;  // A hash. If two questions share it, only an estimate suffers.
  std::uint64_t nodes = 0;
};

// Turns the share of one question that is done into the time that is left, at the speed of this run.
class Forecaster {
 public:
  Forecaster(std::uint64_t question, NodeTally& tally, Budget& budget)
      : question_(question),
        tally_(tally),
        budget_(budget),
        earlier_nodes_(tally.question == question ? tally.nodes : 0) {}

  [[nodiscard]] std::uint64_t nodes() const { return earlier_nodes_ + budget_.work() - work_before_; }

  // A question that was too short for a report leaves the tally of an earlier one alone.
  void finish(bool decided) {
    if (tally_.question == question_) tally_.nodes = nodes();
    if (decided) publish(std::nullopt);
  }

  void report(double share_done) {
    assert(share_done > 0);
    tally_ = {question_, nodes()};
    const auto own_nodes = static_cast<double>(nodes() - earlier_nodes_);
    const double seconds = std::chrono::duration<double>(Budget::Clock::now() - start_).count();
    std::optional<Outlook::Forecast> forecast;
    if (own_nodes > 0) {
      const double nodes_left = static_cast<double>(nodes()) * (1 - share_done) / share_done;
      forecast = {share_done, nodes_left * seconds / own_nodes};
    }
    publish(forecast);
  }

 private:
  void publish(const std::optional<Outlook::Forecast>& forecast) const {
    if (OutlookWatch* const watch = OutlookWatch::of(budget_))
      watch->update([&](Outlook& outlook) { outlook.forecast = forecast; });
  }

  std::uint64_t question_;
  NodeTally& tally_;
  Budget& budget_;
  std::uint64_t earlier_nodes_;
  std::uint64_t work_before_ = budget_.work();
  Budget::Clock::time_point start_ = Budget::Clock::now();
};

}  // namespace gamesweep
