#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <unordered_set>

#include "solver/zigzag/bipartite/estimate.hpp"
#include "solver/zigzag/bipartite/expander.hpp"

namespace gamesweep::zigzag::bipartite {

// Estimates the share of a search that is done, from its table alone, so that the estimate holds for any
// number of threads and after a resume. It follows the moves that the search would choose, and divides each
// task's weight among the tasks that the move leaves. The share is that of the weight which ends on decided
// tasks. A task that is met again counts for nothing, since the search too will find it in the table.
template <typename Geometry>
class Survey {
 public:
  using Set = typename Geometry::Set;
  using Table = ProofTable<Geometry::key_words>;

  Survey(const Terrain<Geometry>& terrain, const Table& table, VectorLevel level)
      : terrain_(terrain), table_(table), expander_(terrain, table, level) {}

  Expander<Geometry>& expander() { return expander_; }

  // Of the tasks that have been opened, which must all be won. Their moves to `ignored` are not searched. It
  // looks closer the more `nodes` the search has taken, and costs a few thousandths as much.
  double share_done(const Set& ignored, std::uint64_t nodes) {
    finest_weight_ = std::max(1e-4, 1000 / static_cast<double>(nodes + 1));
    weigh_all({.end = expander_.tasks.size()}, 1, ignored);
    // The search takes the small tasks first, so those left are dearer than their weight says.
    return done_ / (done_ + 2 * (open_ + finest_weight_));
  }

 private:
  [[nodiscard]] std::optional<bool> known(std::uint32_t task) const {
    return table_.probe(expander_.tasks[task].key, expander_.tasks[task].hash);
  }

  // Tasks that lie side by side share most of their work, which evens out their costs.
  [[nodiscard]] double bulk(std::uint32_t task) const {
    return std::pow(estimate_cost(terrain_, expander_.tasks[task]), 0.1);
  }

  void weigh_all(const Choice& choice, double weight, const Set& ignored) {
    double total = 0;
    for (std::uint32_t task = choice.first; task < choice.end; ++task) total += bulk(task);
    for (std::uint32_t task = choice.first; task < choice.end; ++task)
      weigh(task, weight * (bulk(task) / total), ignored);
  }

  void weigh(std::uint32_t task, double weight, const Set& ignored) {
    const std::uint32_t first = expander_.tasks.size();
    const bool divides = expander_.tasks[task].part == Part::whole && !known(task) && expander_.split(task);
    if (divides &&
        (known(first).value_or(true) || Reducer<Geometry>::needs_every_cell(expander_.tasks[task].region))) {
      weigh_all({.first = first, .end = expander_.tasks.size()}, weight, ignored);
    } else if (met_.insert(expander_.tasks[task].hash).second) {
      if (known(task)) {
        done_ += weight;
      } else if (weight < finest_weight_) {
        open_ += weight;
      } else if (const std::optional<Choice> choice = cheapest_choice(task, ignored)) {
        weigh_all(*choice, weight, {});
      }
    }
    expander_.tasks.truncate(first);
  }

  // Nothing if the table refutes them all.
  std::optional<Choice> cheapest_choice(std::uint32_t task, const Set& ignored) {
    expander_.choices.truncate(0);
    expander_.expand(task, ignored);
    std::optional<Choice> cheapest;
    for (std::uint32_t number = 0; number < expander_.choices.size(); ++number) {
      Choice choice = expander_.choices[number];
      bool refuted = false;
      for (std::uint32_t part = choice.first; part < choice.end && !refuted; ++part) {
        const std::optional<bool> result = known(part);
        refuted = result == false;
        if (!result) choice.cost += estimate_cost(terrain_, expander_.tasks[part]);
      }
      if (!refuted && (!cheapest || choice.cost < cheapest->cost)) cheapest = choice;
    }
    return cheapest;
  }

  const Terrain<Geometry>& terrain_;
  const Table& table_;
  Expander<Geometry> expander_;
  std::unordered_set<std::uint64_t> met_;
  double finest_weight_ = 1;
  double done_ = 0;
  double open_ = 0;
};

}  // namespace gamesweep::zigzag::bipartite
