#include "solver/impartial/wins.hpp"

#include <algorithm>

namespace gamesweep::impartial {

// Packs every whole word of heaps that is not packed yet. After a stop, that is all of them.
template <std::size_t sides>
void WinFinder<sides>::record_losses(std::span<const std::uint16_t> wins, Pace& pace) {
  if (losses_.empty()) losses_.push_back({});
  for (std::size_t end = 64 * losses_.size(); end <= wins.size(); end += 64) {
    Words words{};
    for (std::size_t side = 0; side < sides; ++side) {
      for (std::size_t heap = end; heap-- > end - 64;)
        words[side] = 2 * words[side] + (~wins[heap] >> side & 1);
      if (words[side] != 0) losses_end_[side] = end;
    }
    losses_.push_back(words);
    pace.step();
  }
}

// The wins among the 64 heaps from `first` that depend on no other of them: those by a move above 64, and in
// misère play those without a move.
template <std::size_t sides>
std::uint64_t WinFinder<sides>::early_wins(std::size_t side, std::size_t first,
                                           std::span<const std::uint32_t> moves, Pace& pace) const {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  std::uint64_t won = 0;
  if (convention_ == Convention::misere) {
    if (moves.empty()) return all;
    if (moves.front() > first) won = ~(all << (moves.front() - first));
  }
  // A move that stays above the opponent's last loss wins nothing.
  const std::size_t other = opponent(side);
  const auto start = std::ranges::upper_bound(moves, std::max<std::size_t>(64, first - losses_end_[other]));
  auto take = start;
  for (; take != moves.end() && won != all; ++take) {
    const std::size_t place = first + 64 - *take;
    const std::size_t shift = place % 64;
    won |= losses_[place / 64][other] >> shift | losses_[place / 64 + 1][other] << 1U << (63 - shift);
  }
  pace.step(2 * static_cast<std::uint64_t>(take - start));
  return won;
}

// The moves up to 64 are one mask, which is laid over a window of the opponent's last 64 losses.
template <std::size_t sides>
void WinFinder<sides>::extend(Storage<std::uint16_t>& wins, std::size_t count,
                              std::span<MoveList, sides> moves, Pace& pace) {
  while (wins.size() < count) {
    record_losses(wins.view(), pace);
    const std::size_t first = wins.size() / 64 * 64;
    const std::size_t end = std::min(count, first + 64);
    Words early{};
    Words masks{};
    for (std::size_t side = 0; side < sides; ++side) {
      moves[side].list_below(end);
      const std::span<const std::uint32_t> takes = moves[side].from(end - 1);
      early[side] = early_wins(side, first, takes, pace);
      for (std::size_t move = 0; move < takes.size() && takes[move] <= 64; ++move)
        masks[side] |= std::uint64_t{1} << (64 - takes[move]);
    }
    wins.resize(end);
    Words windows = losses_.back();
    for (std::size_t heap = first; heap < end; ++heap) {
      std::uint64_t winners = 0;
      for (std::size_t side = 0; side < sides; ++side) {
        const std::uint64_t hits = (windows[opponent(side)] & masks[side]) | (early[side] >> heap % 64 & 1);
        winners |= std::uint64_t{hits != 0} << side;
      }
      for (std::size_t side = 0; side < sides; ++side)
        windows[side] = windows[side] >> 1U | ~winners >> side << 63U;
      wins[heap] = static_cast<std::uint16_t>(winners);
    }
    pace.step(8 * (end - first));
  }
}

template class WinFinder<1>;
template class WinFinder<2>;

}  // namespace gamesweep::impartial
