#include "solver/core/vector_level.hpp"

#include <algorithm>
#include <atomic>

namespace gamesweep {
namespace {

std::atomic<VectorLevel> vector_limit{VectorLevel::avx512};

VectorLevel detect_vector_level() {
#ifdef GAMESWEEP_X86
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return VectorLevel::portable;
  const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi") &&
                      __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq");
  return avx512 ? VectorLevel::avx512 : VectorLevel::avx2;
#else
  return VectorLevel::portable;
#endif
}

}  // namespace

VectorLevel vector_level() {
  static const VectorLevel detected = detect_vector_level();
  return std::min(detected, vector_limit.load());
}

void limit_vector_level(VectorLevel limit) { vector_limit = limit; }

std::string_view name(VectorLevel level) {
  if (level == VectorLevel::portable) return "portable";
  return level == VectorLevel::avx2 ? "avx2" : "avx512";
}

}  // namespace gamesweep
