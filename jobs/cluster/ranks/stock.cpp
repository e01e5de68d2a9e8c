#include "jobs/cluster/ranks/stock.hpp"

#include <algorithm>
#include <utility>

namespace gamesweep::jobs {
namespace {

constexpr double seconds_per_delivery = 0.02;

}  // namespace

Stock::Stock(Post& post) : post_(post) {
  post.on(Subject::next_batch, [this](std::size_t, Packet& packet) {
    queued_ = packet.take<Waiting>();
    is_dry_ = is_dry_ && queued_.rank == 0;
  });
  post.on(Subject::batches, [this](std::size_t, Packet& packet) {
    queued_ = packet.take<Waiting>();
    const std::vector<Job> jobs = packet.take_rest<Job>();
    jobs_.insert(jobs_.end(), jobs.begin(), jobs.end());
    delivered_ = Budget::Clock::now();
    delivered_estimate_ = total_seconds(jobs);
    is_served_ = true;
    has_asked_ = false;
    is_dry_ = jobs.empty();
  });
}

void Stock::close() {
  give_back();
  is_served_ = false;
}

std::span<const Job> Stock::take(std::size_t worker) {
  Post::Lock lock = post_.lock();
  ++waiting_;
  while (jobs_.empty() && !is_dry_) {
    if (!std::exchange(has_asked_, true)) {
      const double pace =
          seconds_per_delivery / std::max(seconds_since(delivered_), seconds_per_delivery / 2);
      post_.send(0,
                 Packet(Subject::ask).put(Ask{.threads = waiting_, .appetite = delivered_estimate_ * pace}));
    }
    post_.wait_until(lock, [&] { return !has_asked_ || !jobs_.empty(); });
  }
  --waiting_;
  return taken_[worker] = take_batch(jobs_);
}

std::optional<Waiting> Stock::next() {
  const Post::Lock lock = post_.lock();
  if (!jobs_.empty()) return Waiting{jobs_.front(), rank_of(jobs_.front())};
  return queued_.rank > 0 ? std::optional(queued_) : std::nullopt;
}

void Stock::put_back(std::vector<Job> batch, double rank) {
  const Post::Lock lock = post_.lock();
  post_.send(0, Packet(Subject::give_back).put(rank).put_rest(batch));
  is_dry_ = false;
  delivered_estimate_ = 0;
}

// With the rank 0, each batch has that of its first job.
void Stock::give_back() {
  if (jobs_.empty()) return;
  post_.send(0, Packet(Subject::give_back).put(0.0).put_rest(std::vector(jobs_.begin(), jobs_.end())));
  jobs_.clear();
  delivered_estimate_ = 0;
}

void Stock::give_back_if_stale() {
  if (!jobs_.empty() && waiting_ == 0 && seconds_since(delivered_) > 10 * seconds_per_delivery) give_back();
}

}  // namespace gamesweep::jobs
