#include "jobs/run/patience.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gamesweep::jobs {
namespace {

// A batch is left only for a job that is so many times cheaper than its own next one.
constexpr double tolerance = 3;
// A job may take so many times what the next would, before that gets its turn.
constexpr double head_start = 2;
// One that is set aside is thought to need so many times what it has had. Its slices thus grow threefold, and
// all its stops together cost little more than the last.
constexpr double pessimism = 2;

}  // namespace

double least_slice(std::optional<double> time_limit) {
  constexpr double usual = 60;
  return time_limit ? std::clamp(*time_limit / 200, 0.05, usual) : usual;
}

// A running mean of logarithms, on which one hopeless job weighs little. Several in a row mean that the
// estimates are wrong, and count for more each time.
void Pace::note(const Job& job, double seconds, bool is_set_aside) {
  constexpr double usual_weight = 0.3;
  if (job.spent > 0 || job.ran_out_before) return;
  const double error = std::log(std::max(seconds, 1e-9) / job.seconds);
  const std::scoped_lock lock(mutex_);
  Record& record = families_[{job.place.table, job.family}];
  const double weight = is_set_aside ? std::max(2 * record.last_weight, usual_weight) : usual_weight;
  record.last_weight = is_set_aside ? std::min(weight, 1.0) : 0;
  record.error = std::lerp(record.error, error, std::min(weight, 1.0));
}

double Pace::expected(const Job& job) const {
  if (job.ran_out_before) return rank_of(job);
  const std::scoped_lock lock(mutex_);
  const auto found = families_.find({job.place.table, job.family});
  const double error = found == families_.end() ? 0 : found->second.error;
  return std::max(job.seconds * std::exp(error), pessimism * job.spent);
}

Lineup::Lineup(std::span<const Job> batch, const Pace& pace) : fresh_(batch), pace_(&pace) {
  for (; !fresh_.empty() && fresh_.front().spent > 0; fresh_ = fresh_.subspan(1))
    aside_.push_back(fresh_.front());
  for (; !fresh_.empty() && fresh_.back().spent > 0; fresh_ = fresh_.first(fresh_.size() - 1))
    aside_.push_back(fresh_.back());
}

Lineup::Step Lineup::next_step(const std::optional<Waiting>& waiting, double least) {
  constexpr double none = std::numeric_limits<double>::infinity();
  const auto expected = [&](const Job& job) { return pace_->expected(job); };
  const auto expected_at = [&](std::span<const Job> jobs, std::size_t place) {
    return place < jobs.size() ? expected(jobs[place]) : none;
  };
  if (!aside_.empty()) std::iter_swap(std::ranges::min_element(aside_, {}, expected), aside_.end() - 1);
  const double first_fresh = expected_at(fresh_, 0);
  const double first_aside = expected_at(aside_, aside_.size() - 1);
  is_aside_first_ = first_aside < first_fresh;
  const double own = std::min(first_fresh, first_aside);
  const double outside = waiting ? expected(waiting->job) : none;

  // Where the jobs share one long computation, each seems cheap and only the batch shows that none is.
  const double feared = std::max(own, seconds_in_vain_);
  if (feared > tolerance * outside && seconds_ + own >= least)
    return {.rank = waiting->rank * feared / outside};

  double rival =
      std::min(outside, is_aside_first_ ? first_fresh : std::min(first_aside, expected_at(fresh_, 1)));
  for (std::size_t place = 0; is_aside_first_ && place + 1 < aside_.size(); ++place)
    rival = std::min(rival, expected(aside_[place]));
  if (std::isinf(rival)) return {};
  return {.slice = std::max({least, feared, head_start * rival})};
}

void Lineup::remove_front(double seconds) {
  if (is_aside_first_) {
    aside_.pop_back();
  } else {
    fresh_ = fresh_.subspan(1);
  }
  is_aside_first_ = fresh_.empty();
  seconds_ += seconds;
  seconds_in_vain_ = 0;
}

void Lineup::set_front_aside(double seconds) {
  Job job = front();
  job.spent += static_cast<float>(seconds);
  const double in_vain = seconds_in_vain_ + seconds;
  remove_front(seconds);
  aside_.push_back(job);
  seconds_in_vain_ = in_vain;
}

std::vector<Job> Lineup::rest() const {
  std::vector<Job> jobs(aside_.rbegin(), aside_.rend());
  jobs.insert(jobs.begin() + (is_aside_first_ && !jobs.empty() ? 1 : 0), fresh_.begin(), fresh_.end());
  return jobs;
}

}  // namespace gamesweep::jobs
