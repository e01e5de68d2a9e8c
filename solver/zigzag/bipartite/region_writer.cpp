#include "solver/zigzag/bipartite/region_writer.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "solver/zigzag/certificate/opening.hpp"
#include "solver/zigzag/moves.hpp"

namespace gamesweep::zigzag::bipartite {
namespace {

// By key, the moves that were found while all walkers paused. Nothing for a task that is lost.
using Recovered = std::map<std::vector<std::uint64_t>, std::optional<Cell>>;

class RegionWriter {
 public:
  RegionWriter(TaskSpace& space, Recovered& recovered, certificate::ProofLog& log)
      : space_(space), recovered_(recovered), log_(log) {}

  // The attacker is to move.
  void write(const Position& position) {
    expect(space_.open(position));
    write_task(space_.size() - 1);
  }

 private:
  static void expect(bool won) {
    if (!won) throw std::logic_error("the search and the certificate disagree on a position");
  }

  [[nodiscard]] bool is_logged(std::uint32_t task) const {
    const TaskSpace::Summary summary = space_.summary(task);
    return log_.knows({summary.key, summary.hash});
  }

  // Leaves the task's fact on the log's stack.
  void write_task(std::uint32_t task) {
    const std::uint32_t first = space_.size();
    const TaskSpace::Summary summary = space_.summary(task);
    std::array<std::uint64_t, TaskSpace::most_key_words> words;  // A copy, since the tasks may move.
    std::ranges::copy(summary.key, words.begin());
    // The search looks up only the parts of a region with a single spare.
    if (summary.divides_exactly && write_decomposed(task)) return space_.truncate(first);
    if (!summary.has_replies && summary.part != Part::tail) {
      write_choice(task, summary);  // A last move is no longer than its recall.
    } else {
      log_.once({std::span(words).first(summary.key.size()), summary.hash}, summary.size, [&] {
        if (summary.divides_exactly || !write_decomposed(task)) write_choice(task, summary);
      });
    }
    space_.truncate(first);
  }

  // False if the task is won only by a move. Since it is won, so are the decisive tasks of a decomposition.
  bool write_decomposed(std::uint32_t task) {
    for (std::size_t tried = 0; const std::optional<Decomposition> way = space_.decompose(task, tried);) {
      if (!way->stands([&](std::uint32_t part) { return !is_won(part); })) continue;
      write_task(way->heir());
      for (std::uint32_t tail = way->heir(); tail-- > way->first;) {
        write_task(tail);
        log_.shield();
      }
      return true;
    }
    return false;
  }

  bool is_won(std::uint32_t task) {
    if (is_logged(task)) return true;
    const std::optional<bool> stored = space_.look_up(task);
    return stored ? *stored : recover_move(task).has_value();
  }

  // One whole task for each reply. The search's own run of tasks does not say which belong to which.
  void write_choice(std::uint32_t task, const TaskSpace::Summary& summary) {
    const std::optional<Cell> move =
        summary.part == Part::tail ? std::nullopt : std::optional(choose_move(task));
    const std::uint32_t first = space_.size();
    expect(space_.push_replies(task, move));
    const std::uint32_t end = space_.size();
    for (std::uint32_t reply = first; reply < end; ++reply) write_task(reply);
    log_.join(end - first);
    if (!move) return;
    log_.move(*move);
    log_.reply(summary.token);
  }

  // Of the moves that are known to win, the one that leaves the fewest new tasks.
  Cell choose_move(std::uint32_t task) {
    if (const std::optional<Cell> only = space_.only_move(task)) return *only;
    const std::uint32_t first = space_.size();
    const std::span<const Choice> choices = space_.expand(task, {});
    std::optional<Cell> best;
    std::size_t fewest = SIZE_MAX;
    for (const Choice& choice : choices) {
      const std::size_t count = choices.size() == 1 ? 0 : new_tasks(choice);
      if (count < fewest) best = space_.move_of(choice);
      fewest = std::min(fewest, count);
      if (fewest == 0) break;
    }
    space_.truncate(first);
    if (!best) best = recover_move(task);
    expect(best.has_value());
    return best.value();
  }

  // SIZE_MAX unless every task is known to be won.
  [[nodiscard]] std::size_t new_tasks(const Choice& choice) const {
    std::size_t count = 0;
    for (std::uint32_t task = choice.first; task < choice.end; ++task) {
      if (is_logged(task)) continue;
      if (!space_.look_up(task).value_or(false)) return SIZE_MAX;
      ++count;
    }
    return count;
  }

  static std::optional<Cell> move_of(const Finding& found) {
    if (found.verdict == Verdict::unknown) throw Interrupted();
    return found.move;
  }

  // Searches a task that the table has forgotten. Nothing if it is lost. Beside other walkers, only a glance
  // is made at once. A longer search waits until it has the table and all threads to itself.
  std::optional<Cell> recover_move(std::uint32_t task) {
    Budget& whole = log_.budget();
    if (log_.alone()) return move_of(space_.search({task}, whole, {}));
    const std::span<const std::uint64_t> words = space_.summary(task).key;
    const std::vector<std::uint64_t> key(words.begin(), words.end());
    if (!recovered_.contains(key)) {
      Budget glance = Budget::glance(whole, 1U << 18U);
      if (const Finding found = space_.search({task}, glance, {}); found.verdict != Verdict::unknown)
        return found.move;
      const std::shared_ptr<TaskSpace> apart = space_.set_apart(task, task + 1);  // It outlives this writer.
      log_.when_alone([&recovered = recovered_, &whole, apart, key] {
        recovered[key] = move_of(apart->search({0}, whole, {}));
      });
    }
    return recovered_.at(key);
  }

  TaskSpace& space_;
  Recovered& recovered_;
  certificate::ProofLog& log_;
};

}  // namespace

void log_region_win(const Rules& rules, Side attacker, const Position& position,
                    const std::function<std::unique_ptr<TaskSpace>()>& make_space,
                    certificate::ProofLog& log) {
  Recovered recovered;
  log.walk([&](certificate::ProofLog& own_log) {
    const std::unique_ptr<TaskSpace> space = make_space();
    RegionWriter writer(*space, recovered, own_log);
    if (position.to_move() == attacker) return writer.write(position);
    const auto answer = [&](Cell reply) { writer.write(after(position, reply)); };
    certificate::log_replies(rules, position, space->safe_moves(position), answer, own_log);
  });
}

}  // namespace gamesweep::zigzag::bipartite
