#include "solver/zigzag/bipartite/retracer.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <span>
#include <stdexcept>

namespace gamesweep::zigzag::bipartite {
namespace {

std::optional<Cell> found_move(const Finding& found) {
  if (found.verdict == Verdict::unknown) throw Interrupted();
  return found.move;
}

}  // namespace

void Retracer::walk(const MakeSpace& make_space, certificate::ProofLog& log,
                    const std::function<void(Retracer&)>& write) {
  Recovered recovered;
  log.walk([&](certificate::ProofLog& own_log) {
    const std::unique_ptr<TaskSpace> space = make_space();
    Retracer retracer(*space, recovered, own_log);
    write(retracer);
  });
}

void Retracer::expect(bool agrees) {
  if (!agrees) throw std::logic_error("the search and the certificate disagree on a position");
}

bool Retracer::is_logged(std::uint32_t task) const {
  const TaskSpace::Summary summary = space_.summary(task);
  return log_.knows({summary.key, summary.hash});
}

void Retracer::once(std::uint32_t task, const std::function<void()>& write) {
  const TaskSpace::Summary summary = space_.summary(task);
  std::array<std::uint64_t, TaskSpace::most_key_words> words;  // A copy, since the tasks may move.
  std::ranges::copy(summary.key, words.begin());
  log_.once({std::span(words).first(summary.key.size()), summary.hash}, summary.size, write);
}

std::optional<Cell> Retracer::recover_move(std::uint32_t task) { return recover(task, task + 1, {0}); }

Cell Retracer::recover_lost_token(std::uint32_t first) {
  const std::optional<Cell> token = recover(first, space_.size(), {});
  expect(token.has_value());
  return token.value();
}

// Beside other walkers, only a glance is made at once. A longer search waits until it has the table and all
// threads to itself.
std::optional<Cell> Retracer::recover(std::uint32_t first, std::uint32_t end, const TaskSpace::Root& root) {
  Budget& whole = log_.budget();
  const std::shared_ptr<TaskSpace> apart = space_.set_apart(first, end);  // It may outlive this writer.
  if (log_.alone()) return found_move(apart->search(root, whole, {}));
  std::vector<std::uint64_t> key{root.task.has_value() ? 1U : 0U};
  for (std::uint32_t task = first; task < end; ++task)
    std::ranges::copy(space_.summary(task).key, std::back_inserter(key));
  if (!recovered_.contains(key)) {
    Budget glance = Budget::glance(whole, 1U << 18U);
    if (const Finding found = apart->search(root, glance, {}); found.verdict != Verdict::unknown)
      return found.move;
    log_.when_alone([&recovered = recovered_, &whole, apart, root, key] {
      recovered[key] = found_move(apart->search(root, whole, {}));
    });
  }
  return recovered_.at(key);
}

}  // namespace gamesweep::zigzag::bipartite
