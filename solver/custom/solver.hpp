#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/interner.hpp"
#include "solver/core/progress.hpp"
#include "solver/custom/line.hpp"
#include "solver/custom/move_generator.hpp"
#include "solver/custom/theory.hpp"

namespace gamesweep::custom {

// States that are played side by side, sorted.
using Sum = std::vector<State>;

// Finds the value of a state from those of all that can follow it, and keeps them. For one thread at a time.
class Solver {
 public:
  // Returns false to see no more.
  using OptionVisit = std::function<bool(Sum after)>;

  // Most states should lie between zero and `corner`. `theory_for` explains the two flags.
  Solver(std::shared_ptr<const Rules> rules, bool misere, bool canonical, StateView corner,
         MemoryPool& memory);

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const Theory& theory() const { return *theory_; }
  [[nodiscard]] bool misere() const { return misere_; }

  // Throws BadRules, OutOfBudget or Interrupted, and then keeps what it has solved. After Interrupted it
  // also keeps its line of play, for when it is asked about the same start.
  Value solve(StateView start, Budget& budget);
  // Solves each state, and adds them up.
  Value solve(const Sum& sum, Budget& budget);
  bool wins_moving_first(Value value, Player mover, Budget& budget);

  // What the mover can leave of a solved state; if a value is given, only sums that have it. A sum that
  // several moves leave comes as often.
  void for_each_option(StateView state, Player mover, std::optional<Value> value, const OptionVisit& visit);

  // For a search of sums that knows states by a single number.
  [[nodiscard]] Interner<Number>& numbers() { return numbers_; }

  void save(ProgressWriter& writer) const;
  // Into one that has not been used.
  void restore(ProgressReader& reader);

 private:
  void search(Pace& pace);
  void visit_top(Pace& pace);
  bool find_values(const MoveBlock& block, std::span<Value> values, Pace& pace);
  void push_unsolved(const MoveBlock& block, std::size_t most_on_line);
  void note_winning_moves(const MoveBlock& block, std::span<const Value> values);
  void abandon_line();

  std::shared_ptr<const Rules> rules_;
  bool misere_;
  std::unique_ptr<Theory> theory_;
  MoveGenerator generator_;
  StateTable table_;
  Interner<Number> numbers_;
  Line line_;
  std::array<Storage<Value>, 2> options_;  // Room for those of the state that is visited.
  std::vector<Value> terms_ = std::vector<Value>(block_size);
  State scratch_;

  // A table asks for the moves to value 0 right after it has a start solved. Noting them on the way saves
  // generating every move twice.
  static constexpr std::size_t most_noted = 256;
  State noted_start_;  // Empty unless `noted_` has all of its moves.
  std::vector<Sum> noted_;
};

}  // namespace gamesweep::custom
