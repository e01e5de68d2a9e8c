#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "solver/core/memory_pool.hpp"
#include "solver/core/progress.hpp"

namespace gamesweep::zigzag {

// What a position looks like: a few hashed patterns, such as the cells around the token.
inline constexpr std::size_t pattern_count = 10;
using Patterns = std::array<std::uint16_t, pattern_count>;
inline constexpr unsigned pattern_bits = 14;

// Learns during a search which moves to try first, so it fits itself to any board and rule. It is an n-tuple
// network with two outputs: the odds that a move to a position is good for its maker, and the logarithm of
// the nodes that it takes to find out. Order changes no result, so patterns may collide.
class MoveOrder {
 public:
  // The logarithm of the expected cost of a success, in 256ths. `prior` is the game's own rank.
  [[nodiscard]] int rank(const Patterns& patterns, int prior) const {
    const Sum sum = sum_of(patterns);
    return 13 * prior + sum.log_work / 8 + minus_log_chance(sum.odds / 8);
  }

  // One step of gradient descent, once the position is solved.
  void learn(const Patterns& patterns, bool good, std::uint64_t work) {
    const Sum sum = sum_of(patterns);
    const int odds_step = ((good ? one : 0) - chance(sum.odds)) / 16;
    const int work_step = (logarithm(work) - sum.log_work) / 44;
    for (std::size_t i = 0; i < pattern_count; ++i) {
      Weights& weights = weights_[i][patterns[i]];
      weights = {moved(weights.odds, odds_step), moved(weights.log_work, work_step)};
    }
  }

  // A search that pauses starts again from the root. It takes up the line that it was on, whatever has been
  // learnt since, or the work on that line would be lost.
  void begin(std::size_t depth, std::uint64_t position) { line_[depth % line_.size()] = position; }
  [[nodiscard]] bool was_begun(std::size_t depth, std::uint64_t position) const {
    return line_[depth % line_.size()] == position;
  }

 private:
  // Fixed-point numbers give the same order on every processor.
  static constexpr int one = 2048;

  struct Weights {
    std::int16_t odds = 0;
    std::int16_t log_work = 0;
  };
  struct Sum {
    int odds = 0;
    int log_work = 0;
  };

  [[nodiscard]] Sum sum_of(const Patterns& patterns) const {
    Sum sum;
    for (std::size_t i = 0; i < pattern_count; ++i) {
      sum.odds += weights_[i][patterns[i]].odds;
      sum.log_work += weights_[i][patterns[i]].log_work;
    }
    return sum;
  }

  static std::int16_t moved(int weight, int step) {
    return static_cast<std::int16_t>(std::clamp(weight + step, -32767, 32767));
  }

  // Close to the logistic function: two parabolas that level off at 4.
  static int chance(int odds) {
    const int short_of_sure = 4 * one - std::min(odds < 0 ? -odds : odds, 4 * one);
    const int doubt = short_of_sure * short_of_sure / (32 * one);
    return odds < 0 ? doubt : one - doubt;
  }

  // Close to log(1 + exp(-odds)), both in 256ths.
  static int minus_log_chance(int odds) {
    const int near_zero = 768 - std::min(odds < 0 ? -odds : odds, 768);
    return std::max(-odds, 0) + near_zero * near_zero / 3328;
  }

  // Natural, with straight lines between the powers of two.
  static int logarithm(std::uint64_t work) {
    const int zeros = std::countl_zero(work | 1U);
    const auto fraction = static_cast<int>((work << static_cast<unsigned>(zeros)) >> 55U & 255U);
    return ((63 - zeros) * 256 + fraction) * 1420 / 256;
  }

  std::array<std::array<Weights, std::size_t{1} << pattern_bits>, pattern_count> weights_{};
  std::array<std::uint64_t, 1024> line_{};
};

// One for each thread of a search. Shared weights would be written by all threads at every node.
class MoveOrders {
 public:
  explicit MoveOrders(MemoryPool& memory) : reservation_(memory) {}

  // Null while the search is too small to repay the memory, or if there is none. Safe from any thread.
  MoveOrder* of(std::size_t thread, std::uint64_t nodes);

  // A search that lost its order would leave the line that its table has half proved. Each is saved after
  // `layout`, and `restore_one` reads what follows that.
  static constexpr std::uint32_t layout = 0x4f52'4401;
  void save(ProgressWriter& writer) const;
  void restore_one(ProgressReader& reader);

 private:
  std::mutex mutex_;
  Reservation reservation_;
  std::map<std::size_t, std::unique_ptr<MoveOrder>> orders_;
};

}  // namespace gamesweep::zigzag
