#include "solver/zigzag/bipartite/refutation_writer.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "solver/zigzag/certificate/opening.hpp"

namespace gamesweep::zigzag::bipartite {
namespace {

// Each lost task becomes one fact, which begins as the defender enters the task's token.
class RefutationWriter {
 public:
  explicit RefutationWriter(Retracer& retracer)
      : retracer_(retracer), space_(retracer.space()), log_(retracer.log()) {}

  // Of a first move and its mirror image the search tries only the lower, so the table lacks the other.
  void write(const Rules& rules, const Position& position) {
    const auto write_opening = [&](std::uint32_t task) {
      if (write_decomposed(task)) return;
      std::vector<Cell> moves = space_.moves(task);
      std::ranges::sort(moves);
      certificate::log_replies(rules, position, moves, [&](Cell move) { write_answer(task, move); }, log_);
    };
    write_reduced(position.token(), [&] { return space_.open(position, &reductions_); }, write_opening);
  }

 private:
  // What it will take to show a task lost, the least first.
  enum class Loss : std::uint8_t { at_once, in_table, unknown };

  struct Answer {
    Loss loss = Loss::unknown;
    Cell reply{};
  };

  // `push` pushes a task, unless its reductions leave the attacker no move.
  void write_reduced(Cell token, const auto& push, const auto& write_pushed) {
    const std::uint32_t task = space_.size();
    const std::size_t first_reduction = reductions_.size();
    if (push()) {
      write_pushed(task);
    } else {
      log_.join(0);
      log_.move(token);
    }
    log_reductions(reductions_, first_reduction, log_);
    space_.truncate(task);
  }

  void write_task(std::uint32_t task) {
    retracer_.once(task, [&] {
      if (!write_decomposed(task)) write_moves(task);
    });
  }

  // A lost core is lost without its tail, which the defender then never enters. A lost tail is entered as
  // soon as the attacker comes beside the exit, and until then the rest of the core pairs off.
  bool write_decomposed(std::uint32_t task) {
    for (std::size_t tried = 0; const std::optional<Decomposition> way = space_.decompose(task, tried);) {
      if (way->decisive == way->end) continue;
      const Loss of_core = loss_of_part(way->heir());
      const bool tries_tail = way->decisive < way->heir() && of_core != Loss::at_once;
      Answer exit = tries_tail ? best_exit(way->decisive) : Answer{};
      // The table may have kept the tail, and forgotten what lies behind its exits.
      if (tries_tail && std::min(exit.loss, of_core) == Loss::unknown &&
          space_.look_up(way->decisive) == false)
        exit = {Loss::in_table, recover_reply(way->decisive, std::nullopt)};
      if (exit.loss != Loss::unknown && exit.loss <= of_core) {
        const auto [entry, pairs] = space_.pair_all_but_one(way->heir(), exit.reply);
        write_reply(way->decisive, std::nullopt, exit.reply);
        log_.reply(entry);
        log_.wait(pairs);
        log_.move(space_.summary(task).token);
        return true;
      }
      if (of_core != Loss::unknown) {
        write_task(way->heir());
        return true;
      }
    }
    return false;
  }

  void write_moves(std::uint32_t task) {
    const std::vector<Cell> moves = space_.moves(task);
    for (const Cell move : moves) write_answer(task, move);
    log_.join(moves.size());
    log_.move(space_.summary(task).token);
  }

  void write_answer(std::uint32_t task, Cell move) {
    const Answer answer = best_answer(task, move);
    write_reply(task, move, answer.loss != Loss::unknown ? answer.reply : recover_reply(task, move));
    log_.reply(move);
  }

  void write_reply(std::uint32_t task, std::optional<Cell> move, Cell reply) {
    write_reduced(
        reply, [&] { return space_.push_reply(task, move, reply, &reductions_); },
        [&](std::uint32_t next) { write_task(next); });
  }

  [[nodiscard]] Loss loss_of_part(std::uint32_t task) const {
    if (retracer_.is_logged(task)) return Loss::at_once;
    return space_.look_up(task) == false ? Loss::in_table : Loss::unknown;
  }

  // The search looks up only the parts of a region with a single spare.
  Loss loss_of(std::uint32_t task) {
    std::size_t tried = 0;
    const std::optional<Decomposition> way =
        space_.summary(task).divides_exactly ? space_.decompose(task, tried) : std::nullopt;
    if (!way) return loss_of_part(task);
    const Loss of_core = loss_of_part(way->heir());
    return of_core != Loss::unknown ? of_core : loss_of_tail(way->first);
  }

  // The search keeps no tail that is plainly lost, and none with a single exit. To look behind every exit of
  // the others would take exponential time.
  Loss loss_of_tail(std::uint32_t tail) {
    if (const std::optional<bool> won = space_.look_up(tail)) return *won ? Loss::unknown : Loss::in_table;
    if (space_.replies(tail, std::nullopt).size() == 1) return best_answer(tail, std::nullopt).loss;
    const std::uint32_t next = space_.size();
    const bool is_plainly_lost = !space_.push_replies(tail, std::nullopt);
    space_.truncate(next);
    return is_plainly_lost ? Loss::at_once : Loss::unknown;
  }

  Answer best_exit(std::uint32_t tail) {
    return space_.look_up(tail) == true ? Answer{} : best_answer(tail, std::nullopt);
  }

  Answer best_answer(std::uint32_t task, std::optional<Cell> move) {
    const std::uint32_t next = space_.size();
    Answer best;
    for (const Cell reply : space_.replies(task, move)) {
      const Loss loss = space_.push_reply(task, move, reply, nullptr) ? loss_of(next) : Loss::at_once;
      space_.truncate(next);
      if (loss < best.loss) best = {loss, reply};
      if (loss == Loss::at_once) break;
    }
    return best;
  }

  // No reply is plainly lost.
  Cell recover_reply(std::uint32_t task, std::optional<Cell> move) {
    const std::uint32_t next = space_.size();
    Retracer::expect(space_.push_replies(task, move));
    const Cell reply = retracer_.recover_lost_token(next);
    space_.truncate(next);
    return reply;
  }

  Retracer& retracer_;
  TaskSpace& space_;
  certificate::ProofLog& log_;
  std::vector<certificate::Reduction> reductions_;  // Of the tasks along the path.
};

}  // namespace

void log_refutation(const Rules& rules, const Position& position, const MakeSpace& make_space,
                    certificate::ProofLog& log) {
  Retracer::walk(make_space, log,
                 [&](Retracer& retracer) { RefutationWriter(retracer).write(rules, position); });
}

}  // namespace gamesweep::zigzag::bipartite
