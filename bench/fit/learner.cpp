#include "bench/fit/learner.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "bench/fit/weights_file.hpp"

namespace gamesweep::bench {
namespace {

constexpr std::size_t lessons_per_step = 2048;
constexpr float weight_decay = 0.02F;

float unit_of(std::size_t row) {
  return static_cast<float>(row < OrderNetwork::inputs ? OrderNetwork::hidden_one : OrderNetwork::output_one);
}

}  // namespace

Learner::Learner(std::filesystem::path file, std::mt19937_64& random) : file_(std::move(file)) {
  const std::vector<int> numbers = read_weights(file_);
  is_new_ = numbers.empty();
  if (!is_new_ && numbers.size() != weights_.size() * OrderNetwork::units)
    throw std::runtime_error(file_.string() + " holds a network of another shape");
  std::normal_distribution<float> small(0, 0.03F);
  auto number = numbers.begin();
  for (std::size_t row = 0; row <= inputs; ++row) {
    for (float& weight : weights_[row]) {
      weight = !is_new_ ? static_cast<float>(*number++) / unit_of(row) : row == inputs ? small(random) : 0;
    }
  }
  average_ = weights_;
}

Learner::Row Learner::hidden_sums(const Features& features) const {
  Row sums{};
  for (std::size_t input = 0; input < inputs; ++input) {
    for (std::size_t unit = 0; unit < sums.size(); ++unit)
      sums[unit] += static_cast<float>(features[input]) * weights_[input][unit];
  }
  return sums;
}

float Learner::correction(const Features& features) const {
  const Row sums = hidden_sums(features);
  float total = 0;
  for (std::size_t unit = 0; unit < sums.size(); ++unit)
    total += std::max(sums[unit], 0.0F) * weights_[inputs][unit];
  return total;
}

// The gradient is that for standardised features. The first feature is always 1, and stays so.
void Learner::add_gradient(const Slope& slope, Weights& gradient) const {
  Row sums = hidden_sums(slope.features);
  for (std::size_t unit = 0; unit < sums.size(); ++unit) {
    gradient[inputs][unit] += slope.growth * std::max(sums[unit], 0.0F);
    sums[unit] = sums[unit] > 0 ? slope.growth * weights_[inputs][unit] : 0;
  }
  for (std::size_t input = 0; input < inputs; ++input) {
    const float value = (static_cast<float>(slope.features[input]) - centre_[input]) / spread_[input];
    for (std::size_t unit = 0; unit < sums.size(); ++unit) gradient[input][unit] += value * sums[unit];
  }
}

void Learner::step(const Weights& gradient, float rate) {
  ++steps_;
  const auto count = static_cast<float>(steps_);
  rate *= std::sqrt(1 - std::pow(0.999F, count)) / (1 - std::pow(0.9F, count));
  for (std::size_t row = 0; row <= inputs; ++row) {
    for (std::size_t unit = 0; unit < OrderNetwork::units; ++unit) {
      const float slope = gradient[row][unit];
      float& momentum = momentum_[row][unit];
      float& variance = variance_[row][unit];
      momentum = 0.9F * momentum + 0.1F * slope;
      variance = 0.999F * variance + 0.001F * slope * slope;
      float change = momentum / (std::sqrt(variance) + 1e-3F);
      if (row < inputs) change /= spread_[row];
      change = rate * (change + (row > 0 ? weight_decay * weights_[row][unit] : 0));
      weights_[row][unit] -= change;
      if (row < inputs) weights_[0][unit] += change * centre_[row];
    }
  }
  for (std::size_t row = 0; row <= inputs; ++row) {
    for (std::size_t unit = 0; unit < OrderNetwork::units; ++unit)
      average_[row][unit] += (weights_[row][unit] - average_[row][unit]) / std::min(count, 200.0F);
  }
}

void Learner::standardise(std::mt19937_64& random) {
  spread_[0] = 1;
  std::normal_distribution<float> small(0, 0.08F);
  for (std::size_t input = 1; input < inputs; ++input) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (const Lesson& lesson : pool_) {
      for (const Slope& slope : lesson) {
        ++count;
        sum += slope.features[input];
        squares += slope.features[input] * slope.features[input];
      }
    }
    centre_[input] = static_cast<float>(sum / count);
    spread_[input] = static_cast<float>(std::sqrt((squares - sum * sum / count) / count + 0.1));
    for (std::size_t unit = 0; is_new_ && unit < OrderNetwork::units; ++unit) {
      weights_[input][unit] = small(random) / spread_[input];
      weights_[0][unit] -= weights_[input][unit] * centre_[input];
    }
  }
}

void Learner::learn(float rate, std::mt19937_64& random) {
  while (pool_.size() >= 50 * lessons_per_step) {
    if (steps_ == 0) standardise(random);
    Weights gradient{};
    for (std::size_t count = 0; count < lessons_per_step; ++count) {
      std::swap(pool_[random() % pool_.size()], pool_.back());
      for (const Slope& slope : pool_.back()) add_gradient(slope, gradient);
      pool_.pop_back();
    }
    step(gradient, rate);
  }
}

void Learner::save() const {
  if (steps_ == 0) return;
  Layer rows(inputs + 1);
  for (std::size_t row = 0; row <= inputs; ++row) {
    for (const float weight : average_[row]) rows[row].push_back(std::lround(weight * unit_of(row)));
  }
  write_weights(file_,
                "An OrderNetwork, as bench/fit wrote it: a line for each feature, and then the output.",
                {Layer(rows.begin(), rows.end() - 1)}, rows.back());
}

}  // namespace gamesweep::bench
