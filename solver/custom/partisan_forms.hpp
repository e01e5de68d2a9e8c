#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "solver/custom/theory.hpp"

namespace gamesweep::custom {

// Conway's values of partisan games in normal play. Each is held once, in canonical form: without dominated
// or reversible options, which by the theorems of On Numbers and Games change the outcome of no sum. A value
// is the number of its form, and 0 is the game without moves.
class PartisanForms final : public Theory {
 public:
  explicit PartisanForms(MemoryPool& memory);

  Value value_of(const Options& options, Pace& pace) override;
  void add(std::span<Value> sums, std::span<const Value> terms, Pace& pace) override;
  bool wins_moving_first(Value value, Player mover, Pace& pace) override;
  [[nodiscard]] bool has_lasting_values() const override { return false; }

 private:
  using Lists = std::array<std::vector<Value>, 2>;
  // A question about two games, and how many of their options have been looked at.
  struct Pair {
    Value first = 0;
    Value second = 0;
    std::size_t next = 0;
  };

  [[nodiscard]] std::span<const Value> options_of(Value game, Player player) const;
  Value form_of(const Lists& options);
  Value canonical(Lists options, Pace& pace);
  void drop_dominated(std::vector<Value>& options, Player player, Pace& pace);
  bool bypass_reversible(std::vector<Value>& options, Player player, Value game, Pace& pace);
  bool at_most(Value game, Value bound, Pace& pace);
  // Whether the player likes `game` at least as well as `rival`.
  bool prefers(Player player, Value game, Value rival, Pace& pace);
  [[nodiscard]] Value known_sum(Value first, Value second) const;
  Value sum(Value first, Value second, Pace& pace);

  // Form f has Left's options from `starts_[2f]`, and Right's from `starts_[2f + 1]`.
  Storage<Value> options_;
  Storage<std::size_t> starts_;
  // Finds a form by its options, one at a time: (node, option) leads to the next node.
  StateMap trie_;
  Value trie_nodes_ = 1;
  StateMap order_;
  StateMap sums_;
  // In place of recursion, which would be as deep as the game is long.
  Storage<Pair> comparisons_;
  Storage<Pair> additions_;
};

}  // namespace gamesweep::custom
