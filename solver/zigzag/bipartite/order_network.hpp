#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace gamesweep::zigzag::bipartite {

// Small whole numbers that describe a task and the move that leads to it.
using Features = std::array<std::int16_t, 48>;

// A neural network with one hidden layer, which corrects the guess at a task's cost. It only orders moves, so
// it changes no result. It computes in integers, so that every processor searches alike.
struct alignas(32) OrderNetwork {
  static constexpr std::size_t inputs = Features{}.size();
  static constexpr std::size_t units = 32;
  static constexpr int hidden_one = 1024;  // What stands for 1 in `hidden`,
  static constexpr int output_one = 1024;  // and for a doubling in `output`.

  std::array<std::array<std::int16_t, units>, inputs> hidden;
  std::array<std::int16_t, units> output;

  // In 64ths of a doubling. The sums are unsigned, so that one that overflows only spoils a guess.
  [[nodiscard]] int correction(const Features& features) const {
    using Row = std::uint16_t __attribute__((vector_size(32)));
    constexpr std::size_t width = sizeof(Row) / sizeof(std::uint16_t);
    static_assert(units == 2 * width);
    Row low{};
    Row high{};
#pragma GCC unroll 8
    for (std::size_t input = 0; input < inputs; ++input) {
      const auto value = static_cast<std::uint16_t>(features[input]);
      Row weights;
      std::memcpy(&weights, &hidden[input][0], sizeof weights);
      low += weights * value;
      std::memcpy(&weights, &hidden[input][width], sizeof weights);
      high += weights * value;
    }
    return static_cast<std::int32_t>(weigh(low, 0) + weigh(high, width)) / (hidden_one * output_one / 64);
  }

 private:
  [[nodiscard]] std::uint32_t weigh(const auto& sums, std::size_t first) const {
    using Signed = std::int16_t __attribute__((vector_size(32)));
    using Wide = std::uint32_t __attribute__((vector_size(64)));
    Signed weights;
    std::memcpy(&weights, &output[first], sizeof weights);
    const auto active = reinterpret_cast<Signed>(sums);
    const Wide terms =
        __builtin_convertvector(active & ~(active >> 15), Wide) * __builtin_convertvector(weights, Wide);
    const auto eight = __builtin_shufflevector(terms, terms, 0, 1, 2, 3, 4, 5, 6, 7) +
                       __builtin_shufflevector(terms, terms, 8, 9, 10, 11, 12, 13, 14, 15);
    const auto four =
        __builtin_shufflevector(eight, eight, 0, 1, 2, 3) + __builtin_shufflevector(eight, eight, 4, 5, 6, 7);
    return four[0] + four[1] + four[2] + four[3];
  }
};

extern const OrderNetwork plane_network;
extern const OrderNetwork graph_network;

}  // namespace gamesweep::zigzag::bipartite
