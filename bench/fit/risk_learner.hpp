#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <random>
#include <vector>

#include "solver/zigzag/bipartite/risk_network.hpp"

namespace gamesweep::bench {

using zigzag::bipartite::RiskFeatures;
using zigzag::bipartite::RiskNetwork;

// A `RiskNetwork` in floating point, which learns by plain gradient descent. Its risks are in doublings.
class RiskLearner {
 public:
  // Goes on from the file's weights. If it has none, it starts from small random ones.
  RiskLearner(std::filesystem::path file, std::mt19937_64& random);

  [[nodiscard]] float risk(const RiskFeatures& features) const { return pass(features).risk; }

  // Examples wait in a pool, since those of one game are much alike.
  void add(const RiskFeatures& features, float risk) { pool_.push_back({features, risk}); }
  void learn(float rate, std::mt19937_64& random);

  // The mean cross-entropy since the last call, in bits.
  double take_error();
  void save() const;

 private:
  using Row = std::array<float, RiskNetwork::units>;
  using Outputs = std::array<float, RiskNetwork::second_units>;

  struct Example {
    RiskFeatures features;
    float risk = 0;
  };
  struct Pass {
    Row first{};
    Outputs second{};
    float risk = 0;
  };

  [[nodiscard]] Pass pass(const RiskFeatures& features) const;
  void step(const Example& example, float rate);

  std::filesystem::path file_;
  std::vector<Row> first_;
  std::vector<Row> second_;
  Outputs output_{};
  std::vector<Example> pool_;
  double errors_ = 0;
  double steps_ = 0;
};

}  // namespace gamesweep::bench
