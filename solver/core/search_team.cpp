#include "solver/core/search_team.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <cmath>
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
              const SearchTeam::Search& search, const std::function<void()>& look_round, JointSearch& joint)
      : team_(team),
        crew_(crew),
        // A round must get somewhere, even if it began with the table already crowded.
        node_allowance_(std::max<std::uint64_t>(node_allowance, 256)),
        budget_(budget),
        search_(search),
        look_round_(look_round),
        joint_(joint),
        size_(crew.size()),
        processes_(joint.processes()),
        report_interval_(std::min(
            {std::uint64_t{2048}, node_allowance_ / (4 * size_), budget.work_left() / (16 * size_)})) {
    if (processes_ > 1) {
      marks_ = joint_.marks();
    } else if (size_ > 1) {
      if (team_.marks_.empty() && node_allowance_ > nodes_before_help)
        team_.marks_ = std::vector<BusySlot>(16384);
      marks_ = team_.marks_;
    }
  }

  std::optional<bool> run() {
    if (processes_ > 1) read_letters();
    if (size_ == 1 || marks_.empty()) {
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
    member.marks_ = marks_.empty() ? nullptr : marks_.data();
    member.mark_mask_ = marks_.size() - 1;
    member.has_partners_ = processes_ > 1;
    if (member.has_partners_) member.dislikes_ = joint_.partners()->number() * 0x9e3779b97f4a7c15;
    member.next_poll_ = poll_interval;
  }

  // The usual poll only reads a flag. Shared counters and the clock are touched far less often.
  bool poll(TeamMember& member) {
    crew_.pause();
    if (member.nodes_ - member.reported_nodes_ >= report_interval_) {
      if (report(member) >= node_allowance_ || budget_.exhausted() || save_due(member)) over_ = true;
      if (member.number_ == 0) look_round_();
      if (member.number_ == 0 && joint_.partners() != nullptr) look_for_newcomers();
    }
    if (processes_ > 1) correspond(member);
    if (over_.load(std::memory_order_relaxed)) return false;
    if (member.number_ == 0 && member.marks_ != nullptr && !help_called_ &&
        member.nodes_ >= nodes_before_help)
      call_help();
    member.next_poll_ = member.nodes_ + poll_interval;
    return true;
  }

  // A result that is told costs every process a little, and one that is not costs some of them its nodes
  // again. One thread of each process must also keep up with the results of all threads.
  [[nodiscard]] double least_told_work(unsigned rarity) const {
    const auto processes = static_cast<double>(processes_);
    return std::max(rarity * std::sqrt(processes) / 32, processes * static_cast<double>(size_) / 16);
  }

  // The sooner processes hear of each other, the less they do twice. But one thread of each reads all notes.
  [[nodiscard]] std::uint64_t nodes_per_note() const {
    return nodes_per_look * std::max<std::uint64_t>(1, processes_ * size_ / 64);
  }

 private:
  static constexpr std::uint64_t poll_interval = Crew::nodes_per_turn;
  // Waking a thread costs about as much as this many nodes.
  static constexpr std::uint64_t nodes_before_help = 64;
  static constexpr std::uint64_t nodes_per_look = 8 * poll_interval;  // Between looks for letters.
  static constexpr int undecided = -1;

  // A round does some work before it pauses to save, however short the interval between saves.
  [[nodiscard]] bool save_due(const TeamMember& member) const {
    return member.nodes_ >= 2048 && budget_.save_due();
  }

  void correspond(TeamMember& member) {
    if (member.nodes_ % nodes_per_look != 0) return;
    if (member.nodes_ - member.noted_nodes_ >= nodes_per_note()) joint_.write(member.number_, member.note());
    if (member.number_ != 0) return;
    joint_.send();
    read_letters();
  }

  void look_for_newcomers() {
    if (processes_ == 1) joint_.partners()->send({});
    if (joint_.partners()->has_newcomers()) over_ = true;
  }

  void read_letters() {
    const JointSearch::News news = joint_.read(node_allowance_ - std::min(node_allowance_, stores()));
    adopted_ += news.results;
    team_.count_restored(news.results);
    team_.partners_nodes_ += news.nodes;
    table_hits_ += news.table_hits;
    budget_.add_work(news.nodes);
    if (news.ends_search || stores() >= node_allowance_) over_ = true;
  }

  [[nodiscard]] std::uint64_t stores() const { return nodes_.load(std::memory_order_relaxed) + adopted_; }

  std::uint64_t report(TeamMember& member) {
    const std::uint64_t fresh = member.nodes_ - std::exchange(member.reported_nodes_, member.nodes_);
    budget_.add_work(fresh);
    return add_to_count(nodes_, fresh);
  }

  // However a member leaves, the round is over. The first exception is kept until all have left.
  void take_part(std::size_t number) {
    if (over_) return;
    TeamMember member(*this, number);
    try {
      if (const std::optional<bool> result = search_(member)) result_ = *result ? 1 : 0;
      // Its marks stay with the partners, since after a pause it goes back to where it was.
      if (processes_ > 1 && member.nodes_ >= nodes_before_help) {
        TeamNote& note = member.note();
        note.keeps_path = true;
        joint_.write(number, note);
      }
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
  JointSearch& joint_;
  std::size_t size_;
  std::size_t processes_;
  std::uint64_t report_interval_;
  std::span<BusySlot> marks_;
  std::uint64_t adopted_ = 0;  // Results of the partners.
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
  BusyMark* news = nullptr;
  for (BusyMark* mark = innermost_; mark != nullptr; mark = mark->outer_) {
    if (mark->slot_ == nullptr) {
      mark->post();
    } else {
      if (mark->has_news()) recalled_to_ = news = mark;
      if (has_partners_ && mark->is_claimed()) {
        ceded_ = mark->hash_;
        recalled_to_ = mark->outer_;
      }
    }
  }
  if (news != nullptr) ++news->recalls_;
  return recalled_to_ == nullptr;
}

// Others wait for the result of a position that they know of, and for those just below it. Any other result
// saves them the nodes that no told result covers; and a costly one, the choice of a worse move above it.
bool TeamMember::decide_to_tell(std::uint64_t work, unsigned rarity) {
  const BusyMark& mark = *innermost_;
  const std::uint64_t untold = nodes_ - mark.nodes_before_ - (told_work_ - mark.told_before_);
  const auto least = static_cast<std::uint64_t>(std::ceil(round_.least_told_work(rarity)));
  if (untold < least && work < 8 * least && !mark.concerns_others() &&
      (mark.outer_ == nullptr || !mark.outer_->concerns_others()))
    return false;
  told_work_ += untold;
  return true;
}

void TeamMember::add_to_note(std::span<const std::uint64_t> result) {
  note_.results.insert(note_.results.end(), result.begin(), result.end());
}

TeamNote& TeamMember::note() {
  for (BusyMark* mark = innermost_; mark != nullptr; mark = mark->outer_) {
    note_.path.push_back(mark->hash_);
    mark->is_told_ = true;
    if (mark->slot_ == nullptr) mark->post();  // Or it would miss the news that is read next.
  }
  std::ranges::reverse(note_.path);
  note_.nodes = nodes_ - std::exchange(noted_nodes_, nodes_);
  note_.table_hits = table_hits_ - std::exchange(noted_hits_, table_hits_);
  return note_;
}

// Does nothing if another position has the slot.
void TeamMember::BusyMark::post() {
  BusySlot& slot = member_.marks_[hash_ & member_.mark_mask_];
  const std::uint64_t joined = slot.join(hash_);
  if (joined == 0) return;
  slot_ = &slot;
  announcements_heard_ = BusySlot::announcements(joined);
  claims_before_ = slot.claims.load(std::memory_order_relaxed);
}

void TeamMember::BusyMark::announce() {
  if (member_.has_partners_ && concerns_others()) member_.note_.announcements.push_back(hash_);
  if (!is_shared()) return;
  slot_->announce();
  ++announcements_heard_;
}

bool TeamMember::BusyMark::has_news() {
  constexpr unsigned most_recalls = 32;
  const unsigned made = BusySlot::announcements(slot_->state.load(std::memory_order_acquire));
  return std::exchange(announcements_heard_, made) != made && recalls_ < most_recalls;
}

// Two processes that enter a position before either hears of the other go on to make all the same choices.
// So the junior goes back and chooses again, unless it insists. The most senior stays, so the search gets on.
bool TeamMember::BusyMark::is_claimed() const {
  constexpr std::uint64_t notes_until_known = 8;  // A senior that comes later means to help.
  return !insists_ && outer_ != nullptr && slot_->claims.load(std::memory_order_relaxed) != claims_before_ &&
         member_.nodes_ - nodes_before_ < notes_until_known * member_.round_.nodes_per_note();
}

std::optional<bool> SearchTeam::glance(Budget& budget, const Search& search) {
  SearchTeam alone(1);
  JointSearch with_nobody(budget, 0, {});
  const std::optional<bool> result = alone.run_round(UINT64_MAX, budget, search, [] {}, with_nobody);
  count_restored(alone.nodes_ - std::min<std::uint64_t>(alone.nodes_, 1));  // The root is not stored.
  return result;
}

std::optional<bool> SearchTeam::run_round(std::uint64_t node_allowance, Budget& budget, const Search& search,
                                          const std::function<void()>& look_round, JointSearch& joint) {
  if (joint.partners() != nullptr && joint.partners()->has_newcomers()) joint.partners()->welcome();
  // Each process pays in full for its table's growth, which then costs more than the cheap results are worth.
  // So once the table is large, it grows for only one store in three.
  const std::uint64_t stores_before = stores();
  const std::uint64_t crowding = joint.processes() > 1 && stores_before >= (1U << 19U) ? 3 : 1;
  const std::uint64_t allowance = std::min(node_allowance, UINT64_MAX / crowding) * crowding;
  const auto run_on = [&](Crew& crew) {
    const std::optional<bool> result =
        SearchRound(*this, crew, allowance, budget, search, look_round, joint).run();
    uncounted_ += (stores() - stores_before) / crowding * (crowding - 1);
    return result;
  };
  if (crew_ != nullptr) return run_on(*crew_);
  PlainCrew plain(plain_threads_);
  ArenaCrew arena;
  return plain_threads_ > 0 ? run_on(plain) : run_on(arena);
}

}  // namespace gamesweep
