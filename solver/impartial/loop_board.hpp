#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "solver/impartial/vocabulary.hpp"

// Loop the Loop. A move draws a loop around at least three, but not all, of the loops in one region. The new
// loop counts as one loop of that region, and its inside is a new region.
namespace gamesweep::impartial {

enum class Circle : std::uint8_t { any, three };

// In the text a number is that many small loops, and brackets are a drawn loop: `2(3)` is a board of five
// after three were circled.
class LoopBoard {
 public:
  static constexpr Heap most_loops = 4'000'000'000;

  // Regions are numbered in the order of the text; region 0 is the board.
  struct Region {
    std::size_t parent = 0;
    Heap small = 0;  // Small loops directly inside.
    Heap loops = 0;  // Those and the drawn loops directly inside.
  };

  explicit LoopBoard(Heap small_loops) : regions_{{0, small_loops, small_loops}} {}
  // Throws std::invalid_argument with the cause.
  explicit LoopBoard(std::string_view text);

  [[nodiscard]] const std::vector<Region>& regions() const { return regions_; }
  [[nodiscard]] Heap largest_region() const;
  // Each region's small loops come before its drawn ones.
  [[nodiscard]] std::string text() const;
  // Circles `count` loops of a region: its small loops first, then its drawn ones from the left.
  [[nodiscard]] LoopBoard circled(std::size_t region, Heap count) const;

  // Moves that differ in their region or in the number circled.
  [[nodiscard]] std::uint64_t move_count(Circle circle) const;
  [[nodiscard]] std::uint64_t longest_game(Circle circle) const;

 private:
  std::vector<Region> regions_;
};

// The most loops that a move may circle in a region; below 3 if it has no move.
constexpr Heap most_circled(Circle circle, Heap loops) {
  if (loops < 4) return 0;
  return circle == Circle::three ? 3 : loops - 1;
}

}  // namespace gamesweep::impartial
