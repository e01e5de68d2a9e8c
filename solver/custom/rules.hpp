#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "solver/custom/program.hpp"
#include "solver/values/player.hpp"

// A game whose rules the user states. A state gives each variable a number from 0 up.
namespace gamesweep::custom {

using State = std::vector<Number>;
using StateView = std::span<const Number>;

using values::Player;

// first, first + step... up to last.
struct Range {
  Program first;
  Program last;
  Number step = 1;  // At least 1.
};

struct Loop {
  std::string variable;
  std::vector<Range> ranges;
};

// One move for each value of the loops' variables. Programs number these after the state's variables.
struct MoveRule {
  std::optional<Player> by;      // Empty: either player.
  std::vector<Loop> loops;       // The outermost first.
  Program condition;             // Empty: always.
  std::size_t parts = 1;         // How many states the move leaves.
  std::vector<Program> targets;  // For each part, each variable. A negative result makes the move illegal.
};

struct Rules {
  std::vector<std::string> variables;
  std::vector<MoveRule> moves;
  Number largest_constant = 0;  // In any program.
  bool finite = false;          // The user vouches that play ends, however high it climbs.

  [[nodiscard]] bool is_partisan() const;
  // Whether some move leaves a sum of several states.
  [[nodiscard]] bool splits() const;
  // Such as `x=3 y=4`.
  [[nodiscard]] std::string text(StateView state) const;
};

// The rules describe no finite game, or their arithmetic fails. Says where.
class BadRules : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gamesweep::custom
