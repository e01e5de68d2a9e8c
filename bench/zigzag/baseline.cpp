#include "bench/zigzag/baseline.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <vector>

namespace gamesweep::bench {
namespace {

__extension__ using Cells = unsigned __int128;

class Baseline {
 public:
  Baseline(int rows, int cols)
      : stride_(cols + 1), goals_{0, (rows - 1) * stride_ + cols - 1}, table_(1U << table_bits) {
    if (rows * stride_ > 120) throw std::invalid_argument("the board is too large for the baseline");
    for (int row = 0; row < rows; ++row) board_ |= ((Cells{1} << cols) - 1) << (row * stride_);
    for (int side = 0; side < 2; ++side) {
      for (int cell = 0; cell < rows * stride_; ++cell)
        order_[side].push_back(moves_by_distance(cell, goals_[side]));
    }
  }

  BaselineResult solve(int row, int col) {
    const auto started = std::chrono::steady_clock::now();
    const int start = row * stride_ + col;
    const int value = search(board_ & ~bit(start), start, 0, -1, 1);
    const Outcome outcome = value == 0 ? Outcome::draw : value > 0 ? Outcome::first : Outcome::second;
    return {outcome, nodes_,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count()};
  }

 private:
  static constexpr unsigned table_bits = 25;

  // The token's colour gives the side to move, so the cells and the token make an exact key.
  struct Entry {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    std::int8_t at_least = -1;
    std::int8_t at_most = 1;
  };

  static Cells bit(int cell) { return Cells{1} << cell; }

  [[nodiscard]] std::vector<int> moves_by_distance(int cell, int goal) const {
    std::vector<int> moves;
    for (const int next : {cell - stride_, cell - 1, cell + 1, cell + stride_}) {
      if (next >= 0 && next < 128 && (board_ & bit(next)) != 0) moves.push_back(next);
    }
    std::ranges::stable_sort(moves, {}, [&](int next) {
      return std::abs(next / stride_ - goal / stride_) + std::abs(next % stride_ - goal % stride_);
    });
    return moves;
  }

  [[nodiscard]] Cells beside(Cells cells) const {
    return cells << 1 | cells >> 1 | cells << stride_ | cells >> stride_;
  }

  // The game ends at a goal, so the flood does not pass through one.
  [[nodiscard]] Cells flood(Cells free, int token) const {
    const Cells open = ~(bit(goals_[0]) | bit(goals_[1]));
    Cells reached = beside(bit(token)) & free;
    for (Cells before = 0; before != reached;) {
      before = reached;
      reached |= beside(reached & open) & free;
    }
    return reached;
  }

  // 1, 0 or -1 for the side to move.
  int search(Cells free, int token, int side, int alpha, int beta) {
    ++nodes_;
    if ((beside(bit(token)) & bit(goals_[side])) != 0) return 1;
    free = flood(free, token);
    const Cells key = free | static_cast<Cells>(token) << 120;
    Entry known{static_cast<std::uint64_t>(key), static_cast<std::uint64_t>(key >> 64)};
    if ((free & bit(goals_[side])) == 0) known.at_most = 0;
    if ((free & bit(goals_[1 - side])) == 0) known.at_least = 0;
    if (known.at_least >= beta || known.at_least == known.at_most) return known.at_least;
    if (known.at_most <= alpha) return known.at_most;

    const std::uint64_t mixed = known.low * 0x9e3779b97f4a7c15 ^ known.high * 0xc2b2ae3d27d4eb4f;
    Entry& slot = table_[(mixed ^ mixed >> 32) * 0xd6e8feb86659fd93 >> (64 - table_bits)];
    if (slot.low == known.low && slot.high == known.high) known = slot;
    if (known.at_least >= beta || known.at_least == known.at_most) return known.at_least;
    if (known.at_most <= alpha) return known.at_most;
    alpha = std::max<int>(alpha, known.at_least);
    beta = std::min<int>(beta, known.at_most);

    int best = -1;
    for (const int move : order_[side][token]) {
      if ((free & bit(move)) == 0 || move == goals_[1 - side]) continue;
      best = std::max(best, -search(free & ~bit(move), move, 1 - side, -beta, -std::max(alpha, best)));
      if (best >= beta) break;
    }
    if (best > alpha) known.at_least = static_cast<std::int8_t>(best);
    if (best < beta) known.at_most = static_cast<std::int8_t>(best);
    slot = known;
    return best;
  }

  int stride_;
  std::array<int, 2> goals_;
  Cells board_ = 0;
  std::array<std::vector<std::vector<int>>, 2> order_;  // By side and cell.
  std::vector<Entry> table_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

BaselineResult solve_baseline(int rows, int cols, int start_row, int start_col) {
  return Baseline(rows, cols).solve(start_row, start_col);
}

}  // namespace gamesweep::bench
