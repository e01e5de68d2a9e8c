#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solver/core/search_team.hpp"
#include "solver/zigzag/bipartite/estimate.hpp"
#include "solver/zigzag/bipartite/expander.hpp"

// Which task a thread enters next. This changes no result.
namespace gamesweep::zigzag::bipartite {

// A task, and the choice that leaves it.
struct Branch {
  std::uint32_t choice = 0;
  std::uint32_t task = 0;
};

// Of the open tasks of a choice, the one that looks likeliest to be lost, since that would make the others
// needless.
template <typename Geometry>
std::optional<std::uint32_t> next_task(const Terrain<Geometry>& terrain, const Stack<Task<Geometry>>& tasks,
                                       const Choice& choice) {
  std::optional<std::uint32_t> next;
  int least = INT_MAX;
  for (std::uint32_t number = choice.first; number < choice.end; ++number) {
    if (tasks[number].won) continue;
    const int safety = estimate_safety(terrain, tasks[number]);
    if (safety < least) {
      least = safety;
      next = number;
    }
  }
  return next;
}

// For a thread that finds another in the next task. A lone search would need a later task of that choice only
// if those before it are won, and a later choice only if those before it are lost. So each open task of the
// choices from `first` on is worth the chance of that, and a little less for each thread that is in it.
// Threads then part among the replies to a safe move and among the moves of a task that looks lost, and go
// on together where it could be either.
template <typename Geometry>
[[gnu::noinline]] Branch branch_to_share(const Expander<Geometry>& expander, std::uint32_t first,
                                         const TeamMember& member) {
  constexpr int score_for_each_thread = -10;
  constexpr int risk_of_lasting = 2 * 64;  // A task that is still busy is likelier to be lost than most.
  const Stack<Task<Geometry>>& tasks = expander.tasks;
  Branch best;
  double most = -1;
  double choice_needed = 1;
  for (std::uint32_t number = first; number < expander.choices.size() && choice_needed > most; ++number) {
    const Choice& choice = expander.choices[number];
    std::vector<std::pair<int, std::uint32_t>> order;
    for (std::uint32_t task = choice.first; task < choice.end; ++task) {
      if (!tasks[task].won) order.emplace_back(estimate_safety(expander.terrain(), tasks[task]), task);
    }
    std::ranges::sort(order);
    double all_won = 1;
    for (const auto& [safety, task] : order) {
      const std::uint64_t hash = tasks[task].hash;
      const int score = score_for_each_thread * static_cast<int>(member.crowd(hash)) - member.dislike(hash);
      const double worth = choice_needed * all_won * from_score(score);
      if (worth > most) {
        most = worth;
        best = {number, task};
      }
      all_won /= 1 + from_score(tasks[task].risk + risk_of_lasting);
    }
    choice_needed *= 1 - all_won;
  }
  return best;
}

}  // namespace gamesweep::zigzag::bipartite
