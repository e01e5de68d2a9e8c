#include "bench/fit/proof_graph.hpp"

namespace gamesweep::bench {

// The sizes of the subtrees of the dominator tree, whose root stands above all tasks that nothing uses.
std::vector<float> ProofGraph::dominated() const {
  constexpr Id unseen = 0;
  std::vector<Id> dominator(size(), unseen);
  for (Id task = size(); task-- > 0;) {
    if (dominator[task] == unseen) dominator[task] = size();
    for (const Id used : used_by(task)) {
      Id one = dominator[used] == unseen ? task : dominator[used];
      for (Id another = task; one != another;) {
        Id& lower = one < another ? one : another;
        lower = dominator[lower];
      }
      dominator[used] = one;
    }
  }
  std::vector<float> counts(size() + 1, 1);
  for (Id task = 0; task < size(); ++task) counts[dominator[task]] += counts[task];
  return counts;
}

std::vector<float> ProofGraph::shared_out() const {
  std::vector<float> users(size());
  for (const Id used : used_) ++users[used];
  std::vector<float> counts(size(), 1);
  for (Id task = 0; task < size(); ++task) {
    for (const Id used : used_by(task)) counts[task] += counts[used] / users[used];
  }
  return counts;
}

std::vector<float> ProofGraph::costs() const {
  std::vector<float> costs = shared_out();
  const std::vector<float> alone = dominated();
  for (Id task = 0; task < size(); ++task) costs[task] = (costs[task] + alone[task]) / 2;
  return costs;
}

}  // namespace gamesweep::bench
