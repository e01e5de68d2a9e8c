#include "solver/zigzag/bipartite/region_writer.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "solver/zigzag/certificate/opening.hpp"
#include "solver/zigzag/moves.hpp"

namespace gamesweep::zigzag::bipartite {
namespace {

class RegionWriter {
 public:
  explicit RegionWriter(Retracer& retracer)
      : retracer_(retracer), space_(retracer.space()), log_(retracer.log()) {}

  // The attacker is to move.
  void write(const Position& position) {
    Retracer::expect(space_.open(position, nullptr));
    write_task(space_.size() - 1);
  }

 private:
  // Leaves the task's fact on the log's stack.
  void write_task(std::uint32_t task) {
    const std::uint32_t first = space_.size();
    const TaskSpace::Summary summary = space_.summary(task);
    // The search looks up only the parts of a region with a single spare.
    if (summary.divides_exactly && write_decomposed(task)) return space_.truncate(first);
    if (!summary.has_replies && summary.part != Part::tail) {
      write_choice(task, summary);  // A last move is no longer than its recall.
    } else {
      retracer_.once(task, [&] {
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
    if (retracer_.is_logged(task)) return true;
    const std::optional<bool> stored = space_.look_up(task);
    return stored ? *stored : retracer_.recover_move(task).has_value();
  }

  // One whole task for each reply. The search's own run of tasks does not say which belong to which.
  void write_choice(std::uint32_t task, const TaskSpace::Summary& summary) {
    const std::optional<Cell> move =
        summary.part == Part::tail ? std::nullopt : std::optional(choose_move(task));
    const std::uint32_t first = space_.size();
    Retracer::expect(space_.push_replies(task, move));
    const std::uint32_t end = space_.size();
    for (std::uint32_t reply = first; reply < end; ++reply) write_task(reply);
    log_.join(end - first);
    if (!move) return;
    log_.move(*move);
    log_.reply(summary.token);
  }

  // Of the moves that are known to win, the one that leaves the fewest new tasks.
  Cell choose_move(std::uint32_t task) {
    if (const std::vector<Cell> moves = space_.moves(task); moves.size() == 1) return moves.front();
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
    if (!best) best = retracer_.recover_move(task);
    Retracer::expect(best.has_value());
    return best.value();
  }

  // SIZE_MAX unless every task is known to be won.
  [[nodiscard]] std::size_t new_tasks(const Choice& choice) const {
    std::size_t count = 0;
    for (std::uint32_t task = choice.first; task < choice.end; ++task) {
      if (retracer_.is_logged(task)) continue;
      if (!space_.look_up(task).value_or(false)) return SIZE_MAX;
      ++count;
    }
    return count;
  }

  Retracer& retracer_;
  TaskSpace& space_;
  certificate::ProofLog& log_;
};

}  // namespace

void log_region_win(const Rules& rules, Side attacker, const Position& position, const MakeSpace& make_space,
                    certificate::ProofLog& log) {
  Retracer::walk(make_space, log, [&](Retracer& retracer) {
    RegionWriter writer(retracer);
    if (position.to_move() == attacker) return writer.write(position);
    const auto answer = [&](Cell reply) { writer.write(after(position, reply)); };
    certificate::log_replies(rules, position, retracer.space().safe_moves(position), answer, retracer.log());
  });
}

}  // namespace gamesweep::zigzag::bipartite
