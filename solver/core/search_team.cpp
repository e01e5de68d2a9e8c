#include "solver/core/search_team.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <exception>
#include <thread>
#include <utility>

namespace gamesweep {

// One uninterrupted attempt on the root, by as many members as turn up.
class SearchRound {
 public:
  SearchRound(SearchTeam& team, std::uint64_t node_allowance, Budget& budget,
              const SearchTeam::Search& search)
      : team_(team),
        // A round must get somewhere, even if it began with the table already crowded.
        node_allowance_(std::max<std::uint64_t>(node_allowance, 256)),
        budget_(budget),
        search_(search),
        size_(team.plain_threads_ > 0 ? team.plain_threads_
                                      : static_cast<std::size_t>(tbb::this_task_arena::max_concurrency())) {
    if (size_ > 1 && team_.marks_.empty() && node_allowance_ > nodes_before_help) {
      team_.marks_ = std::vector<std::atomic<std::uint32_t>>(TeamMember::mark_count);
    }
  }

  std::optional<bool> run() {
    if (size_ == 1 || team_.marks_.empty()) {
      take_part(0);
    } else {
      // Isolated, so that waiting for the helpers never picks up another job.
      tbb::this_task_arena::isolate([this] { lead(); });
    }
    team_.nodes_ += nodes_;
    team_.table_hits_ += table_hits_;
    if (failure_) std::rethrow_exception(failure_);
    return result_ == undecided ? std::nullopt : std::optional(result_ == 1);
  }

  void welcome(TeamMember& member) const {
    member.marks_ = size_ > 1 && !team_.marks_.empty() ? team_.marks_.data() : nullptr;
    member.next_poll_ = poll_interval;
  }

  // The usual poll only reads a flag. Shared counters and the clock are touched far less often.
  bool poll(TeamMember& member) {
    const std::uint64_t report_interval = std::min<std::uint64_t>(2048, node_allowance_ / (4 * size_));
    if (member.nodes_ - member.reported_nodes_ >= report_interval) {
      if (report(member) >= node_allowance_ || budget_.exhausted() || save_due(member)) over_ = true;
    }
    if (over_.load(std::memory_order_relaxed)) return false;
    if (member.number_ == 0 && member.marks_ != nullptr && !help_called_ &&
        member.nodes_ >= nodes_before_help)
      call_help();
    member.next_poll_ = member.nodes_ + poll_interval;
    return true;
  }

 private:
  static constexpr std::uint64_t poll_interval = 32;
  // Waking a thread costs about as much as this many nodes.
  static constexpr std::uint64_t nodes_before_help = 64;
  static constexpr int undecided = -1;

  // A round does some work before it pauses to save, however short the interval between saves.
  [[nodiscard]] bool save_due(const TeamMember& member) const {
    return member.nodes_ >= 2048 && budget_.save_due();
  }

  std::uint64_t report(TeamMember& member) {
    const std::uint64_t fresh = member.nodes_ - std::exchange(member.reported_nodes_, member.nodes_);
    budget_.add_work(fresh);
    return nodes_.fetch_add(fresh, std::memory_order_relaxed) + fresh;
  }

  // However a member leaves, the round is over. The first exception is kept until all have left.
  void take_part(std::size_t number) {
    if (over_) return;
    TeamMember member(*this, number);
    try {
      if (const std::optional<bool> result = search_(member)) result_ = *result ? 1 : 0;
    } catch (...) {
      if (!failed_.test_and_set()) failure_ = std::current_exception();
    }
    over_ = true;
    report(member);
    table_hits_ += member.table_hits_;
  }

  void lead() {
    take_part(0);
    if (helpers_) helpers_->wait();
    plain_helpers_.clear();
  }

  // A task that no thread has taken by the end of the round finds it over, and returns.
  void call_help() {
    help_called_ = true;
    if (team_.plain_threads_ == 0) helpers_.emplace();
    for (std::size_t number = 1; number < size_; ++number) {
      const auto help = [this, number] { take_part(number); };
      if (helpers_) {
        helpers_->run(help);
      } else {
        plain_helpers_.emplace_back(help);
      }
    }
  }

  SearchTeam& team_;
  std::uint64_t node_allowance_;
  Budget& budget_;
  const SearchTeam::Search& search_;
  std::size_t size_;
  bool help_called_ = false;
  std::atomic<bool> over_{false};
  std::atomic<int> result_{undecided};
  std::atomic_flag failed_;
  std::exception_ptr failure_;
  alignas(64) std::atomic<std::uint64_t> nodes_{0};  // Apart from `over_`, which every member reads.
  std::atomic<std::uint64_t> table_hits_{0};
  std::optional<tbb::task_group> helpers_;
  std::vector<std::jthread> plain_helpers_;
};

TeamMember::TeamMember(SearchRound& round, std::size_t number) : round_(round), number_(number) {
  round.welcome(*this);
}

bool TeamMember::poll() { return round_.poll(*this); }

std::optional<bool> SearchTeam::run_round(std::uint64_t node_allowance, Budget& budget,
                                          const Search& search) {
  return SearchRound(*this, node_allowance, budget, search).run();
}

}  // namespace gamesweep
