#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <span>

#include "jobs/run/growth.hpp"
#include "jobs/run/schedule.hpp"

namespace gamesweep::jobs {

double thread_seconds();

struct Sampling {
  static constexpr double usual_seconds = 3;

  double seconds = usual_seconds;
  std::size_t memory = 0;  // For the whole process.
  const std::atomic<bool>* stop = nullptr;
  // Processor time, so that other work on the machine does not count.
  std::function<double()> clock = thread_seconds;
};

using TimeListener = std::function<void(const Job&, const TimeRange&)>;

// Tells the time of each of these jobs on one thread, from scratch. Within a batch it knows how uneven the
// times are, but not which job has which. It solves some of the cheaper jobs, and miniatures of the dearer
// ones, and writes no file. Throws Interrupted.
void sample_times(const Plan& plan, std::span<const Job> jobs, const Sampling& sampling,
                  const TimeListener& listener);

}  // namespace gamesweep::jobs
