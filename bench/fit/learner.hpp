#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <random>
#include <vector>

#include "solver/zigzag/bipartite/order_network.hpp"

namespace gamesweep::bench {

using zigzag::bipartite::Features;
using zigzag::bipartite::OrderNetwork;

// What one choice of move teaches: for each task that was rated, how the proof grows with the task's score.
struct Slope {
  Features features;
  float growth = 0;
};
using Lesson = std::vector<Slope>;

// An `OrderNetwork` in floating point, which learns by Adam (Kingma and Ba, 2015).
class Learner {
 public:
  // Goes on from the file's weights. If it has none, it starts from small random ones.
  Learner(std::filesystem::path file, std::mt19937_64& random);

  // In doublings.
  [[nodiscard]] float correction(const Features& features) const;

  // Lessons wait in a pool, so that each step draws on many searches.
  void add(Lesson lesson) { pool_.push_back(std::move(lesson)); }
  void learn(float rate, std::mt19937_64& random);

  [[nodiscard]] int steps() const { return steps_; }
  // Writes the running average of the weights, which is steadier than the latest.
  void save() const;

 private:
  static constexpr std::size_t inputs = OrderNetwork::inputs;
  using Row = std::array<float, OrderNetwork::units>;
  using Weights = std::array<Row, inputs + 1>;  // The last row is the output's.

  [[nodiscard]] Row hidden_sums(const Features& features) const;
  void standardise(std::mt19937_64& random);
  void add_gradient(const Slope& slope, Weights& gradient) const;
  void step(const Weights& gradient, float rate);

  std::filesystem::path file_;
  Weights weights_{};
  Weights average_{};
  Weights momentum_{};
  Weights variance_{};
  std::array<float, inputs> centre_{};  // The mean of each feature, and its deviation.
  std::array<float, inputs> spread_{};
  int steps_ = 0;
  bool is_new_ = false;
  std::vector<Lesson> pool_;
};

}  // namespace gamesweep::bench
