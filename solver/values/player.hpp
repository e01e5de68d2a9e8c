#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

// The two sides of a partisan game, in which each has moves of their own.
namespace gamesweep::values {

enum class Player : std::uint8_t { left, right };

inline constexpr std::array both_players{Player::left, Player::right};

constexpr std::size_t index(Player player) { return static_cast<std::size_t>(player); }
constexpr Player other(Player player) { return player == Player::left ? Player::right : Player::left; }
constexpr std::string_view name(Player player) { return player == Player::left ? "Left" : "Right"; }

// Who wins: Left or Right whoever starts, the next player to move, or the previous one.
enum class OutcomeClass : std::uint8_t { unknown, left, right, next, previous };

// From whether each wins by moving first.
constexpr OutcomeClass outcome_class(bool left_wins, bool right_wins) {
  if (left_wins) return right_wins ? OutcomeClass::next : OutcomeClass::left;
  return right_wins ? OutcomeClass::right : OutcomeClass::previous;
}

constexpr bool wins_moving_first(OutcomeClass outcome, Player player) {
  return outcome == OutcomeClass::next ||
         outcome == (player == Player::left ? OutcomeClass::left : OutcomeClass::right);
}

}  // namespace gamesweep::values
