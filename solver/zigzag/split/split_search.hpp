#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "solver/core/outcome.hpp"
#include "solver/zigzag/split/cut.hpp"

namespace gamesweep::zigzag::split {

// The search for one position's value by many workers that talk only between rounds.
//
// All that they know is in *notes*: words such as `NAME=won`, of which later ones add to earlier ones. In a
// round, each worker proves its share of the subproblems until its allowance of nodes is spent. Then one of
// them plans the next round from all the notes. The provers' tables only save work.
class SplitSearch {
 public:
  struct Standing {
    Outcome outcome = Outcome::unknown;
    Outcome ruled_out = Outcome::unknown;
    std::optional<Cell> best_move;  // Unless the position is lost or the game is over.
  };

  // `expected_nodes` is a rough guess at the whole search, which sizes the first round. Words that are no
  // notes of this class are ignored.
  SplitSearch(const Rules& rules, Prover& prover, Position position, std::string_view notes,
              std::size_t shares, double expected_nodes);

  // Returns the new notes, or nothing if the budget ends first.
  std::optional<std::string> work(std::size_t share, Budget& budget);

  // After a round, with all its notes and the nodes of all rounds so far. The prover should hold the
  // costliest results of the workers. Returns the notes that define the next round, if the position is still
  // open.
  std::string plan(std::uint64_t nodes);

  Standing standing();
  // After `standing`: gives the prover the verdicts of the subproblems, so that it finds the proof's moves.
  void teach_prover();

  // The nodes that a share may take in this round.
  [[nodiscard]] std::uint64_t allowance() const { return allowance_; }

 private:
  void read_note(std::string_view word);
  // The question that is still open, with leaves enough for all shares. Null if there is none.
  Cut* open_cut();
  Cut& cut_for(std::size_t question);

  const Rules& rules_;
  Prover& prover_;
  Position position_;
  std::size_t shares_;
  std::uint64_t allowance_;
  std::size_t rounds_ = 0;          // Before this one,
  std::uint64_t nodes_before_ = 0;  // and their nodes.
  Marks marks_;
  std::deque<Cut> cuts_;  // Whether the player to move wins, and then whether the other does.
  bool consults_table_ = false;
};

}  // namespace gamesweep::zigzag::split
