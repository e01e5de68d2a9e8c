#pragma once

namespace gamesweep {

// How many random cases a slow test tries. AddressSanitizer gets a quarter of them: it needs each path only
// once, and the other builds compare all the answers.
constexpr int trials(int count) {
#ifdef __SANITIZE_ADDRESS__
  return (count + 3) / 4;
#else
  return count;
#endif
}

}  // namespace gamesweep
