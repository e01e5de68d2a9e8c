#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "solver/values/canonical_forms.hpp"

namespace gamesweep::values {

// A few nimbers, or all but a few.
struct NimberSet {
  bool is_complement = false;
  std::vector<Nimber> listed;  // Ascending.

  [[nodiscard]] bool contains(Nimber nimber) const;
  [[nodiscard]] std::optional<Nimber> least() const;
};

// The terms of a sum, by what it costs to add them.
struct SortedTerms {
  SortedTerms(std::span<const ShortGame> terms, CanonicalForms& forms, Pace& pace);

  // Games with the same sum, for which no large infinitesimal was added to a game that is not simple.
  [[nodiscard]] std::vector<ShortGame> kept_apart(CanonicalForms& forms, Pace& pace) const;

  ShortGame simple = ShortGame::zero;  // The sum of the simple ones.
  std::vector<ShortGame> hiding;       // Play in these may leave a large infinitesimal.
  std::vector<ShortGame> plain;
};

// Plays a sum beside every Nim heap at once, at a cost that does not depend on the size of any nimber.
class BesideNimbers {
 public:
  BesideNimbers(const CanonicalForms& forms, Pace& pace)
      : forms_(forms), pace_(pace), room_(forms.store()->memory()) {}

  // The heaps beside which the player wins the sum of the games by moving second. Empty if play is too long
  // to follow.
  std::optional<NimberSet> won_second(std::vector<ShortGame> games, Player player);

 private:
  // The games are in order and none is simple, once `won_second` has looked at them.
  struct Terms {
    std::vector<ShortGame> games;
    Int128 number = 0;  // In `grains`.
    Int128 ups = 0;

    auto operator<=>(const Terms&) const = default;
  };

  NimberSet won_second(Terms terms, Player player, unsigned depth);
  NimberSet search(const Terms& terms, Player player, unsigned depth);
  NimberSet without_good_move(const Terms& terms, Player mover, unsigned depth);

  const CanonicalForms& forms_;
  Pace& pace_;
  Reservation room_;
  std::map<std::tuple<Terms, Player>, NimberSet> known_;
};

}  // namespace gamesweep::values
