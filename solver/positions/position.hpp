#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/values/genus.hpp"
#include "solver/values/nimber.hpp"
#include "solver/values/player.hpp"

namespace gamesweep::values {
class CanonicalForms;                  // solver/values/canonical_forms.hpp
enum class ShortGame : std::uint32_t;  // solver/values/form_store.hpp
struct StoredGame;
}  // namespace gamesweep::values

namespace gamesweep::positions {

using values::Convention;
using values::Nimber;
using values::Player;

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
  Budget* budget = nullptr;     // For a position that must search to find them. Null sets no limit.

  [[nodiscard]] bool wants(Nimber left) const { return !value || *value == left; }
  // The same question for one part of a sum whose other parts have the value `rest`.
  [[nodiscard]] MoveQuery within(Nimber rest, std::size_t found) const {
    return {value ? std::optional(*value ^ rest) : std::nullopt, limit - found, budget};
  }
};

// Is given the states that one move leaves, side by side.
using OptionVisitor = std::function<void(std::span<const std::uint64_t> left)>;
using OptionLister = std::function<void(std::uint64_t state, const OptionVisitor& visit)>;

// One of the independent parts of a position, as misère play needs it: by its moves, since no value will do.
struct Component {
  std::uint64_t state = 0;
  // Whatever gives the states their meaning. Null for a part that equals a Nim heap, of the size `state`.
  std::shared_ptr<const void> game;
  OptionLister options;                             // Play must end.
  values::Temper temper = values::Temper::unknown;  // Set if a theorem says that the game is tame.
};

// One of the independent parts of a position, as a reader is told of it.
struct Part {
  std::string text;
  std::optional<Nimber> grundy;  // Empty if it is infinite.
  PositionPtr alone;             // In a partisan sum, in place of that: the part by itself.
};

// A position of any game that ends when a player cannot move. It never changes, and shares the tables that
// solve it with the positions that follow from it.
//
// In a partisan game it includes whose turn it is. Its moves are that player's and pass the turn, and the
// other player's options are the moves of `passed()`.
class Position {
 public:
  virtual ~Position() = default;

  [[nodiscard]] virtual std::string text() const = 0;
  [[nodiscard]] virtual Convention convention() const { return Convention::normal; }
  // A partisan position is asked for moves to a value only if it has a `star`.
  [[nodiscard]] virtual std::vector<Move> find_moves(const MoveQuery& query) const = 0;
  // The move with exactly that name. This lists every move, so a game that can have very many overrides it.
  [[nodiscard]] virtual std::optional<Move> find_move(std::string_view name) const;
  [[nodiscard]] std::vector<Move> moves(std::size_t limit) const { return find_moves({std::nullopt, limit}); }

  // A partisan game overrides these two and `solve`. In an impartial game the first is empty.
  [[nodiscard]] virtual std::optional<Player> mover() const { return std::nullopt; }
  [[nodiscard]] virtual PositionPtr passed() const;

  // The outcome for the player to move, that player's winning moves, and one move that keeps the outcome and
  // makes progress towards a win, unless there is no move. An impartial position is solved when it is made. A
  // partisan one may search here, and throws Interrupted if the budget ends first.
  [[nodiscard]] virtual Outcome solve(Budget& budget) const;
  [[nodiscard]] virtual std::vector<Move> find_wins(std::size_t limit, Budget& budget) const;
  [[nodiscard]] std::optional<Move> best_move(Budget& budget) const;
  // The same three without a budget.
  [[nodiscard]] Outcome outcome() const;
  [[nodiscard]] std::vector<Move> winning_moves(std::size_t limit) const;
  [[nodiscard]] std::optional<Move> best_move() const;

  // The canonical form in normal play, whoever is to move. A solver with a store of its own gives it by
  // `forms.adopt`. By default it is the nimber of an impartial position, and a partisan one is searched move
  // by move, for which `text` must tell positions apart and leave out the mover.
  [[nodiscard]] virtual values::ShortGame value(values::CanonicalForms& forms, Budget& budget) const;
  // Whether `first` wins by moving first in the sum of this position and a value, whoever is `mover`.
  [[nodiscard]] virtual bool wins_beside(const values::StoredGame& beside, Player first,
                                         Budget& budget) const;
  // Above 0 if `wins_beside` is far cheaper than `value`: a size, such as the number of free cells. A sum
  // never asks its dearest part for a value just to learn who wins.
  [[nodiscard]] virtual std::size_t dearness() const { return 0; }
  // Set if `find_moves` can be asked for a value: the size of the Nim heap that this is, beside any number.
  [[nodiscard]] virtual std::optional<Nimber> star() const { return grundy(); }

  // The rest is for impartial games.

  // Under the convention, like every value here. Empty in a partisan game, if it is infinite, and where a
  // theorem gives the outcome alone; a position of the last kind can be asked only for moves to zero.
  [[nodiscard]] virtual std::optional<Nimber> grundy() const = 0;
  // If the search of sums in misère play has solved it.
  [[nodiscard]] virtual std::optional<values::Genus> known_genus() const { return std::nullopt; }

  // Of a position of normal play. Throws std::invalid_argument if its game does not tell them.
  [[nodiscard]] virtual std::vector<Component> components() const;
  // The parts whose values add up to this one. Empty if it is not seen as a sum, as in misère play.
  [[nodiscard]] virtual std::vector<Part> parts() const { return {}; }

  // Where play need not end, a position may have an infinite value, and is then never lost.
  [[nodiscard]] virtual bool is_infinite() const { return false; }
  // There, a winning move may lead round in a circle. One that leaves the least lateness does not.
  [[nodiscard]] virtual std::uint64_t lateness() const { return 0; }
  // Enough moves for `best_move` to choose from: to that value, or else such as may keep a sum drawn.
  [[nodiscard]] virtual std::vector<Move> candidate_moves(std::optional<Nimber> value) const;
};

inline std::optional<Move> if_named(Move move, std::string_view name) {
  return move.name == name ? std::optional(std::move(move)) : std::nullopt;
}

// Adds a part to the text of a sum, as in `[a] + [b] - [c]`.
void append_part(std::string& sum, const std::string& part, bool is_negated = false);

// The game in which a player moves in any one part. The move `2:x` is x in the second part.
// Throws std::invalid_argument if a part's Grundy value is not known, or is of misère play: for that, make a
// MiserePosition of the sum.
PositionPtr sum_of(std::vector<PositionPtr> parts);

}  // namespace gamesweep::positions
