#pragma once

#include <string_view>

// Put before a function to compile it for that level. Call it only if `vector_level()` reaches the level.
#if defined(__x86_64__)
#define GAMESWEEP_X86 1
#define GAMESWEEP_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))
#define GAMESWEEP_AVX512                                                                             \
  __attribute__((                                                                                    \
      target("avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi,avx512vbmi2," \
             "avx512vpopcntdq")))
#endif

// Draws all that a function calls into it, and so up to its level. Under a sanitizer that takes minutes to
// compile.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define GAMESWEEP_FLATTEN
#else
#define GAMESWEEP_FLATTEN [[gnu::flatten]]
#endif

namespace gamesweep {

enum class VectorLevel { portable, avx2, avx512 };

// The widest instructions that this processor has, up to the limit set below.
VectorLevel vector_level();

// Makes solvers created from now on use nothing wider than `limit`.
void limit_vector_level(VectorLevel limit);

std::string_view name(VectorLevel level);

}  // namespace gamesweep
