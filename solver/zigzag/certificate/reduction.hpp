#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "solver/zigzag/certificate/proof_log.hpp"

namespace gamesweep::zigzag::certificate {

// Why cells left a position. It becomes a step after the fact for what is left.
struct Reduction {
  enum class Kind : std::uint8_t { mouth, dead_end, detour, pairs, seal };

  Kind kind = Kind::mouth;
  std::vector<Edge> cells;   // The pairs, or else the two cells that the step names.
  std::vector<Cell> theirs;  // Of a seal.
  std::vector<Cell> ours;

  void log_to(ProofLog& log) const {
    if (kind == Kind::seal) return log.seal(theirs, ours);
    assert(!cells.empty());
    const auto [one, another] = cells.front();
    if (kind == Kind::dead_end) return log.dead_end(one, another);
    if (kind == Kind::detour) return log.detour(one, another);
    if (kind == Kind::pairs) {
      log.pairs(cells);
    } else {
      log.join(0);
      log.move(another);
      log.reply(one);
    }
    log.shield();
  }
};

// Logs and removes those from `first` on, the latest first.
inline void log_reductions(std::vector<Reduction>& reductions, std::size_t first, ProofLog& log) {
  for (; reductions.size() > first; reductions.pop_back()) reductions.back().log_to(log);
}

}  // namespace gamesweep::zigzag::certificate
