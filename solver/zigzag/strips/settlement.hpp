#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <vector>

#include "solver/zigzag/strips/bounds.hpp"
#include "solver/zigzag/strips/outcome_table.hpp"

namespace gamesweep::zigzag::strips {

// The bounds have stopped short of some start's value.
class Unsettled : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Bounds for the starts of one sample, improved until each start has a proof of its value: a win for one
// player, or at least a draw for both.
class Settlement {
 public:
  Settlement(const Strip& strip, const Start& sample, MemoryPool& memory);

  // One round for one question. Returns `is_settled()`. Throws Unsettled.
  bool advance(Meter& meter);
  [[nodiscard]] bool is_settled() const { return settled_; }
  [[nodiscard]] std::size_t rounds() const;

  // Nothing if the question has not been needed.
  std::optional<std::array<End*, 2>> ends(Question question);
  // With which all of those ends repeat.
  Cycle cycle();

  void save(ProgressWriter& writer) const;
  [[nodiscard]] bool restore(ProgressReader& reader);

 private:
  struct Standing {
    std::size_t wins = 0;     // Of starts on boards past two columns.
    std::vector<Start> open;  // The starts that a win might settle.
  };
  // For each question.
  std::array<Standing, all_questions.size()> survey(Meter& meter);

  Strip strip_;
  Start sample_;
  MemoryPool& memory_;
  std::vector<Bounds> bounds_;  // For `all_questions`, or for the first two if there are no draws.
  bool settled_ = false;
};

}  // namespace gamesweep::zigzag::strips
