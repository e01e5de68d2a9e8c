#include "jobs/run/schedule.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <map>
#include <numeric>
#include <queue>
#include <tuple>
#include <unordered_map>

#include "jobs/store/checksum.hpp"
#include "jobs/table/dictionary.hpp"

namespace gamesweep::jobs {
namespace {

constexpr double largest_estimate = 1e12;

// Rounding to a float also hides the last bits, in which the mathematics libraries of two nodes may differ.
float bounded_estimate(double seconds) {
  constexpr double least = 1e-6;
  return static_cast<float>(seconds < largest_estimate ? std::max(seconds, least) : largest_estimate);
}

// No two keys may be equal: the order must be the same with every standard library.
template <typename Range, typename Key>
void sort_unless_sorted(Range& range, Key key) {
  if (!std::ranges::is_sorted(range, {}, key)) std::ranges::sort(range, {}, key);
}

void sort_within_batches(std::vector<Job>& jobs) {
  sort_unless_sorted(jobs, [](const Job& job) {
    return std::tuple(job.batch, job.spent, job.ran_out_before, job.seconds, job.place);
  });
}

// Removes from the front of `jobs` the first job, and as many more of its batch as fit in `seconds`.
std::span<Job> cut_piece(std::span<Job>& jobs, double seconds) {
  std::size_t count = 1;
  for (double sum = jobs[0].seconds; count < jobs.size() && jobs[count].batch == jobs[0].batch; ++count) {
    sum += jobs[count].seconds;
    if (sum > seconds) break;
  }
  const std::span<Job> piece = jobs.first(count);
  jobs = jobs.subspan(count);
  return piece;
}

class BatchNumbers {
 public:
  std::uint32_t number_of(const Game& game, const std::string& batch) {
    if (batch.empty()) return next_++;
    Names& names = names_[&game];
    const auto code = static_cast<std::size_t>(names.dictionary.add(batch));
    if (code == names.numbers.size()) names.numbers.push_back(next_++);
    return names.numbers[code];
  }

 private:
  struct Names {
    Dictionary dictionary;
    std::vector<std::uint32_t> numbers;
  };
  std::map<const Game*, Names> names_;
  std::uint32_t next_ = 0;
};

// Cuts sweeps into stretches: a block of rows whose ends are both trivial, or else a single job.
class StretchCutter {
 public:
  StretchCutter(const Plan& plan, std::size_t block) : plan_(&plan) {
    for (std::uint32_t table = 0; table < plan.sweeps.size(); ++table) {
      const std::size_t size = plan.sweeps[table].sweep->size();
      for (std::size_t first = 0; first < size; first += block)
        add_block({table, static_cast<std::uint32_t>(first)}, std::min(block, size - first));
    }
  }

  std::vector<Job> stretches;
  std::vector<std::pair<RowRef, RowRef>> repeats;  // A single job, and its place in an earlier sweep.

 private:
  void add_block(RowRef first, std::size_t rows) {
    constexpr double trivial = 1e-3;
    const PlannedSweep& planned = plan_->sweeps[first.table];
    const JobEstimate opening = planned.sweep->estimate(first.row);
    const double closing = planned.sweep->estimate(first.row + rows - 1).seconds;
    if (bounded_estimate(std::max(opening.seconds, closing)) < trivial) {
      const double seconds = (opening.seconds + closing) / 2 * static_cast<double>(rows);
      stretches.push_back(
          {first, batches_.number_of(*planned.game, opening.batch), bounded_estimate(seconds)});
      return;
    }
    for (RowRef place = first; place.row < first.row + rows; ++place.row) {
      if (is_repeat(place)) continue;
      const JobEstimate estimate = planned.sweep->estimate(place.row);
      stretches.push_back(
          {place, batches_.number_of(*planned.game, estimate.batch), bounded_estimate(estimate.seconds)});
    }
  }

