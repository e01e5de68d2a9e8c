#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "solver/core/flat_map.hpp"
#include "solver/core/pace.hpp"
#include "solver/values/form_store.hpp"

namespace gamesweep::values {

// Conway's arithmetic of short games (On Numbers and Games; Siegel, Combinatorial Game Theory, chapter II).
// Every result is in canonical form: without dominated or reversible options, which change the outcome of no
// sum.
//
// One thread uses it at a time, and many of them may share a store. Nothing here recurses as deep as a game
// is long. A call that throws Interrupted, OutOfBudget, std::overflow_error or std::length_error loses no
// value.
class CanonicalForms {
 public:
  using Options = std::array<std::vector<ShortGame>, 2>;  // Left's and Right's.
  static constexpr std::size_t most_listed_options = std::size_t{1} << 16U;

  explicit CanonicalForms(MemoryPool& memory) : CanonicalForms(std::make_shared<FormStore>(memory)) {}
  explicit CanonicalForms(std::shared_ptr<FormStore> store);

  [[nodiscard]] const std::shared_ptr<FormStore>& store() const { return store_; }
  [[nodiscard]] const Form& operator[](ShortGame game) const {
    return game < first_draft ? (*store_)[game] : draft_;
  }

  ShortGame simple(const SimpleGame& game) { return store_->add(game); }
  // The options may repeat.
  ShortGame with_options(Options options, Pace& pace);
  // Throws std::length_error for a nimber with more than `most_listed_options`.
  std::vector<ShortGame> options_of(ShortGame game, Player player);

  // The same value, in this store.
  ShortGame adopt(const StoredGame& value, Pace& pace);
  ShortGame negative(ShortGame game, Pace& pace);
  ShortGame sum(ShortGame first, ShortGame second, Pace& pace);
  ShortGame difference(ShortGame first, ShortGame second, Pace& pace) {
    return sum(first, negative(second, pace), pace);
  }
  ShortGame total(std::span<const ShortGame> terms, Pace& pace);
  // From now on it forgets no sum. A single long one needs that to go on from a save.
  void keep_all_sums() { keeps_sums_ = true; }

  bool at_most(ShortGame game, ShortGame bound, Pace& pace);
  // Whether the player likes `game` at least as well as `rival`.
  bool prefers(Player player, ShortGame game, ShortGame rival, Pace& pace) {
    return player == Player::left ? at_most(rival, game, pace) : at_most(game, rival, pace);
  }
  [[nodiscard]] bool wins_moving_first(ShortGame game, Player mover) const {
    return mover == Player::left ? (*this)[game].upper > Bound() : (*this)[game].lower < Bound();
  }
  [[nodiscard]] OutcomeClass class_of(ShortGame game) const {
    return outcome_class(wins_moving_first(game, Player::left), wins_moving_first(game, Player::right));
  }

  // The store, and the sums and comparisons so far.
  void save(ProgressWriter& writer) const;
  // As `FormStore::restore`.
  [[nodiscard]] bool restore(ProgressReader& reader);

 private:
  // A *draft* is the game whose canonical form is being found. Each gets a new name from here on.
  static constexpr ShortGame first_draft{1U << 31U};

  struct Pair {
    ShortGame first{};
    ShortGame second{};

    [[nodiscard]] std::array<std::uint64_t, 1> key() const {
      return {static_cast<std::uint64_t>(first) << 32U | static_cast<std::uint64_t>(second)};
    }
  };
  // Places among a player's options.
  struct Places {
    std::uint64_t next = 0;
    std::uint64_t end = 0;
  };
  // Whether the first of the games is at most the second, as far as their options have been looked at.
  struct Comparison {
    Pair games;
    Player mover = Player::left;
    Places options;
  };
  using Memo = FlatMap<std::uint64_t, 1>;

  // canonical_forms.cpp
  [[nodiscard]] std::uint64_t option_count(ShortGame game, Player player) const;
  ShortGame option(ShortGame game, Player player, std::uint64_t place);
  void drop_dominated(std::vector<ShortGame>& options, Player player, Pace& pace);
  bool bypass_reversible(std::vector<ShortGame>& options, Player player, Pace& pace);
  [[nodiscard]] std::optional<SimpleGame> as_simple(const Options& options) const;
  // Of options that are canonical already.
  ShortGame add_form(Options& options);
  void join(const Options& options);
  // Forgets what it can find again, if that takes much of the memory.
  void limit(Memo& memo) const;

  // comparison.cpp
  Places contenders(ShortGame game, Player player, ShortGame rival, Pace& pace);
  [[nodiscard]] std::optional<bool> known_at_most(Pair games) const;
  void remember(Pair games, bool is_at_most);

  // sums.cpp
  ShortGame copy(const FormStore& source, ShortGame game, bool negates, Memo& copies, Pace& pace);
  std::optional<ShortGame> known_sum(Pair terms);
  void add_or_wait(Pair terms, Pace& pace);
  void remember_sum(Pair terms, ShortGame whole);

  // large_sums.cpp: `game` is not simple, and `large` has a large infinitesimal.
  std::optional<ShortGame> sum_by_stand_in(ShortGame game, ShortGame large, Pace& pace);
  bool has_better_incentive(ShortGame game, ShortGame large, Player player, Pace& pace);
  // Whether the sum has the same value without the player's moves in `large`. If not, throws
  // std::length_error where they lead to more than `most_listed_options` other sums.
  bool never_moves_in_large(ShortGame game, ShortGame large, Player player, Pace& pace);

  std::shared_ptr<FormStore> store_;
  Form draft_;
  ShortGame draft_name_ = first_draft;
  std::vector<ShortGame> joined_;  // Left's options, then Right's.
  std::vector<ShortGame> waiting_;
  Memo order_;
  Memo draft_order_;  // Apart, so that it stays in the processor's cache.
  Memo sums_;
  Memo negatives_;
  Storage<Comparison> comparisons_;
  Storage<Pair> additions_;
  unsigned nested_sums_ = 0;
  bool keeps_sums_ = false;
};

}  // namespace gamesweep::values
