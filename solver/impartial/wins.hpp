#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/core/pace.hpp"
#include "solver/core/storage.hpp"
#include "solver/impartial/subtraction_set.hpp"

namespace gamesweep::impartial {

// Finds who wins the heaps of a subtraction game by moving first, 64 heaps at a time. An impartial game has
// one side, which is its own opponent, and a partisan game has two.
template <std::size_t sides>
class WinFinder {
 public:
  WinFinder(Convention convention, MemoryPool& memory) : convention_(convention), losses_(memory) {}

  // Extends `wins` to `count` heaps. Bit i of an entry says that side i wins. All calls are for one game.
  void extend(Storage<std::uint16_t>& wins, std::size_t count, std::span<MoveList, sides> moves, Pace& pace);

 private:
  // For each side, a bit for each of 64 heaps, the least heap in the lowest bit.
  using Words = std::array<std::uint64_t, sides>;

  static constexpr std::size_t opponent(std::size_t side) { return sides - 1 - side; }
  void record_losses(std::span<const std::uint16_t> wins, Pace& pace);
  [[nodiscard]] std::uint64_t early_wins(std::size_t side, std::size_t first,
                                         std::span<const std::uint32_t> moves, Pace& pace) const;

  Convention convention_;
  Storage<Words> losses_;                        // From heap -64 on, so that a move may reach below 0.
  std::array<std::size_t, sides> losses_end_{};  // A side loses no recorded heap from here on.
};

}  // namespace gamesweep::impartial
