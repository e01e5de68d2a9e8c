#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/core/flat_map.hpp"
#include "solver/core/interner.hpp"
#include "solver/core/pace.hpp"
#include "solver/values/player.hpp"

namespace gamesweep::values {

// The value of a partisan game in normal play, as its number in a `CanonicalForms`. Equal games have one
// number, below 2^31. `zero` is the game without moves.
enum class ShortGame : std::uint32_t { zero = 0 };

// Holds each value once, in canonical form: without dominated or reversible options, which by the theorems of
// Conway's On Numbers and Games change the outcome of no sum. For one thread at a time. A call that throws
// Interrupted or OutOfBudget loses nothing that was known before.
class CanonicalForms {
 public:
  using Options = std::array<std::vector<ShortGame>, 2>;  // Left's and Right's.

  explicit CanonicalForms(MemoryPool& memory);

  // The options may repeat.
  ShortGame with_options(Options options, Pace& pace);
  // Sorted by their numbers.
  [[nodiscard]] std::span<const ShortGame> options_of(ShortGame game, Player player) const;

  ShortGame sum(ShortGame first, ShortGame second, Pace& pace);
  bool at_most(ShortGame game, ShortGame bound, Pace& pace);
  bool wins_moving_first(ShortGame game, Player mover, Pace& pace);

  void save(ProgressWriter& writer) const;
  // Into one that has not been used. Each game keeps its number. False if the stream holds no forms.
  [[nodiscard]] bool restore(ProgressReader& reader);

 private:
  // A question about two games, and how many of their options have been looked at.
  struct Pair {
    ShortGame first{};
    ShortGame second{};
    std::size_t next = 0;
  };

  ShortGame form_of(const Options& options);
  void drop_dominated(std::vector<ShortGame>& options, Player player, Pace& pace);
  bool bypass_reversible(std::vector<ShortGame>& options, Player player, ShortGame game, Pace& pace);
  // Whether the player likes `game` at least as well as `rival`.
  bool prefers(Player player, ShortGame game, ShortGame rival, Pace& pace);
  [[nodiscard]] std::optional<bool> known_at_most(ShortGame game, ShortGame bound) const;
  [[nodiscard]] std::optional<ShortGame> known_sum(ShortGame first, ShortGame second) const;

  Interner<ShortGame> forms_;  // Each is the count of Left's options, then those, then Right's.
  std::vector<ShortGame> scratch_;
  FlatMap<std::uint64_t, 1> order_;
  FlatMap<std::uint64_t, 1> sums_;
  // In place of recursion, which would be as deep as the game is long.
  Storage<Pair> comparisons_;
  Storage<Pair> additions_;
};

}  // namespace gamesweep::values
