#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solver/zigzag/bipartite/risk_features.hpp"

namespace gamesweep::zigzag::bipartite {

// A neural network with two hidden layers, which guesses from a task's shape whether it is lost. Like
// `OrderNetwork`, it only orders the search, and computes in integers.
struct alignas(32) RiskNetwork {
  static constexpr std::size_t units = 32;
  static constexpr std::size_t second_units = 16;
  static constexpr int one = 64;  // What stands for 1 in every layer.

  std::array<std::array<std::int8_t, units>, RiskFeatures::kinds> first;
  std::array<std::array<std::int8_t, units>, second_units> second;
  std::array<std::int8_t, second_units> output;

  // A *risk* is the logarithm of the odds that a task is lost, in 64ths of a doubling.
  [[nodiscard]] int risk(std::span<const std::uint16_t> features) const;
};

// By the fitted network. One copy serves every geometry.
[[gnu::noinline]] std::int16_t risk_of(const RiskChart& chart, const Sketch& sketch);

}  // namespace gamesweep::zigzag::bipartite
