#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "solver/core/vector_level.hpp"

namespace gamesweep {

// Runs a check at each vector level, narrowest first. If this processor lacks one, the test is reported as
// skipped, unless it has failed at another.
inline void at_every_level(const std::function<void()>& check) {
  for (const VectorLevel level : {VectorLevel::portable, VectorLevel::avx2, VectorLevel::avx512}) {
    limit_vector_level(level);
    if (vector_level() != level) GTEST_SKIP() << "this processor lacks " << name(level);
    SCOPED_TRACE(name(level));
    check();
  }
}

}  // namespace gamesweep
