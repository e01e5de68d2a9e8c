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

}  // namespace gamesweep::values
