#include "solver/zigzag/bipartite/survey.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <queue>
#include <unordered_set>
#include <utility>

namespace gamesweep::zigzag::bipartite {
namespace {

class Survey {
 public:
  explicit Survey(TaskSpace& space) : space_(space) {}

  double share_done(std::span<const Cell> ignored, std::uint64_t nodes, std::size_t most_bytes) {
    // A growing stack holds its tasks three times over, and the edge takes the rest.
    const std::size_t most_tasks = most_bytes / (4 * space_.bytes_per_task());
    add_to_edge(0, space_.size());
    for (auto steps = std::clamp<std::uint64_t>(nodes / 1000, 400, 4000);
         steps > 0 && !edge_.empty() && space_.size() < most_tasks; --steps) {
      const std::uint32_t task = edge_.top().second;
      edge_.pop();
      unfold(task, std::exchange(ignored, {}));
    }
    for (; !edge_.empty(); edge_.pop()) count(edge_.top().second);
    // A forecast must not vanish when a refutation leaves nothing done at the edge.
    done_ = std::max(done_, 1.0);
    // Later tasks find more in the table than earlier ones did, which the power allows for.
    return 1 / (1 + std::pow((open_ + 1) / done_, 0.6));
  }

 private:
  [[nodiscard]] bool is_lost(std::uint32_t task) const { return space_.look_up(task) == false; }

  void count(std::uint32_t task) { ++(space_.look_up(task) ? done_ : open_); }

  void add_to_edge(std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t task = first; task < end; ++task) {
      const TaskSpace::Summary summary = space_.summary(task);
      if (met_.insert(summary.hash).second) edge_.emplace(summary.size, task);
    }
  }

  void unfold(std::uint32_t task, std::span<const Cell> ignored) {
    if (is_lost(task)) return count(task);
    for (std::size_t tried = 0; const std::optional<Decomposition> way = space_.decompose(task, tried);) {
      if (!way->stands([&](std::uint32_t part) { return is_lost(part); })) continue;
      return way->first == way->heir() ? unfold(way->heir(), ignored) : add_to_edge(way->first, way->end);
    }
    std::optional<Choice> cheapest;
    for (const Choice& choice : space_.expand(task, ignored)) {
      const std::optional<double> cost = space_.open_cost(task, choice);
      if (cost && (!cheapest || *cost < cheapest->cost)) cheapest.emplace(choice).cost = *cost;
    }
    if (cheapest) add_to_edge(cheapest->first, cheapest->end);
  }

  TaskSpace& space_;
  std::unordered_set<std::uint64_t> met_;
  std::priority_queue<std::pair<std::size_t, std::uint32_t>> edge_;  // The size, and the task.
  double done_ = 0;
  double open_ = 0;
};

}  // namespace

double share_done(TaskSpace& space, std::span<const Cell> ignored, std::uint64_t nodes,
                  std::size_t most_bytes) {
  return Survey(space).share_done(ignored, nodes, most_bytes);
}

}  // namespace gamesweep::zigzag::bipartite
