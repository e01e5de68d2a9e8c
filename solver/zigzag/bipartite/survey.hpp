#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <queue>
#include <unordered_set>
#include <utility>

#include "solver/zigzag/bipartite/expander.hpp"
#include "solver/zigzag/bipartite/move_rater.hpp"

namespace gamesweep::zigzag::bipartite {

// Estimates the share of a search that is done, from its table alone, so that the estimate holds for any
// number of threads and after a resume. It unfolds the top of the proof along the moves that the search would
// choose, the largest task first, and counts how many of the tasks at the edge are decided.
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
  double share_done(Set ignored, std::uint64_t nodes) {
    add_to_edge({.end = expander_.tasks.size()});
    for (auto steps = std::clamp<std::uint64_t>(nodes / 1000, 400, 4000); steps > 0 && !edge_.empty();
         --steps) {
      const std::uint32_t task = edge_.top().second;
      edge_.pop();
      unfold(task, std::exchange(ignored, {}));
    }
    for (; !edge_.empty(); edge_.pop()) count(edge_.top().second);
    if (done_ == 0) return 0;
    // Later tasks find more in the table than earlier ones did, which the first power allows for. The second
    // allows for guesses that will be refuted, as those round an island often are.
    const double left =
        1.3 * std::pow((open_ + 1) / done_, 0.6) * std::pow(1 + 2500 * islands_ / (open_ + done_), 0.17);
    return 1 / (1 + left);
  }

 private:
  [[nodiscard]] std::optional<bool> known(std::uint32_t task) const {
    return table_.probe(expander_.tasks[task].key, expander_.tasks[task].hash);
  }

  void count(std::uint32_t task) {
    const Region<Geometry>& region = expander_.tasks[task].region;
    ++(known(task) ? done_ : open_);
    if (terrain_.geometry().outline(region.ours, region.theirs).has_island) ++islands_;
  }

  void add_to_edge(const Choice& choice) {
    for (std::uint32_t task = choice.first; task < choice.end; ++task) {
      if (met_.insert(expander_.tasks[task].hash).second) edge_.emplace(expander_.tasks[task].size, task);
    }
  }

  void unfold(std::uint32_t task, const Set& ignored) {
    if (!known(task).value_or(true)) return count(task);
    if (const std::uint32_t lean = expander_.tasks.size();
        expander_.add_lean(task) && known(lean).value_or(true))
      return unfold(lean, ignored);
    const std::uint32_t first = expander_.tasks.size();
    if (expander_.tasks[task].part == Part::whole && expander_.split(task) &&
        (known(first).value_or(true) || Reducer<Geometry>::needs_every_cell(expander_.tasks[task].region))) {
      return add_to_edge({.first = first, .end = expander_.tasks.size()});
    }
    if (const std::optional<Choice> choice = cheapest_choice(task, ignored)) add_to_edge(*choice);
  }

  // Nothing if the table refutes them all.
  std::optional<Choice> cheapest_choice(std::uint32_t task, const Set& ignored) {
    expander_.choices.truncate(0);
    expander_.expand(task, ignored);
    const MoveRater rater(terrain_, expander_.tasks[task]);
    std::optional<Choice> cheapest;
    for (std::uint32_t number = 0; number < expander_.choices.size(); ++number) {
      Choice choice = expander_.choices[number];
      bool refuted = false;
      for (std::uint32_t part = choice.first; part < choice.end && !refuted; ++part) {
        const std::optional<bool> result = known(part);
        refuted = result == false;
        if (!result) choice.cost += rater.cost(choice, expander_.tasks[part]);
      }
      if (!refuted && (!cheapest || choice.cost < cheapest->cost)) cheapest = choice;
    }
    return cheapest;
  }

  const Terrain<Geometry>& terrain_;
  const Table& table_;
  Expander<Geometry> expander_;
  std::unordered_set<std::uint64_t> met_;
  std::priority_queue<std::pair<int, std::uint32_t>> edge_;  // The size, and the task.
  double done_ = 0;
  double open_ = 0;
  double islands_ = 0;
};

}  // namespace gamesweep::zigzag::bipartite
