#pragma once

#include <optional>
#include <vector>

#include "solver/core/outcome.hpp"
#include "solver/zigzag/general/referee.hpp"

// Questions beyond the value of a position. An optional result is empty if the budget ends first.
namespace gamesweep::zigzag {

// The moves of a game that the winner ends as early, and the loser as late, as they can. There are two
// players, and `winner` can force a win.
std::optional<std::vector<Cell>> quickest_win(Referee& referee, Side winner, Position position,
                                              Budget& budget);

// The same, and far sooner: a prover of the same rules tells which moves win at all.
std::optional<std::vector<Cell>> quickest_win(Referee& referee, Prover& guide, Side winner, Position position,
                                              Budget& budget);

struct StrategyTrial {
  Outcome worst = Outcome::unknown;  // `first` is the player who follows the strategy.
  std::vector<Cell> refutation;      // The moves of a shortest game with that result, unless it is a win.
};

// Plays the referee's strategy against every reply, in every way that it allows.
std::optional<StrategyTrial> try_strategy(Referee& referee, const Position& position, Budget& budget);

struct PartyResult {
  bool finished = false;
  std::size_t ruled_out = 0;     // So many players, from the first on, are proved unable to force a win.
  std::optional<Player> winner;  // Who can force a win against all the others, if anyone can.
  std::optional<Cell> move;      // A winning move, if that is the player to move.
};

PartyResult find_winner(Referee& referee, const Position& position, Budget& budget);

}  // namespace gamesweep::zigzag
