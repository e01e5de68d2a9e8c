#pragma once

#include <cstddef>
#include <string>

namespace gamesweep::jobs {

// Counts impossible combinations, and keeps one reason in case that nothing else is left.
struct Skips {
  std::size_t count = 0;
  std::string first_reason;

  template <typename Explain>
  void add(Explain explain) {
    if (count++ == 0) first_reason = explain();
  }
};

}  // namespace gamesweep::jobs
