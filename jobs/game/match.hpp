#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/game/figures.hpp"
#include "solver/core/budget.hpp"
#include "solver/core/outcome.hpp"

namespace gamesweep::jobs {

// Says why, to the person who typed the move.
class IllegalMove : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct RatedMove {
  std::string move;                  // As it is typed.
  Outcome value = Outcome::unknown;  // `first` if whoever makes the move can then force a win.
  std::string detail;                // Such as the Grundy value that it leaves.
};

constexpr std::string_view move_value_name(Outcome value) {
  return std::array{"unknown", "wins", "loses", "draws"}[static_cast<std::size_t>(value)];
}

struct Hints {
  std::vector<RatedMove> moves;
  bool complete = true;  // False if there are too many to list. A winning move, if any, is among them.
};

struct Ending {
  Outcome outcome = Outcome::unknown;  // `first` if the player who would move next has won.
  std::string reason;
};

// A part of why a position has its value.
struct Reason {
  std::string text;  // The first sentence can stand alone.
  std::optional<BoardFigure> board;
};

// The most that the player to move can hope for, by an argument that needs no search.
struct Ceiling {
  Outcome at_best = Outcome::draw;
  Reason reason;
};

// Texts that are equal only for positions from which the same game is left.
struct Identity {
  std::string exact;
  std::string up_to_mirrors;
};

// A two-player game under way. The players alternate.
class Match {
 public:
  virtual ~Match() = default;

  // The aim, and how to type a move.
  [[nodiscard]] virtual std::string instructions() const = 0;
  // One line.
  [[nodiscard]] virtual std::string position() const = 0;
  [[nodiscard]] virtual std::optional<BoardFigure> board() const { return std::nullopt; }
  [[nodiscard]] virtual std::optional<Ending> ending() const = 0;

  // At most `limit` of the legal moves, as they are typed. Needs no search.
  [[nodiscard]] virtual std::vector<std::string> moves(std::size_t limit) const = 0;

  // These three need a game that has not ended. What the budget leaves open is `unknown`.
  virtual Hints hints(Budget& budget) = 0;
  virtual RatedMove best_move(Budget& budget) = 0;
  // Throws IllegalMove, and then changes nothing.
  virtual void play(std::string_view move) = 0;

  // Takes back the last `play`.
  virtual void undo() = 0;

  // The canonical form of the position, as text. Empty if it has none, as in misère play. Throws Interrupted.
  [[nodiscard]] virtual std::optional<std::string> value(Budget& /*budget*/) { return std::nullopt; }

  // The rest is for `explain`. The last two need a game that has not ended.
  // The names of the player to move and of the other.
  [[nodiscard]] virtual std::array<std::string, 2> players() const { return {"First", "Second"}; }
  [[nodiscard]] virtual Identity identity() const { return {position(), position()}; }
  // Comes back to this position from any other, as one `play` that `undo` takes back. Empty if the match has
  // no quicker way than its moves, which is only slow in a game of thousands.
  [[nodiscard]] virtual std::function<void()> bookmark() { return {}; }
  [[nodiscard]] virtual std::optional<Ceiling> ceiling() const { return std::nullopt; }
  [[nodiscard]] virtual std::vector<Reason> reasons(const Hints& /*hints*/, Budget& /*budget*/) const {
    return {};
  }
};

}  // namespace gamesweep::jobs
