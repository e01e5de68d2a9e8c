#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobs/cluster/ranks/helper.hpp"
#include "jobs/cluster/ranks/leader.hpp"
#include "jobs/cluster/ranks/stock.hpp"
#include "jobs/run/activity.hpp"
#include "jobs/run/periodic.hpp"
#include "jobs/run/run.hpp"

namespace gamesweep::jobs {

// One process of a run over MPI. Every rank plans the config and solves jobs. The first also does all that a
// lone process does around them: it holds the lock, the journal and the results, and speaks for the run.
class Rank {
 public:
  // Whichever rank has its `stop` set, all stop.
  Rank(std::unique_ptr<Link> link, std::atomic<bool>& stop);
  Rank(const Rank&) = delete;
  Rank& operator=(const Rank&) = delete;
  // On the first rank, it ends the others.
  ~Rank();

  [[nodiscard]] const Link::Seat& seat() const { return post_.seat(); }

  // For the first rank: waits until all have planned, and makes `run_plan` with these settings share its
  // jobs out. Throws what another rank's planning threw, and ConfigError if one has another plan.
  void enlist(const Plan& plan, RunSettings& settings);
  // For the others: works until the first ends the run. `make_plan` also sets the settings. Whatever goes
  // wrong is for the first rank to throw.
  void serve(const std::function<Plan()>& make_plan, RunSettings& settings);

 private:
  struct Hello {
    std::uint64_t digest = 0;
    std::size_t threads = 0;
  };

  struct Start {
    std::filesystem::path output;
    Instant deadline;
    std::uint32_t token = 0;
  };

  void listen();
  void do_chores();
  double take_spare_turn();
  void fail(const std::exception_ptr& error);
  void hear_stop(std::size_t sender, Packet& packet);
  void send_answer(RowRef place, const Attempt& attempt);
  void flush_answers();
  void hear_answers(Packet& packet);
  double report_longest_job();
  std::exception_ptr share_out(const Plan& plan, const RunSettings& settings, std::vector<Job> jobs,
                               MemoryAccount& memory, const Execution& execution);
  void work(const Plan& plan, const Resources& resources, MemoryAccount& memory, Execution execution);

  Post post_;
  std::atomic<bool>& stop_;
  Stock stock_;
  Leaders leaders_;
  Helper helper_;
  bool has_spread_stop_ = false;
  bool is_ended_ = false;
  std::optional<Activity> activity_;

  // On the first rank.
  std::optional<Budget> budget_;
  std::optional<Dispatcher> dispatcher_;
  std::vector<std::optional<Hello>> hellos_;
  std::function<void(RowRef, Attempt)> record_;
  std::exception_ptr failure_;

  // On the others.
  std::optional<Start> start_;
  std::string answers_;

  std::optional<Periodic> spare_turns_;  // Last, since it uses all the rest.
};

}  // namespace gamesweep::jobs
