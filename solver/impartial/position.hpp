#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/impartial/nimber.hpp"

namespace gamesweep::impartial {

class Position;
using PositionPtr = std::shared_ptr<const Position>;

struct Move {
  std::string name;                   // As a player would type it; differs between a position's moves.
  std::function<PositionPtr()> play;  // The position after the move.
};

// Which moves a caller wants.
struct MoveQuery {
  std::optional<Nimber> value;  // Only those that leave this Grundy value.
  std::size_t limit = 0;        // At most so many.

  [[nodiscard]] bool wants(Nimber left) const { return !value || *value == left; }
  // The same question for one part of a sum whose other parts have the value `rest`.
  [[nodiscard]] MoveQuery within(Nimber rest, std::size_t found) const {
    return {value ? std::optional(*value ^ rest) : std::nullopt, limit - found};
  }
};

// A solved position of any impartial game. It never changes, and shares the tables that solve it with the
// positions that follow from it, so none of these calls searches.
class Position {
 public:
  virtual ~Position() = default;

  [[nodiscard]] virtual std::string text() const = 0;
  // Empty where a theorem gives the outcome alone. Such a position can be asked only for moves to zero.
  [[nodiscard]] virtual std::optional<Nimber> grundy() const = 0;
  [[nodiscard]] virtual std::vector<Move> find_moves(const MoveQuery& query) const = 0;
  // The move with exactly that name. This lists every move, so a game that can have very many overrides it.
  [[nodiscard]] virtual std::optional<Move> find_move(std::string_view name) const;

  // A lost position always has its value, which is zero.
  [[nodiscard]] Outcome outcome() const {
    return grundy() == Nimber::zero ? Outcome::second : Outcome::first;
  }
  [[nodiscard]] std::vector<Move> moves(std::size_t limit) const { return find_moves({std::nullopt, limit}); }
  [[nodiscard]] std::vector<Move> winning_moves(std::size_t limit) const {
    return outcome() == Outcome::first ? find_moves({Nimber::zero, limit}) : std::vector<Move>{};
  }
};

// The runs of digits in a move's name. One that is far above `largest_heap` counts as 0.
std::vector<Heap> numbers_in(std::string_view name);

inline std::optional<Move> if_named(Move move, std::string_view name) {
  return move.name == name ? std::optional(std::move(move)) : std::nullopt;
}

// The game in which a player moves in any one part. The move `2:x` is x in the second part.
// Throws std::invalid_argument if a part has no Grundy value.
PositionPtr sum_of(std::vector<PositionPtr> parts);

}  // namespace gamesweep::impartial
