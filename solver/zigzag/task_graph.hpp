#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag {

// The tasks of one attacker's search, laid open so that they can be shared out. A task is won if all the
// tasks of one of its options are.
class TaskGraph {
 public:
  using Id = std::uint32_t;

  struct Option {
    std::vector<Id> tasks;      // The likeliest to be lost comes first.
    bool settles = false;       // Once its first task is won, no later option can do better.
    std::optional<Cell> move;   // If the option is a move in a real position.
    std::vector<double> costs;  // If given, by task: what the prover compares this option with the others by.
  };

  virtual ~TaskGraph() = default;

  // The attacker is to move, and is not beside its goal. Nothing if it has plainly lost.
  virtual std::optional<Id> open(const Position& position) = 0;
  virtual std::vector<Option> options(Id task) = 0;

  // Letters, digits and dots. Under the same rules, equal names mean equal verdicts, in any version.
  [[nodiscard]] virtual std::string name(Id task) const = 0;
  // A guess at the nodes that it will take, the same on every machine.
  [[nodiscard]] virtual double cost(Id task) const = 0;

  // These use the prover's table.
  [[nodiscard]] virtual std::optional<bool> look_up(Id task) const = 0;
  virtual void learn(Id task, bool won, std::uint64_t work) = 0;
  virtual Verdict prove(Id task, Budget& budget) = 0;
};

}  // namespace gamesweep::zigzag
