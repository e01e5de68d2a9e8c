#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "jobs/cluster/ranks/post.hpp"
#include "jobs/run/schedule.hpp"

namespace gamesweep::jobs {

// The ranks that work on one batch. It is named by its leader's rank, and a number of that rank's.
struct PartyName {
  std::uint32_t leader = 0;
  std::uint32_t serial = 0;

  auto operator<=>(const PartyName&) const = default;
};

// A rank's request for work.
struct Ask {
  // Of its threads that wait for a batch. With 0 the whole rank is idle, and waits until there is anything.
  std::size_t threads = 0;
  double appetite = 0;  // It takes further batches until their estimates come to so many seconds.
  double waited = 0;    // Seconds without work, so far.
};

// On the first rank: gives batches to the ranks that ask, and when none is left, sends the idle ranks to
// help. Its functions need the post's lock.
class Dispatcher {
 public:
  explicit Dispatcher(Post& post);

  // Every rank is idle, and has so many threads. Nothing is handed out once the budget, which must last,
  // ends.
  void open(const Plan& plan, std::vector<Job> jobs, const std::vector<std::size_t>& threads,
            const Budget& budget);
  [[nodiscard]] bool is_done() const;
  // Of all ranks' time since `open`.
  [[nodiscard]] double share_waited() const;

 private:
  struct Worker {
    std::size_t threads = 1;
    std::optional<Instant> idle_since;
    double waited = 0;
    std::optional<PartyName> helps;
  };

  void answer(std::size_t rank, const Ask& ask);
  // Returns the batch's estimate, or nothing if none is left.
  std::optional<double> add_batch(std::vector<Job>& jobs);
  void deliver(std::size_t rank, const std::vector<Job>& jobs);
  void tell_of_queue();
  void deal_batches();
  // The party that has just made its offer gets a reply even if nobody is free.
  void send_helpers(std::optional<PartyName> asking = {});

  Post& post_;
  std::vector<Worker> workers_;
  std::optional<BatchQueue> queue_;
  bool has_waiting_ = false;  // As the ranks last heard.
  std::size_t taken_ = 0;
  std::map<PartyName, std::size_t> offers_;  // With the most ranks that each may have.
  Instant opened_;
  const Budget* budget_ = nullptr;
};

}  // namespace gamesweep::jobs
