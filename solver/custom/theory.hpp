#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "solver/core/pace.hpp"
#include "solver/custom/state_table.hpp"
#include "solver/values/form_store.hpp"

namespace gamesweep::custom {

// The values that each player can move to. An impartial game uses Left's alone.
using Options = std::array<std::span<const Value>, 2>;

// How much must be known of a state to say who wins it, and any sum that it can be part of.
class Theory {
 public:
  virtual ~Theory() = default;

  [[nodiscard]] virtual Value value_of(const Options& options, Pace& pace) = 0;
  // Adds each term to the sum in its place. Only a theory for moves that split has this.
  virtual void add(std::span<Value> sums, std::span<const Value> terms, Pace& pace);
  [[nodiscard]] virtual bool wins_moving_first(Value value, Player mover, Pace& pace) = 0;
  // Empty unless the values are canonical forms.
  [[nodiscard]] virtual std::optional<values::StoredGame> form_of(Value /*value*/) const {
    return std::nullopt;
  }
  // For values that mean something only to this object. If it cannot be restored, neither can they.
  virtual void save(ProgressWriter& /*writer*/) const {}
  [[nodiscard]] virtual bool restore(ProgressReader& /*reader*/) { return true; }
};

// With `misere`, whoever cannot move wins, and the rules must not split.
//   impartial            the Grundy value, or in misère play the same mex with 1 where there is no move
//   partisan             the outcome class
//   partisan, splitting  the canonical form, since outcome classes do not add
// With `canonical`, which is for normal play, every partisan game has canonical forms.
std::unique_ptr<Theory> theory_for(const Rules& rules, bool misere, bool canonical, MemoryPool& memory);

}  // namespace gamesweep::custom
