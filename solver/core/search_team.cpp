#include "solver/core/search_team.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <exception>
#include <thread>
#include <utility>

namespace gamesweep {
namespace {

// The idle threads of the caller's arena. A task that none has taken by the end of a round finds it over.
class ArenaCrew final : public Crew {
 public:
  // A task group throws if it was not waited for, which every round does.
  ~ArenaCrew() noexcept override {}  // NOLINT(modernize-use-equals-default)

  [[nodiscard]] std::size_t size() const override {
    return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  }
  void start(std::function<void()> help) override {
    if (!helpers_) helpers_.emplace();
    helpers_->run(std::move(help));
  }
  void wait() override {
    if (helpers_) helpers_->wait();
  }

 private:
  std::optional<tbb::task_group> helpers_;
};

class PlainCrew final : public Crew {
 public:
  explicit PlainCrew(std::size_t size) : size_(size) {}

  [[nodiscard]] std::size_t size() const override { return size_; }
  void start(std::function<void()> help) override { helpers_.emplace_back(std::move(help)); }
  void wait() override { helpers_.clear(); }

 private:
  std::size_t size_;
  std::vector<std::jthread> helpers_;
};

}  // namespace

// One uninterrupted attempt on the root, by as many members as turn up.
class SearchRound {
 public:
  SearchRound(SearchTeam& team, Crew& crew, std::uint64_t node_allowance, Budget& budget,
              const SearchTeam::Search& search, const std::function<void()>& look_round)
      : team_(team),
        crew_(crew),
        // A round must get somewhere, even if it began with the table already crowded.
        node_allowance_(std::max<std::uint64_t>(node_allowance, 256)),
        budget_(budget),
        search_(search),
        look_round_(look_round),
        size_(crew.size()),
        report_interval_(std::min(
            {std::uint64_t{2048}, node_allowance_ / (4 * size_), budget.work_left() / (16 * size_)})) {
    if (size_ > 1 && team_.marks_.empty() && node_allowance_ > nodes_before_help) {
      team_.marks_ = std::vector<BusySlot>(TeamMember::mark_count);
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
    crew_.pause();
    if (member.nodes_ - member.reported_nodes_ >= report_interval_) {
      if (report(member) >= node_allowance_ || budget_.exhausted() || save_due(member)) over_ = true;
      if (member.number_ == 0) look_round_();
    }
    if (over_.load(std::memory_order_relaxed)) return false;
    if (member.number_ == 0 && member.marks_ != nullptr && !help_called_ &&
        member.nodes_ >= nodes_before_help)
      call_help();
    member.next_poll_ = member.nodes_ + poll_interval;
    return true;
  }

 private:
  static constexpr std::uint64_t poll_interval = Crew::nodes_per_turn;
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
    crew_.wait();
  }

  void call_help() {
    help_called_ = true;
    for (std::size_t number = 1; number < size_; ++number) crew_.start([this, number] { take_part(number); });
  }

  SearchTeam& team_;
  Crew& crew_;
  std::uint64_t node_allowance_;
  Budget& budget_;
  const SearchTeam::Search& search_;
  const std::function<void()>& look_round_;
  std::size_t size_;
  std::uint64_t report_interval_;
  bool help_called_ = false;
  std::atomic<bool> over_{false};
  std::atomic<int> result_{undecided};
  std::atomic_flag failed_;
  std::exception_ptr failure_;
  alignas(64) std::atomic<std::uint64_t> nodes_{0};  // Apart from `over_`, which every member reads.
  std::atomic<std::uint64_t> table_hits_{0};
};

TeamMember::TeamMember(SearchRound& round, std::size_t number) : round_(round), number_(number) {
  round.welcome(*this);
}

bool TeamMember::poll() {
  if (!round_.poll(*this)) return false;
  for (BusyMark* mark = innermost_; mark != nullptr; mark = mark->outer_) {
    if (mark->slot_ == nullptr) {
      mark->post();
    } else if (mark->has_news()) {
      recalled_to_ = mark;
    }
  }
  if (recalled_to_ == nullptr) return true;
  --recalled_to_->recalls_left_;
  return false;
}

// Does nothing if another position has the slot.
void TeamMember::BusyMark::post() {
  BusySlot& slot = member_.marks_[hash_ % mark_count];
  std::uint64_t state = slot.state.load(std::memory_order_relaxed);
  std::uint64_t joined = 0;
  do {
    const bool vacant = BusySlot::members(state) == 0;
    if (!vacant && !BusySlot::matches(state, hash_)) return;
    joined = (vacant ? hash_ >> 32U << 32U : state) + 1;
  } while (!slot.state.compare_exchange_weak(state, joined, std::memory_order_relaxed));
  if (BusySlot::members(joined) == 1) slot.work.store(0, std::memory_order_relaxed);
  slot_ = &slot;
  announcements_heard_ = BusySlot::announcements(joined);
}

void TeamMember::BusyMark::withdraw() { slot_->state.fetch_sub(1, std::memory_order_relaxed); }

void TeamMember::BusyMark::announce() {
  if (!is_shared()) return;
  slot_->state.fetch_add(BusySlot::one_announcement, std::memory_order_release);
  ++announcements_heard_;
}

bool TeamMember::BusyMark::has_news() {
  const unsigned made = BusySlot::announcements(slot_->state.load(std::memory_order_acquire));
  return std::exchange(announcements_heard_, made) != made && recalls_left_ > 0;
}

std::optional<bool> SearchTeam::glance(Budget& budget, const Search& search) {
  SearchTeam alone(1);
  const std::optional<bool> result = alone.run_round(UINT64_MAX, budget, search, [] {});
  count_restored(alone.nodes_ - std::min<std::uint64_t>(alone.nodes_, 1));  // The root is not stored.
  return result;
}

std::optional<bool> SearchTeam::run_round(std::uint64_t node_allowance, Budget& budget, const Search& search,
                                          const std::function<void()>& look_round) {
  const auto run_on = [&](Crew& crew) {
    return SearchRound(*this, crew, node_allowance, budget, search, look_round).run();
  };
  if (crew_ != nullptr) return run_on(*crew_);
  PlainCrew plain(plain_threads_);
  ArenaCrew arena;
  return plain_threads_ > 0 ? run_on(plain) : run_on(arena);
}

}  // namespace gamesweep
