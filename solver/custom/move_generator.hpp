#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "solver/core/pace.hpp"
#include "solver/custom/rules.hpp"

namespace gamesweep::custom {

// From 1 to `block_size` legal moves of one rule.
struct MoveBlock {
  const MoveRule& rule;
  std::size_t count = 0;
  std::span<const Series> targets;  // As in the rule.

  [[nodiscard]] std::span<const Series> part(std::size_t index) const {
    const std::size_t width = targets.size() / rule.parts;
    return targets.subspan(index * width, width);
  }
};

// Arithmetic fails in a move that would be legal. Names the move and the state.
class FaultyMove : public BadRules {
 public:
  using BadRules::BadRules;
};

class MoveGenerator {
 public:
  // Returns false to see no more. It must not use the generator.
  using Visit = std::function<bool(const MoveBlock&)>;

  // The rules must outlive the generator.
  explicit MoveGenerator(const Rules& rules);

  // The moves of both players, in the order of the rules and their loops; a move that several give comes as
  // often. Throws FaultyMove.
  void generate(StateView state, Pace& pace, const Visit& visit);

 private:
  enum class Next : std::uint8_t { block, range, nothing };

  bool run_loop(std::size_t depth);
  bool run_range(std::size_t depth, const Range& range);
  Next run_block(std::size_t count);
  std::size_t keep_allowed(std::size_t count);
  std::size_t cut_progressions(std::size_t count);
  std::size_t keep_legal(std::size_t count);
  Number bound(const Program& program, std::size_t depth);
  [[noreturn]] void fail(Number fault, std::size_t loops, std::size_t move) const;
  Number* room(std::size_t index) { return &rooms_[index * block_size]; }

  const Rules& rules_;
  Evaluator evaluator_;
  std::vector<Series> variables_;  // The state's, then the loops'. Only the innermost loop's is not constant.
  std::vector<Series> targets_;
  std::vector<Number> rooms_;  // A block for each target, and one for the innermost loop's variable.

  // Of the present call.
  const MoveRule* rule_ = nullptr;
  Pace* pace_ = nullptr;
  const Visit* visit_ = nullptr;
};

}  // namespace gamesweep::custom
