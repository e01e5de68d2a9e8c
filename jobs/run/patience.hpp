#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "jobs/run/schedule.hpp"

// When a job gives way to cheaper ones. Nothing here reads a clock.
namespace gamesweep::jobs {

// The least time for which a job runs undisturbed.
double least_slice(std::optional<double> time_limit);

// Corrects the estimates of each family by what its jobs have taken. Safe from any thread.
class Pace {
 public:
  // Before the try is added to `spent`.
  void note(const Job& job, double seconds, bool is_set_aside);
  // The seconds that the job is thought to need still.
  [[nodiscard]] double expected(const Job& job) const;

 private:
  struct Record {
    double error = 0;        // The logarithm of the time over the estimate.
    double last_weight = 0;  // Of the last job, if it was set aside.
  };
  mutable std::mutex mutex_;
  std::map<std::pair<std::uint32_t, std::uint16_t>, Record> families_;
};

// The jobs of a batch that a worker has taken, and has still to try.
class Lineup {
 public:
  struct Step {
    // If it is set, the batch goes back into the queue with this rank.
    std::optional<double> rank;
    // Else the front job runs, and is set aside after so many seconds, if that is set.
    std::optional<double> slice;
  };

  Lineup(std::span<const Job> batch, const Pace& pace);

  [[nodiscard]] bool empty() const { return fresh_.empty() && aside_.empty(); }
  // Brings the cheapest job to the front. No slice, and no turn of the batch, is shorter than `least`.
  Step next_step(const std::optional<Waiting>& waiting, double least);
  [[nodiscard]] const Job& front() const { return is_aside_first_ ? aside_.back() : fresh_.front(); }
  [[nodiscard]] double seconds_of_turn() const { return seconds_; }

  // Each after a try at the front job.
  void remove_front(double seconds);
  void set_front_aside(double seconds);

  // The front job first.
  [[nodiscard]] std::vector<Job> rest() const;

 private:
  std::span<const Job> fresh_;
  std::vector<Job> aside_;
  const Pace* pace_;
  bool is_aside_first_ = false;
  double seconds_ = 0;          // Of this turn.
  double seconds_in_vain_ = 0;  // Since a job last ended.
};

}  // namespace gamesweep::jobs
