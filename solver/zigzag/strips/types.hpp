#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/core/flat_map.hpp"
#include "solver/core/interner.hpp"

// An end is the first cells of a strip, counted down each column in turn. The rest of the board needs to know
// only its type, which says what the attacker can force whenever the token comes to a port: a free cell
// outside the end, beside a free cell of it.
//
//     . . . p        The end (.) with its ports (p). A port is named by its slot: its row, plus the
//     . . . p        number of rows if its column is odd. So a type keeps its meaning two columns later.
//     . . p
//     . . p          docs/reference/strips.md has the definitions and the proofs.
namespace gamesweep::zigzag::strips {

using Words = std::span<const std::uint32_t>;

// Results by a pair of numbers.
using Memo = FlatMap<std::uint64_t, 1>;
constexpr std::array<std::uint64_t, 1> pair_key(std::uint32_t high, std::uint32_t low) {
  return {std::uint64_t{high} << 32U | low};
}

inline constexpr int max_rows = 12;

using Slot = std::uint32_t;
using Slots = std::uint32_t;  // A set.

constexpr Slots only(Slot slot) { return Slots{1} << slot; }

// The attacker is the player of whom we ask whether it can force a win.
enum class Mover : std::uint8_t { attacker, defender };

constexpr Mover other(Mover mover) { return mover == Mover::attacker ? Mover::defender : Mover::attacker; }

// For each mover, whether it counts for the attacker that this player is stuck.
using StuckWins = std::array<bool, 2>;

// An arrival for each port and mover. At a slot that it does not list, no move leads into the end.
enum class Type : std::uint32_t { lost, empty };

// A disjunction of terms. A term is a set of arrivals, and says that the attacker can make play either end in
// its favour or leave the end by one of those. No term implies another, and no arrival of a term another.
enum class Formula : std::uint32_t { never, always };

enum class ArrivalId : std::uint32_t {};

constexpr Formula constant(bool value) { return value ? Formula::always : Formula::never; }
// What having no move adds to a player's other moves.
constexpr Formula neutral(Mover mover) { return constant(mover == Mover::defender); }

template <typename Id>
constexpr std::uint32_t number(Id id) {
  return static_cast<std::uint32_t>(id);
}

// The token stands on a port.
struct Arrival {
  Slot slot = 0;
  Mover mover = Mover::attacker;
  bool can_enter = false;
  Formula entry = Formula::never;  // What follows a move into the end. Neutral if there is none.
  Type rest = Type::lost;          // What remains if the token moves on outside.

  // Whatever lies outside, unless the port is a goal.
  [[nodiscard]] bool is_won() const { return mover == Mover::attacker && entry == Formula::always; }
  [[nodiscard]] bool is_lost() const { return can_enter && entry == Formula::never && rest == Type::lost; }
  bool operator==(const Arrival&) const = default;
};

// Calls `visit(term)` until it returns true. A formula's words are its terms, each after its length.
template <typename Visit>
bool any_term(Words formula, Visit visit) {
  for (std::size_t place = 0; place < formula.size(); place += formula[place] + 1) {
    if (visit(formula.subspan(place + 1, formula[place]))) return true;
  }
  return false;
}

template <typename Visit>
void each_term(Words formula, Visit visit) {
  any_term(formula, [&](Words term) {
    visit(term);
    return false;
  });
}

// The types of one end, their parts, and their order.
class Types {
 public:
  Types(StuckWins stuck_wins, MemoryPool& memory);

  [[nodiscard]] Words terms(Formula formula) const { return formulas_[number(formula)]; }
  [[nodiscard]] Words arrivals(Type type) const {
    return type == Type::lost ? Words() : types_[number(type)];
  }
  [[nodiscard]] Arrival operator[](ArrivalId id) const {
    const Words words = arrivals_[number(id)];
    return {words[0] >> 2, static_cast<Mover>(words[0] >> 1 & 1), (words[0] & 1) != 0, Formula{words[1]},
            Type{words[2]}};
  }
  [[nodiscard]] Arrival arrival(Type type, Slot slot, Mover mover) const;
  // What follows if the mover has no move outside.
  [[nodiscard]] Formula forced(const Arrival& arrival) const {
    return arrival.can_enter ? arrival.entry : constant(stuck_wins_[number(arrival.mover)]);
  }

  Formula formula(Words terms) { return Formula{formulas_.intern(terms)}; }
  ArrivalId id(const Arrival& arrival);
  // In order of slot and mover.
  Type type(std::span<const Arrival> arrivals);
  // One spelling for arrivals that mean the same.
  [[nodiscard]] Arrival plain(Arrival arrival) const;

  // Whether `better` is at least as good for the attacker, whatever lies outside.
  bool implies(ArrivalId worse, ArrivalId better);
  bool implies(Formula worse, Formula better);
  bool implies(Type worse, Type better);
  void forget_order();

  void save(ProgressWriter& writer) const;
  [[nodiscard]] bool restore(ProgressReader& reader);

 private:
  bool implies(const Arrival& worse, const Arrival& better);

  StuckWins stuck_wins_;
  Interner<std::uint32_t> formulas_;
  Interner<std::uint32_t> arrivals_;
  Interner<std::uint32_t> types_;
  Memo formula_order_;
  Memo arrival_order_;
  Memo type_order_;
};

}  // namespace gamesweep::zigzag::strips
