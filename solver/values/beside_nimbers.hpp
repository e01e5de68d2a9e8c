#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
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

// Plays a sum beside every Nim heap at once, at a cost that does not depend on the size of any nimber.
class BesideNimbers {
 public:
  BesideNimbers(const CanonicalForms& forms, Pace& pace)
      : forms_(forms), pace_(pace), room_(forms.store()->memory()) {}

  // The heaps beside which the player wins the sum of the games by moving second. Empty if play is too long
  // to follow.
  std::optional<NimberSet> won_second(const std::array<ShortGame, 3>& games, Player player);

 private:
  // Each of the games is zero or not simple, once `won_second` has looked at them.
  struct Terms {
    std::array<ShortGame, 3> games{};
    Dyadic number;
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
