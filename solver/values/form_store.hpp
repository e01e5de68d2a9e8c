#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "solver/core/interner.hpp"
#include "solver/values/dyadic.hpp"
#include "solver/values/nimber.hpp"
#include "solver/values/player.hpp"

namespace gamesweep::values {

// The value of a partisan game in normal play, as its place in a `FormStore`. Equal games have one place,
// below 2^31. `zero` is the game without moves.
enum class ShortGame : std::uint32_t { zero = 0 };

// For a `FlatMap`.
constexpr std::array<std::uint64_t, 1> key_of(ShortGame game) { return {static_cast<std::uint64_t>(game)}; }

// A *simple* game is a number, plus a multiple of up, plus a nimber. It is held as those three, however many
// options it has.
struct SimpleGame {
  Dyadic number;
  std::int64_t ups = 0;
  Nimber nimber = Nimber::zero;

  [[nodiscard]] bool is_number() const { return ups == 0 && nimber == Nimber::zero; }
};

class FormStore;

// A game in canonical form.
struct Form {
  // A number is at most the game if it is at most `lower`, and at least the game if it is at least `upper`.
  // These are the right and the left stop, or lie just outside them.
  Bound lower;
  Bound upper;
  const ShortGame* first_option = nullptr;  // Left's, then Right's. Null for a simple game.
  std::array<std::uint32_t, 2> option_counts{};
  std::int64_t ups = 0;
  Nimber nimber = Nimber::zero;  // If it is not simple: no simple game within it has a larger one.

  // Of the game with these options, unless that is a number.
  static Form with_options(std::span<const ShortGame> options, std::size_t left_count,
                           const FormStore& store);

  [[nodiscard]] bool is_simple() const { return first_option == nullptr; }
  [[nodiscard]] bool is_number() const { return lower == upper; }
  [[nodiscard]] bool has_large_infinitesimal() const {
    return is_simple() && (ups > 8 || ups < -8 || nimber > Nimber{8});
  }
  [[nodiscard]] SimpleGame simple() const { return {lower.number(), ups, nimber}; }
  [[nodiscard]] std::span<const ShortGame> options(Player player) const {
    return {first_option + (player == Player::left ? 0 : option_counts[0]), option_counts[index(player)]};
  }
  [[nodiscard]] std::span<const ShortGame> all_options() const {
    return {first_option, std::size_t{option_counts[0]} + option_counts[1]};
  }
};

// Holds each value once. All of it is safe from any number of threads, and reading never waits. Whatever
// throws OutOfBudget leaves it as it was.
class FormStore {
 public:
  explicit FormStore(MemoryPool& memory);

  [[nodiscard]] MemoryPool& memory() const { return share_.pool(); }
  [[nodiscard]] const Form& operator[](ShortGame game) const {
    const auto [block, place] = locate(static_cast<std::size_t>(game));
    return blocks_[block].data()[place];
  }

  // Throws std::overflow_error if its ups or its nimber reach 2^62.
  ShortGame add(const SimpleGame& game);
  // The options are those of a canonical form that is not simple, each player's in the order of `precedes`.
  ShortGame add(std::span<const ShortGame> options, std::size_t left_count);

  // An order that depends on the values alone, and not on when they were added.
  [[nodiscard]] bool precedes(ShortGame first, ShortGame second) const;

  void save(ProgressWriter& writer) const;
  // Gives each saved game its old place. False if the stream ends early, or if that place is taken.
  [[nodiscard]] bool restore(ProgressReader& reader);

 private:
  using Record = std::span<const ShortGame>;
  static constexpr std::size_t first_block_bits = 6;

  // Each block is twice as large as the one before.
  static std::pair<std::size_t, std::size_t> locate(std::size_t number) {
    const std::size_t shifted = number + (std::size_t{1} << first_block_bits);
    const std::size_t top_bit = std::bit_width(shifted) - 1;
    return {top_bit - first_block_bits, shifted ^ std::size_t{1} << top_bit};
  }
  ShortGame add_record(Record record);
  [[nodiscard]] Form form_of(Record record) const;

  mutable std::mutex mutex_;
  Reservation share_;  // Of the forms.
  // A record is the count of Left's options and then all options, or else 0 and the bytes of a simple game.
  Interner<ShortGame> records_;
  // Each is given its capacity before a game in it is known, so a reader meets nothing that changes.
  std::array<std::vector<Form>, 32 - first_block_bits> blocks_;
  std::vector<ShortGame> scratch_;
};

// A value that can outlive the solver that found it.
struct StoredGame {
  std::shared_ptr<FormStore> store;
  ShortGame game = ShortGame::zero;
};

}  // namespace gamesweep::values
