#include "jobs/cluster/ranks/stock.hpp"

#include <algorithm>
#include <utility>

namespace gamesweep::jobs {
namespace {

constexpr double seconds_per_delivery = 0.02;

}  // namespace

Stock::Stock(Post& post) : post_(post) {
  post.on(Subject::batches, [this](std::size_t, Packet& packet) {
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

void Stock::give_back() {
  if (jobs_.empty()) return;
  post_.send(0, Packet(Subject::give_back).put_rest(std::vector(jobs_.begin(), jobs_.end())));
  jobs_.clear();
  delivered_estimate_ = 0;
}

void Stock::give_back_if_stale() {
  if (!jobs_.empty() && waiting_ == 0 && seconds_since(delivered_) > 10 * seconds_per_delivery) give_back();
}

}  // namespace gamesweep::jobs
