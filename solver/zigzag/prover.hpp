#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "solver/core/budget.hpp"
#include "solver/core/progress.hpp"
#include "solver/zigzag/rules.hpp"

namespace gamesweep::zigzag {

namespace certificate {
class ProofLog;
}

enum class Verdict : std::uint8_t { no, yes, unknown };

struct Finding {
  Verdict verdict = Verdict::unknown;
  // Set when the verdict favours the player to move (`yes` for the attacker, `no` for the defender) and
  // that player has a legal move: a move that keeps the verdict.
  std::optional<Cell> move;
};

struct SearchStatistics {
  std::uint64_t nodes = 0;
  std::uint64_t table_hits = 0;
};

// Answers yes-or-no questions about one set of rules, and remembers what it proves for the next question.
// One thread calls it at a time; it spreads over the idle threads of the caller's oneTBB arena.
class Prover {
 public:
  virtual ~Prover() = default;

  // Can `attacker` force a win? The path is legal and enters no goal. `unknown` only if the budget ends.
  virtual Finding can_win(Side attacker, const Position& position, Budget& budget) = 0;

  // Whether many threads may call `can_win` at once, if each has a `Budget::glance`.
  [[nodiscard]] virtual bool allows_glances() const { return false; }

  // Logs a certificate's steps for a position that `attacker` wins, if this prover knows a shorter form than
  // a plain strategy; false if not. There is a legal move, and none wins at once. Throws as `ProofLog::keep`
  // does.
  virtual bool log_win(Side /*attacker*/, const Position& /*position*/, certificate::ProofLog& /*log*/) {
    return false;
  }

  // The same for the defender, in a position that `attacker` cannot win.
  virtual bool log_defence(Side /*attacker*/, const Position& /*position*/, certificate::ProofLog& /*log*/) {
    return false;
  }

  // Totals over all questions so far.
  [[nodiscard]] virtual SearchStatistics statistics() const = 0;

  // The costliest results so far, for a later prover of the same rules.
  virtual void save(ProgressWriter& writer) const = 0;
  virtual void restore(ProgressReader& reader) = 0;
};

}  // namespace gamesweep::zigzag
