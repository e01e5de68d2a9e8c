#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "jobs/cluster/ranks/dispatcher.hpp"

namespace gamesweep::jobs {

// The batches that this rank has been given and has not begun. It asks for about as many as it gets through
// in a few hundredths of a second, whatever their estimates say, and gives back those that it does not reach.
class Stock final : public BatchSource {
 public:
  explicit Stock(Post& post);

  // These three are safe from any thread.
  std::span<const Job> take(std::size_t worker) override;
  [[nodiscard]] std::optional<Waiting> next() override;
  void put_back(std::vector<Job> batch, double rank) override;

  // The rest need the post's lock. Whether batches have come since `close`:
  [[nodiscard]] bool is_served() const { return is_served_; }
  // Before the workers begin, and when they have ended.
  void open(std::size_t workers) { taken_.assign(workers, {}); }
  void close();
  void give_back();
  void give_back_if_stale();

 private:
  Post& post_;
  std::deque<Job> jobs_;
  std::vector<std::vector<Job>> taken_;  // By worker.
  Waiting queued_;                       // On the first rank, as last heard. Its rank is 0 if there is none.
  Instant delivered_;
  double delivered_estimate_ = 0;
  std::size_t waiting_ = 0;
  bool is_served_ = false;
  bool has_asked_ = false;
  bool is_dry_ = false;  // The first rank has none left.
};

}  // namespace gamesweep::jobs
