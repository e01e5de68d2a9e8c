#pragma once

#include <cstddef>
#include <functional>

#include "solver/zigzag/certificate/walker.hpp"

namespace gamesweep::zigzag::certificate {

// Writes proofs into a draft, in bounded memory and on the idle threads of the caller's oneTBB arena.
struct PartWriter {
  Draft& draft;
  std::size_t cells = 0;
  Symmetry symmetry;  // As for `ProofLog`.
  Budget& budget;
  // What it may hold, and what the checker will then need. The less there is, the more is proved twice.
  std::size_t memory = 0;
  Portion portion;
  // The most facts in one part. A proof with no more is written by one thread, in format 1.
  std::size_t part_facts = std::size_t{1} << 21U;
  bool may_go_on = true;  // Whether a later writer will see the draft. If not, a stop stores nothing.

  // Unless the draft has this proof already. `write` logs all of it, with its end. With several portions,
  // only this one's lemmas are written, and a writer with all of them concludes.
  void prove(Side hero, const std::function<void(ProofLog&)>& write) const;
};

}  // namespace gamesweep::zigzag::certificate
