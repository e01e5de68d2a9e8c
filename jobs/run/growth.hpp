#pragma once

#include <cstddef>
#include <span>
#include <vector>

// How the time of a family's jobs grows with their estimates.
namespace gamesweep::jobs {

// In seconds. The truth should lie between `low` and `high` four times in five.
struct TimeRange {
  // Stands for any more.
  static constexpr double endless = 1e15;

  double low = 0;
  double likely = 0;
  double high = 0;

  // Whether it is right to a factor of ten, or too short to matter.
  [[nodiscard]] bool is_known() const { return high <= 100 * low || high < 1; }
  TimeRange& operator+=(const TimeRange& other);
  [[nodiscard]] TimeRange operator*(double factor) const {
    return {low * factor, likely * factor, high * factor};
  }
};

// Of some jobs with about the same estimate, the mean for one.
struct Timing {
  double estimate = 0;
  double seconds = 0;
};

// For a job with this estimate, by a line through the logarithms of the nearest timings. The fewer those are,
// the more its slope follows the estimates. Without any, it is the estimate within endless bounds.
TimeRange predict_seconds(std::span<const Timing> timings, double estimate);

// How the time of a batch is spread over jobs of equal estimates. A few starts of a board take most of it.
class Unevenness {
 public:
  // When a batch began, and when each of its jobs ended. It keeps the longest that had several.
  void note(double start, std::span<const double> ends);
  // For the job at this place of so many, from the cheapest. The mean of them is 1.
  [[nodiscard]] double factor(std::size_t place, std::size_t count) const;

 private:
  std::vector<double> sums_;  // Of the cheapest 0, 1, 2... jobs.
};

}  // namespace gamesweep::jobs
