#pragma once

#include <algorithm>
#include <cmath>

#include "jobs/game/game.hpp"
#include "jobs/input/setting.hpp"
#include "solver/impartial/octal/sequence.hpp"

namespace gamesweep::jobs {

// For one of `sharers` jobs that need the values up to about `heap`. Nobody knows beforehand whether a game
// is periodic or sparse, so this assumes that it is like Officers.
inline JobEstimate octal_estimate(const impartial::OctalCode& code, impartial::Heap heap, std::size_t sharers,
                                  impartial::Convention convention) {
  const auto size = static_cast<double>(heap);
  if (convention == impartial::Convention::misere && !code.splits().empty()) {
    return {code.text(), 1e-5 + 1e-8 * std::exp(2 * std::sqrt(std::min(size, 300.0)))};  // Like Kayles.
  }
  if (!code.is_octal())
    return {code.text(), 1e-5 + 1e-9 * std::pow(std::min(size, 1e6), 2) / static_cast<double>(sharers)};
  const impartial::Heap computed =
      std::min(heap, code.splits().empty() ? 1000 : impartial::OctalSequence::most_heaps);
  return {code.text(), 1e-5 + 2e-7 * static_cast<double>(computed) / static_cast<double>(sharers)};
}

// Misère play needs a form for every smaller heap, unless the code is that of a subtraction game.
inline void check_misere_heap(const Setting& setting, const impartial::OctalCode& code,
                              impartial::Heap heap) {
  if (heap <= 10'000'000 || code.is_subtraction()) return;
  setting.fail("misère play of " + code.text() + " needs a search, which takes at most 10,000,000 objects");
}

}  // namespace gamesweep::jobs