  // A hash serves, since a false hit only puts two jobs into one shard.
  bool is_repeat(RowRef place) {
    if (plan_->sweeps.size() == 1) return false;
    const PlannedSweep& planned = plan_->sweeps[place.table];
    std::string identity = planned.game->name;
    for (const Value& entry : planned.sweep->key(place.row)) identity += '\t' + to_text(entry);
    const auto [first, is_new] = firsts_.emplace(checksum_of(identity), place);
    if (!is_new) repeats.emplace_back(place, first->second);
    return !is_new;
  }

  const Plan* plan_;
  BatchNumbers batches_;
  std::unordered_map<std::uint64_t, RowRef> firsts_;
};

}  // namespace

double rank_of(const Job& job) { return job.seconds + (job.ran_out_before ? 2 * largest_estimate : 0); }

std::size_t job_count(const Plan& plan) {
  std::size_t jobs = 0;
  for (const PlannedSweep& planned : plan.sweeps) jobs += planned.sweep->size();
  return jobs;
}

double total_seconds(std::span<const Job> jobs) {
  return std::accumulate(jobs.begin(), jobs.end(), 0.0,
                         [](double sum, const Job& job) { return sum + job.seconds; });
}

std::vector<Job> take_batch(std::deque<Job>& jobs) {
  const auto end =
      std::ranges::find_if(jobs, [&](const Job& job) { return job.batch != jobs.front().batch; });
  std::vector<Job> batch(jobs.begin(), end);
  jobs.erase(jobs.begin(), end);
  return batch;
}

std::vector<Job> list_jobs(const Plan& plan, std::span<const RowRef> repeats) {
  std::vector<Job> jobs;
  jobs.reserve(job_count(plan) - repeats.size());
  BatchNumbers batches;
  for (std::uint32_t table = 0; table < plan.sweeps.size(); ++table) {
    const PlannedSweep& planned = plan.sweeps[table];
    const std::size_t size = planned.sweep->size();
    for (std::uint32_t row = 0; row < size; ++row) {
      if (std::ranges::binary_search(repeats, RowRef{table, row})) continue;
      const JobEstimate estimate = planned.sweep->estimate(row);
      jobs.push_back({.place = {table, row},
                      .batch = batches.number_of(*planned.game, estimate.batch),
                      .seconds = bounded_estimate(estimate.seconds),
                      .family = estimate.family,
                      .uses_threads = estimate.uses_threads});
    }
  }
  sort_within_batches(jobs);
  return jobs;
}

// The costliest piece goes to the shard with the least work, and so on down.
void assign_shards(std::vector<Job>& jobs, std::size_t shard_count) {
  if (shard_count == 1) return;
  constexpr double rounding_slack = 1 + 1e-9;
  const double share = total_seconds(jobs) / static_cast<double>(shard_count) * rounding_slack;
  std::vector<std::pair<double, std::span<Job>>> pieces;
  for (std::span<Job> rest = jobs; !rest.empty();) {
    const std::span<Job> piece = cut_piece(rest, share);
    pieces.emplace_back(total_seconds(piece), piece);
  }
  sort_unless_sorted(pieces,
                     [](const auto& piece) { return std::pair(-piece.first, piece.second[0].place); });

  using Load = std::pair<double, std::uint32_t>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (std::uint32_t shard = 0; shard < shard_count; ++shard) loads.emplace(0, shard);
  for (const auto& [seconds, piece] : pieces) {
    const auto [load, shard] = loads.top();
    loads.pop();
    loads.emplace(load + seconds, shard);
    for (Job& job : piece) job.shard = shard;
  }
}

std::vector<Job> assign_stretches(const Plan& plan, std::size_t shard_count) {
  constexpr std::size_t blocks_per_shard = 32;
  constexpr std::size_t longest_block = 128;
  StretchCutter cutter(
      plan, std::clamp<std::size_t>(job_count(plan) / shard_count / blocks_per_shard, 1, longest_block));
  std::vector<Job> stretches = std::move(cutter.stretches);
  sort_within_batches(stretches);
  assign_shards(stretches, shard_count);
  const auto place_of = [](const Job& job) { return job.place; };
  sort_unless_sorted(stretches, place_of);
  const std::size_t firsts = stretches.size();
  for (const auto& [repeat, first] : cutter.repeats)
    stretches.push_back({.place = repeat, .shard = shard_at(std::span(stretches).first(firsts), first)});
  sort_unless_sorted(stretches, place_of);
  return stretches;
}

std::uint32_t shard_at(std::span<const Job> stretches, RowRef place) {
  return std::prev(std::ranges::upper_bound(stretches, place, {}, &Job::place))->shard;
}

BatchQueue::BatchQueue(std::vector<Job> jobs, std::size_t workers,
                       const std::function<bool(const Job&)>& is_solitary)
    : jobs_(std::move(jobs)), workers_(workers) {
  sort_within_batches(jobs_);
  for (std::span<Job> rest = jobs_; !rest.empty();) {
    const std::span<const Job> batch = cut_piece(rest, std::numeric_limits<double>::infinity());
    const auto seconds = static_cast<float>(total_seconds(batch));
    // All would wait for a solitary batch, however far it overran its estimate.
    const float cost_at_end = is_solitary && is_solitary(batch.front()) ? 8 * seconds : seconds;
    batches_.push_back({static_cast<std::uint32_t>(batch.data() - jobs_.data()),
                        static_cast<std::uint32_t>(batch.size()), seconds, cost_at_end});
    seconds_left_ += batches_.back().seconds;
  }
  sort_unless_sorted(batches_, [&](const Batch& batch) {
    return std::tuple(rank_of(jobs_[batch.first]), batch.seconds, jobs_[batch.first].place);
  });
  left_ = batches_;
  by_cost_.resize(batches_.size());
  std::iota(by_cost_.begin(), by_cost_.end(), 0);
  sort_unless_sorted(by_cost_, [&](std::uint32_t place) {
    return std::tuple(jobs_[batches_[place].first].ran_out_before, batches_[place].cost_at_end, place);
  });
}

// A batch that is a large part of what is left would end the run alone, and short searches spread badly
// over threads. It jumps the queue if that keeps no one waiting: every worker may take a brief batch, but
// half of them stay with the cheap jobs, in case the estimate of a longer one is far too low.
bool BatchQueue::should_start_early(const Batch& costliest, std::size_t worker) const {
  constexpr double brief = 1;
  constexpr double moderate = 60;
  return workers_ > 1 && !jobs_[costliest.first].ran_out_before &&
         costliest.seconds < (worker % 2 == 0 ? brief : moderate) &&
         costliest.cost_at_end * 8 * static_cast<double>(workers_) > seconds_left_;
}

bool BatchQueue::is_returned_next() const {
  return !returned_.empty() && (left_.empty() || returned_.begin()->first <= rank_of(jobs_[left_[0].first]));
}

std::span<const Job> BatchQueue::hand_out(Batch& batch) {
  batch.is_taken = true;
  seconds_left_ -= batch.seconds;
  while (!left_.empty() && left_.front().is_taken) left_ = left_.subspan(1);
  while (!by_cost_.empty() && batches_[by_cost_.back()].is_taken) by_cost_.pop_back();
  return std::span(jobs_).subspan(batch.first, batch.size);
}

std::span<const Job> BatchQueue::take(std::size_t worker) {
  const std::scoped_lock lock(mutex_);
  if (is_returned_next()) return lent_[worker] = std::move(returned_.extract(returned_.begin()).mapped());
  if (left_.empty()) return {};
  Batch& costliest = batches_[by_cost_.back()];
  return hand_out(should_start_early(costliest, worker) ? costliest : left_.front());
}

std::optional<Waiting> BatchQueue::next() {
  const std::scoped_lock lock(mutex_);
  if (is_returned_next()) return Waiting{returned_.begin()->second.front(), returned_.begin()->first};
  if (left_.empty()) return std::nullopt;
  return Waiting{jobs_[left_[0].first], rank_of(jobs_[left_[0].first])};
}

void BatchQueue::put_back(std::vector<Job> batch, double rank) {
  assert(!batch.empty());
  const std::scoped_lock lock(mutex_);
  returned_.emplace(rank, std::move(batch));
}

}  // namespace gamesweep::jobs
