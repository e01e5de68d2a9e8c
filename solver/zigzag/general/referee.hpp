#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "solver/core/memory_pool.hpp"
#include "solver/zigzag/prover.hpp"
#include "solver/zigzag/strategy.hpp"

namespace gamesweep::zigzag {

inline constexpr std::size_t max_players = 4;

// Players are numbered in the order of their turns.
enum class Player : std::uint8_t { a, b, c, d };

constexpr Player player_of(Side side) { return static_cast<Player>(side); }

// Rules for two to four players. If being stuck loses, the player who moved last wins.
struct PartyRules {
  Board board;
  std::vector<Cell> goals;  // One for each player.
  Stuck stuck = Stuck::draw;
  std::optional<Strategy> strategy;  // Binds one of two players, in questions of what is possible.

  [[nodiscard]] Player to_move(const Position& position) const {
    return static_cast<Player>((position.path.size() - 1) % goals.size());
  }
};

inline constexpr int no_move_limit = 2047;

struct Question {
  enum class Kind : std::uint8_t {
    forced_win,    // Can the player win, whatever all the others do?
    possible_win,  // Is there any game that the player wins?
    possible_draw,
  };

  Kind kind = Kind::forced_win;
  Player player = Player::a;
  int moves = no_move_limit;  // By all players together. A longer game counts as a no.
};

// Answers what a Prover cannot be asked. It plays by the letter of the rules, since the provers' reductions
// keep neither the length of a game nor a bound player's moves.
class Referee {
 public:
  virtual ~Referee() = default;

  [[nodiscard]] virtual const PartyRules& rules() const = 0;

  // The path is legal, and may end on a goal. The move, if any, leads to the same verdict; it is set for a
  // `yes` unless the question is about a forced win of another player than the one to move, when it is set
  // for a `no`.
  virtual Finding ask(const Question& question, const Position& position, Budget& budget) = 0;

  // The same for a forced win under a limit on moves, but skips the moves that do not win even without the
  // limit. `guide` is a prover of the same rules. This uses one thread, since a prover serves one caller.
  virtual Finding ask_guided(const Question& question, const Position& position, Prover& /*guide*/,
                             Budget& budget) {
    return ask(question, position, budget);
  }

  [[nodiscard]] virtual SearchStatistics statistics() const = 0;
  virtual void save(ProgressWriter& writer) const = 0;
  virtual void restore(ProgressReader& reader) = 0;
};

std::unique_ptr<Referee> make_referee(PartyRules rules, MemoryPool& memory);

}  // namespace gamesweep::zigzag
