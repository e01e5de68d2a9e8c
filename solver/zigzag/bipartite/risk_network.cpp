#include "solver/zigzag/bipartite/risk_network.hpp"

#include <algorithm>

#include "solver/core/vector_level.hpp"

namespace gamesweep::zigzag::bipartite {
namespace {

// bench/fit writes this file.
constinit const RiskNetwork risk_network{
#include "solver/zigzag/bipartite/weights/risk.inc"
};

std::int16_t risk_plainly(const RiskChart& chart, const Sketch& sketch) {
  constexpr int most = 16 * 64;
  const int risk = risk_network.risk(chart.features(sketch).view());
  return static_cast<std::int16_t>(std::clamp(risk, -most, most));
}

#ifdef GAMESWEEP_X86
GAMESWEEP_FLATTEN GAMESWEEP_AVX2 std::int16_t risk_avx2(const RiskChart& chart, const Sketch& sketch) {
  return risk_plainly(chart, sketch);
}
#endif

}  // namespace

int RiskNetwork::risk(std::span<const std::uint16_t> features) const {
  static_assert(RiskFeatures::capacity * INT8_MAX <= INT16_MAX);
  std::array<std::int16_t, units> sums{};
  for (const std::uint16_t feature : features) {
#pragma GCC unroll 1  // Unrolled, it would not be vectorised.
    for (std::size_t unit = 0; unit < units; ++unit)
      sums[unit] = static_cast<std::int16_t>(sums[unit] + first[feature][unit]);
  }
  for (std::int16_t& sum : sums) sum = std::max<std::int16_t>(sum, 0);
  std::int64_t total = 0;
  for (std::size_t unit = 0; unit < second_units; ++unit) {
    std::int32_t sum = 0;
#pragma GCC unroll 1
    for (std::size_t input = 0; input < units; ++input)
      sum += sums[input] * std::int16_t{second[unit][input]};
    total += std::int64_t{std::max(sum, 0)} * output[unit];
  }
  return static_cast<int>(total / (one * one * one / 64));
}

std::int16_t risk_of(const RiskChart& chart, const Sketch& sketch) {
#ifdef GAMESWEEP_X86
  if (vector_level() >= VectorLevel::avx2) return risk_avx2(chart, sketch);
#endif
  return risk_plainly(chart, sketch);
}

}  // namespace gamesweep::zigzag::bipartite
