#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "solver/verify/logic.hpp"

namespace gamesweep::verify {

// A step on a larger board takes too long for there to be many.
inline constexpr std::size_t max_cells_for_long_proofs = 1024;
inline constexpr std::uint64_t max_steps_on_large_boards = 16;

// With a head, and the overhead of the container that holds it.
template <std::size_t Size>
inline constexpr std::size_t fact_bytes = sizeof(Fact<Size>) + 72;

template <std::size_t Size>
std::size_t bytes_of(const Fact<Size>& fact) {
  return fact_bytes<Size> + fact.heads.size() / 6 * 6 * sizeof(Cell);
}

// A machine between two steps.
template <std::size_t Size>
struct Run {
  std::uint64_t steps = 0;
  std::uint64_t bytes_read = 0;
  std::vector<Fact<Size>> stack;
  std::deque<Fact<Size>> kept;
};

// Runs the steps of one proof, or of one part, on a stack of facts. A step can use only facts that are
// already proved, so there is no way to write a cycle.
template <std::size_t Size>
class Machine {
 public:
  // `lemmas` are facts of the same hero from other parts. They count as kept before all others.
  Machine(const Game& game, std::size_t hero, Reader& reader, std::span<const Fact<Size>* const> lemmas = {})
      : game_(game), logic_(game, hero), in_(reader), length_(reader.bytes_left()), lemmas_(lemmas) {}

  // After `run` has thrown Stopped.
  Run<Size> pause() && { return {steps_, length_ - in_.bytes_left(), std::move(stack_), std::move(kept_)}; }
  // Before `run`.
  void resume(Run<Size> paused) {
    steps_ = paused.steps;
    in_.skip(paused.bytes_read);
    stack_ = std::move(paused.stack);
    kept_ = std::move(paused.kept);
    for (const Fact<Size>& fact : kept_) kept_bytes_ += bytes_of(fact);
  }

  // Up to and including `end`.
  void run(std::size_t memory, const Means& means) try {
    for (std::uint64_t number = in_.number(); number != 0; number = in_.number()) {
      ++steps_;
      require(Size <= max_cells_for_long_proofs || steps_ <= max_steps_on_large_boards,
              "there are too many steps for so large a board");
      apply(static_cast<Step>(number % step_codes), number / step_codes);
      Logic<Size>::tidy(top());
      stack_heads_ = std::max(stack_heads_, top().heads.size());
      require_memory(kept_bytes_ + 2 * stack_.size() * (fact_bytes<Size> + stack_heads_ * sizeof(Cell)) <=
                     memory);
      if (steps_ % 4096 != 0) continue;
      means.report_progress();
      means.stop_if_asked();
    }
  } catch (Rejected& error) {
    add_step_to(error);
    throw;
  }

  void conclude() try {
    require(stack_.size() == 1, "the proof does not end with one fact");
    logic_.conclude(top());
  } catch (Rejected& error) {
    add_step_to(error);
    throw;
  }

  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  std::deque<Fact<Size>>& kept() { return kept_; }

 private:
  void add_step_to(Rejected& error) const { error.add_place(" (step " + std::to_string(steps_) + ")"); }

  void apply(Step step, std::uint64_t operand) {
    const std::size_t size = game_.size();
    const auto cell = [&] { return Reader::checked(operand, size); };
    require(operand == 0 || (step != Step::shield && step != Step::keep && step != Step::mirror),
            "a step has an operand too many");
    switch (step) {
      case Step::join:
        if (operand == 0) stack_.emplace_back();
        for (; operand > 1; --operand, stack_.pop_back()) logic_.join(below_top(), top());
        return;
      case Step::move:
        return logic_.move(top(), cell());
      case Step::reply:
        return logic_.reply(top(), cell());
      case Step::shield:
        logic_.shield(below_top(), top());
        return stack_.pop_back();
      case Step::keep:
        kept_bytes_ += bytes_of(top());
        return kept_.push_back(top());
      case Step::recall:
        require(operand < kept_.size() + lemmas_.size(), "it recalls a fact that is not yet proved");
        if (operand < kept_.size()) return stack_.push_back(kept_[kept_.size() - 1 - operand]);
        return stack_.push_back(*lemmas_[kept_.size() + lemmas_.size() - 1 - operand]);
      case Step::halt:
        return logic_.halt(stack_.emplace_back(), cell());
      case Step::pairs:
      case Step::wait: {
        const Cells entries = in_.cells(operand, size);
        const Cells answers = in_.cells(operand, size);
        if (step == Step::wait) return logic_.wait(top(), entries, answers);
        return logic_.pairs(stack_.emplace_back(), entries, answers);
      }
      case Step::seal: {
        const Cells theirs = in_.cells(operand, size);
        return logic_.seal(top(), theirs, in_.cells(in_.number(), size));
      }
      case Step::dead_end:
        return logic_.dead_end(top(), cell(), in_.below(size));
      case Step::detour:
        return logic_.detour(top(), cell(), in_.below(size));
      case Step::mirror:
        return logic_.mirror(top(), in_.cells(size, size));
      default:
        throw Rejected("there is no such step");
    }
  }

  Fact<Size>& top() { return from_top(0); }
  Fact<Size>& below_top() { return from_top(1); }
  Fact<Size>& from_top(std::size_t depth) {
    require(depth < stack_.size(), "a step has too few facts to work on");
    return stack_[stack_.size() - 1 - depth];
  }

  const Game& game_;
  Logic<Size> logic_;
  Reader& in_;
  std::size_t length_;
  std::span<const Fact<Size>* const> lemmas_;
  std::vector<Fact<Size>> stack_;
  std::size_t stack_heads_ = 0;  // The most that one fact has had.
  std::deque<Fact<Size>> kept_;
  std::size_t kept_bytes_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace gamesweep::verify
