#pragma once

namespace gamesweep {

// How many random cases a slow test tries. A sanitizer gets a quarter of them: it needs each path only
// once, and the other builds compare all the answers.
constexpr int trials(int count) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return (count + 3) / 4;
#else
  return count;
#endif
}

}  // namespace gamesweep
