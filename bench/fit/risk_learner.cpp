#include "bench/fit/risk_learner.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <utility>

#include "bench/fit/weights_file.hpp"

namespace gamesweep::bench {
namespace {

constexpr std::size_t waiting_examples = 400'000;
// Every example moves the later layers, and few move any one row of the first.
constexpr float later_share = 0.1F;

// Within what a byte holds.
float bounded(float weight) {
  constexpr float most = float{INT8_MAX} / RiskNetwork::one;
  return std::min(std::max(weight, -most), most);
}

float chance_of(float risk) { return 1 / (1 + std::exp2(-risk)); }

std::vector<long> rounded(std::span<const float> weights) {
  std::vector<long> numbers;
  for (const float weight : weights) numbers.push_back(std::lround(weight * RiskNetwork::one));
  return numbers;
}

}  // namespace

RiskLearner::RiskLearner(std::filesystem::path file, std::mt19937_64& random)
    : file_(std::move(file)), first_(RiskFeatures::kinds), second_(RiskNetwork::second_units) {
  const std::vector<int> numbers = read_weights(file_);
  if (!numbers.empty() && numbers.size() != (first_.size() + second_.size()) * Row{}.size() + output_.size())
    throw std::runtime_error(file_.string() + " holds a network of another shape");
  auto number = numbers.begin();
  const auto fill = [&](std::span<float> weights, float spread) {
    std::normal_distribution<float> small(0, spread);
    for (float& weight : weights)
      weight = numbers.empty() ? small(random) : static_cast<float>(*number++) / RiskNetwork::one;
  };
  for (Row& row : first_) fill(row, 0.03F);
  for (Row& row : second_) fill(row, 0.2F);
  fill(output_, 0.4F);
}

RiskLearner::Pass RiskLearner::pass(const RiskFeatures& features) const {
  Pass result;
  for (const std::uint16_t feature : features.view()) {
    for (std::size_t unit = 0; unit < Row{}.size(); ++unit) result.first[unit] += first_[feature][unit];
  }
  for (float& sum : result.first) sum = std::max(sum, 0.0F);
  for (std::size_t unit = 0; unit < second_.size(); ++unit) {
    float sum = 0;
    for (std::size_t input = 0; input < Row{}.size(); ++input)
      sum += second_[unit][input] * result.first[input];
    result.second[unit] = std::max(sum, 0.0F);
    result.risk += result.second[unit] * output_[unit];
  }
  return result;
}

void RiskLearner::step(const Example& example, float rate) {
  const Pass seen = pass(example.features);
  const float chance = chance_of(example.risk);
  errors_ += std::log2(1 + std::exp2(std::min(seen.risk, 60.0F))) - chance * std::min(seen.risk, 60.0F);
  ++steps_;
  const float excess = rate * (chance_of(seen.risk) - chance);
  if (std::abs(excess) < rate / 1000) return;
  Row change{};
  for (std::size_t unit = 0; unit < second_.size(); ++unit) {
    if (seen.second[unit] == 0) continue;
    const float share = excess * output_[unit];
    output_[unit] = bounded(output_[unit] - later_share * excess * seen.second[unit]);
    Row row = second_[unit];
    for (std::size_t input = 0; input < row.size(); ++input) {
      change[input] += share * row[input];
      row[input] = bounded(row[input] - later_share * share * seen.first[input]);
    }
    second_[unit] = row;
  }
  for (std::size_t unit = 0; unit < change.size(); ++unit) change[unit] *= seen.first[unit] > 0 ? 1.0F : 0.0F;
  for (const std::uint16_t feature : example.features.view()) {
    Row& row = first_[feature];
    for (std::size_t unit = 0; unit < row.size(); ++unit) row[unit] = bounded(row[unit] - change[unit]);
  }
}

void RiskLearner::learn(float rate, std::mt19937_64& random) {
  for (; pool_.size() > waiting_examples; pool_.pop_back()) {
    Example& drawn = pool_[random() % pool_.size()];
    step(drawn, rate);
    drawn = pool_.back();
  }
}

double RiskLearner::take_error() { return std::exchange(errors_, 0) / std::exchange(steps_, 0); }

void RiskLearner::save() const {
  std::vector<Layer> layers(2);
  for (const Row& row : first_) layers[0].push_back(rounded(row));
  for (const Row& row : second_) layers[1].push_back(rounded(row));
  write_weights(
      file_,
      "A RiskNetwork, as bench/fit wrote it: a line for each feature, then each second unit, and the output.",
      layers, rounded(output_));
}

}  // namespace gamesweep::bench
