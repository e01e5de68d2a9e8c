#include "jobs/run/growth.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

namespace gamesweep::jobs {
namespace {

// All in decades. The first three are standard deviations, as believed before any timing.
constexpr double usual_scatter = 0.35;  // Of a timing about the line.
constexpr double slope_doubt = 0.25;    // Of the line's slope.
constexpr double bend_doubt = 0.12;     // Of the slope beyond the timings about that among them.
constexpr double usual_slope = 0.15;    // Of the estimates' error: large searches outgrow the caches.
constexpr double reach = 2;             // A timing so much further away than the nearest counts less.
constexpr double horizon = 3;           // Over so much beyond the timings, the estimates' slope takes over.

// A shorter job is mostly the cost of setting it up, and says little of growth.
constexpr double telling_seconds = 2e-3;

struct Point {
  double size = 0;
  double error = 0;  // Of the estimate.
  double weight = 0;
};

double square(double number) { return number * number; }

}  // namespace

TimeRange& TimeRange::operator+=(const TimeRange& other) {
  low += other.low;
  likely += other.likely;
  high += other.high;
  return *this;
}

TimeRange predict_seconds(std::span<const Timing> timings, double estimate) {
  if (timings.empty()) return {0, estimate, TimeRange::endless};
  const double size = std::log10(estimate);
  const auto telling = [](const Timing& timing) { return 1 / (1 + telling_seconds / timing.seconds); };
  const double most_telling = telling(std::ranges::max(timings, {}, &Timing::seconds));
  std::vector<Point> points;
  for (const Timing& timing : timings) {
    assert(timing.estimate > 0 && timing.seconds > 0);
    points.push_back({std::log10(timing.estimate), std::log10(timing.seconds / timing.estimate),
                      telling(timing) / most_telling});
  }
  const auto distance = [&](const Point& point) { return std::abs(point.size - size); };
  const double gap = distance(std::ranges::min(points, {}, distance));
  for (Point& point : points) point.weight *= std::exp(-square((distance(point) - gap) / reach) / 2);
  const auto sum = [&](const auto& term) {
    double total = 0;
    for (const Point& point : points) total += point.weight * term(point);
    return total;
  };

  const double count = sum([](const Point&) { return 1.0; });
  const double middle = sum([](const Point& point) { return point.size; }) / count;
  const double level = sum([](const Point& point) { return point.error; }) / count;
  const double variation = sum([&](const Point& point) { return square(point.size - middle); });
  const double covariation = sum([&](const Point& point) { return (point.size - middle) * point.error; });
  double scatter = square(usual_scatter);
  double spread = 0;
  double slope = 0;
  // The more the timings scatter, the less they move the slope.
  for (int round = 0; round < 3; ++round) {
    const double inertia = scatter / square(slope_doubt);
    spread = variation + inertia;
    slope = (covariation + inertia * usual_slope) / spread;
    const auto miss = [&](const Point& point) {
      return square(point.error - level - slope * (point.size - middle));
    };
    scatter = (sum(miss) + 2 * square(usual_scatter)) / (count + 1);
  }
  const double beyond = std::copysign(gap - horizon * (1 - std::exp(-gap / horizon)), size - middle);
  const double lever = size - middle - beyond;

  constexpr double four_in_five = 1.28;
  const double doubt =
      four_in_five * std::sqrt(scatter * (1 + 1 / count + square(lever) / spread) + square(bend_doubt * gap));
  // A sum of times goes by their mean, and the line by their median.
  const double mean_over_median = std::min(std::numbers::ln10 * scatter / 2, 0.3);
  const auto seconds = [&](double shift) {
    return std::min(std::pow(10.0, size + level + slope * lever + mean_over_median + shift),
                    TimeRange::endless);
  };
  return {seconds(-doubt), seconds(0), seconds(doubt)};
}

void Unevenness::note(double start, std::span<const double> ends) {
  constexpr std::size_t several = 8;
  if (ends.size() < several || ends.back() - start <= (sums_.empty() ? 0 : sums_.back())) return;
  sums_.assign(ends.size() + 1, 0);
  std::adjacent_difference(ends.begin(), ends.end(), sums_.begin() + 1);
  sums_[1] -= start;
  std::ranges::sort(sums_);
  std::partial_sum(sums_.begin(), sums_.end(), sums_.begin());
}

double Unevenness::factor(std::size_t place, std::size_t count) const {
  if (sums_.empty()) return 1;
  const auto share_before = [&](std::size_t end) {
    const std::size_t scaled = end * (sums_.size() - 1);
    const std::size_t whole = std::min(scaled / count, sums_.size() - 2);
    const double part = static_cast<double>(scaled - whole * count) / static_cast<double>(count);
    return std::lerp(sums_[whole], sums_[whole + 1], part) / sums_.back();
  };
  return (share_before(place + 1) - share_before(place)) * static_cast<double>(count);
}

}  // namespace gamesweep::jobs
