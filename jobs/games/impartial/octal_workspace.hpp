#pragma once

#include <algorithm>
#include <memory>

#include "jobs/game/game.hpp"
#include "solver/impartial/octal/sequence.hpp"

namespace gamesweep::jobs {

// The values of one octal game, which a stopped run keeps.
struct OctalWorkspace : Workspace {
  OctalWorkspace(const impartial::OctalCode& code, MemoryPool& memory)
      : values(std::make_shared<impartial::OctalSequence>(code, memory)) {}

  [[nodiscard]] bool resumable() const override { return true; }
  void save(ProgressWriter& writer) const override { values->save(writer); }
  void restore(ProgressReader& reader) override { values->restore(reader); }

  std::shared_ptr<impartial::OctalSequence> values;
};

// For one of `sharers` jobs that need the values up to about `heap`. Nobody knows beforehand whether a game
// is periodic or sparse, so this assumes that it is like Officers.
inline JobEstimate octal_estimate(const impartial::OctalCode& code, impartial::Heap heap,
                                  std::size_t sharers) {
  const impartial::Heap computed =
      std::min(heap, code.splits().empty() ? 1000 : impartial::OctalSequence::most_heaps);
  return {code.text(), 1e-5 + 2e-7 * static_cast<double>(computed) / static_cast<double>(sharers)};
}

}  // namespace gamesweep::jobs
