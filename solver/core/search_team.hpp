#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/crew.hpp"
#include "solver/core/outlook.hpp"
#include "solver/core/partners.hpp"

namespace gamesweep {

class SearchRound;

// Returns the count afterwards. It is read anew, since GCC 12 can compile `fetch_add(more) + more`, or the
// value of `+=`, as twice the old count.
inline std::uint64_t add_to_count(std::atomic<std::uint64_t>& count, std::uint64_t more) {
  count.fetch_add(more, std::memory_order_relaxed);
  return count.load(std::memory_order_relaxed);
}

// One thread's part in a search. Every member searches the same position through one shared table, and
// puts off the branches that another member has marked busy (Weill's ABDADA). Marks only change the order
// of work, so the result does not depend on threads or timing. With `Partners`, the members of their teams
// count as members too.
class TeamMember {
 public:
  explicit TeamMember(SearchRound& round, std::size_t number);

  // Counts a node. False once the search must unwind, storing nothing for what it has not finished.
  [[nodiscard]] bool step() { return ++nodes_ < next_poll_ || poll(); }
  void count_hit() { ++table_hits_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  // 0 for the thread that called the team.
  [[nodiscard]] std::size_t number() const { return number_; }

  // How many members seem to be inside the position with this hash.
  [[nodiscard]] unsigned crowd(std::uint64_t hash) const {
    if (marks_ == nullptr) return 0;
    const std::uint64_t state = marks_[hash & mark_mask_].state.load(std::memory_order_relaxed);
    return BusySlot::matches(state, hash) ? BusySlot::members(state) : 0;
  }
  [[nodiscard]] bool is_busy(std::uint64_t hash) const { return crowd(hash) > 0; }

  // Whether this is the last position that the member has left to a senior process.
  [[nodiscard]] bool has_ceded(std::uint64_t hash) const { return ceded_ == hash; }

  // From 0 to 31. It differs between processes, which hear of each other's steps late, and so should not all
  // prefer the same of two like positions. It is 0 without partners.
  [[nodiscard]] int dislike(std::uint64_t hash) const { return static_cast<int>(hash * dislikes_ >> 59U); }

  // Passes a result of the innermost position on to the partners, if they may want it. The `rarity` is
  // inverse to the chance that they come to the position.
  template <typename Table>
  void tell(const typename Table::Key& key, std::uint64_t hash, bool result, std::uint64_t work,
            unsigned rarity = 24) {
    if (has_partners_ && decide_to_tell(work, rarity)) add_to_note(Table::packed(key, hash, result, work));
  }

  // Tells the others inside this member's innermost position that the table has news of it. They unwind to
  // that position, where `BusyMark::take_news` is true.
  void announce() {
    if (innermost_ != nullptr && (innermost_->slot_ != nullptr || innermost_->is_told_))
      innermost_->announce();
  }

  // Marks a position busy while it lives. That costs the other threads a cache miss, so unless it is `wanted`
  // at once, or the position around it is shared, the mark is posted only if it outlasts the member's turn.
  class BusyMark {
   public:
    BusyMark(TeamMember& member, std::uint64_t hash, bool wanted = true)
        : member_(member), hash_(hash), nodes_before_(member.nodes_) {
      if (member.marks_ == nullptr) return;
      outer_ = std::exchange(member.innermost_, this);
      told_before_ = member.told_work_;
      if (wanted || (outer_ != nullptr && outer_->is_shared())) post();
    }
    BusyMark(const BusyMark&) = delete;
    BusyMark& operator=(const BusyMark&) = delete;
    ~BusyMark() {
      member_.innermost_ = outer_;
      if (slot_ != nullptr) slot_->leave();
    }

    // The member then stays in the position even if a senior process claims it.
    void insist() { insists_ = true; }

    // Whether the member was unwinding to this position, because of an announcement or a claim. If so, it may
    // go on.
    [[nodiscard]] bool take_news() {
      if (member_.recalled_to_ != this) return false;
      member_.recalled_to_ = nullptr;
      return true;
    }

    // The nodes spent in the position by this member, and by those that have asked before it. Ask once.
    [[nodiscard]] std::uint64_t pool_work() {
      const std::uint64_t own = member_.nodes_ - nodes_before_;
      return slot_ == nullptr ? own : add_to_count(slot_->work, own);
    }

   private:
    friend class TeamMember;

    [[nodiscard]] bool is_shared() const {
      return slot_ != nullptr && BusySlot::members(slot_->state.load(std::memory_order_relaxed)) > 1;
    }
    [[nodiscard]] bool concerns_others() const { return is_told_ || is_shared(); }
    void post();
    void announce();
    bool has_news();
    [[nodiscard]] bool is_claimed() const;

    TeamMember& member_;
    std::uint64_t hash_;
    std::uint64_t nodes_before_;
    std::uint64_t told_before_ = 0;
    BusyMark* outer_ = nullptr;
    BusySlot* slot_ = nullptr;  // Null until posted.
    unsigned announcements_heard_ = 0;
    std::uint32_t claims_before_ = 0;
    // A table that forgets the news could otherwise have two members recall each other for ever.
    unsigned recalls_ = 0;
    bool insists_ = false;
    bool is_told_ = false;  // Whether the partners have heard of it.
  };

 private:
  friend class SearchRound;

  bool poll();
  [[nodiscard]] bool decide_to_tell(std::uint64_t work, unsigned rarity);
  void add_to_note(std::span<const std::uint64_t> result);
  // Completes the note, up to where it is now.
  TeamNote& note();

  SearchRound& round_;
  std::size_t number_;
  BusySlot* marks_ = nullptr;
  std::size_t mark_mask_ = 0;
  bool has_partners_ = false;
  std::uint64_t dislikes_ = 0;
  std::uint64_t ceded_ = 0;
  BusyMark* innermost_ = nullptr;
  BusyMark* recalled_to_ = nullptr;
  std::uint64_t nodes_ = 0;
  std::uint64_t table_hits_ = 0;
  std::uint64_t reported_nodes_ = 0;
  std::uint64_t next_poll_ = 0;
  TeamNote note_;
  std::uint64_t told_work_ = 0;  // The nodes that lie below results that it has told.
  std::uint64_t noted_nodes_ = 0;
  std::uint64_t noted_hits_ = 0;
};

// Runs searches on the calling thread and on the idle threads of its oneTBB arena. It pauses them to grow
// the table and to save progress; they then start again from the root, which the table makes cheap.
class SearchTeam {
 public:
  // Searches the root. Returns nothing if `TeamMember::step` told it to unwind.
  using Search = std::function<std::optional<bool>(TeamMember&)>;

  // With `plain_threads` above 0, that many threads of its own take the place of oneTBB's. Tests need
  // this, since ThreadSanitizer cannot see into the packaged oneTBB.
  explicit SearchTeam(std::size_t plain_threads = 0) : plain_threads_(plain_threads) {}
  // Runs on a crew of the caller's, which must outlive it.
  explicit SearchTeam(Crew& crew) : crew_(&crew) {}

  // Nothing if the budget ends first, or if it is a glance and the table must grow first. Each node is taken
  // to store at most one result in the table. Now and then in a long search that is watched, the calling
  // thread notes the table's fill and calls `survey`. With a `layout`, which tells what the table's keys
  // mean, the budget's partners take part.
  template <typename Table>
  std::optional<bool> run(Table& table, Budget& budget, const Search& search,
                          const std::function<void()>& survey = {}, std::uint32_t layout = 0) {
    if (budget.is_glance()) return table.room(stores()) == 0 ? std::nullopt : glance(budget, search);
    const std::uint64_t work_before = budget.work();
    OutlookWatch* const watch = OutlookWatch::of(budget);
    std::uint64_t next_survey = nodes_before_survey;
    const auto survey_if_due = [&] {
      const std::uint64_t work = budget.work() - work_before;
      if (watch == nullptr || work < next_survey) return;
      next_survey =
          work + std::clamp(work / 4, std::min(work, 4 * nodes_before_survey), most_nodes_between_surveys);
      if constexpr (requires { table.fill(); })
        watch->update([fill = table.fill()](Outlook& outlook) { outlook.table_fill = fill; });
      if (survey) survey();
    };
    const std::function<void()> look_round = std::ref(survey_if_due);
    JointSearch joint(budget, layout, [&]([[maybe_unused]] auto results) -> std::size_t {
      if constexpr (requires { table.adopt(results); }) return table.adopt(results);
      return 0;
    });
    std::optional<bool> result;
    while (!result && !budget.exhausted()) {
      if (table.room(stores()) == 0) table.grow(budget);
      if (budget.exhausted()) break;
      result = run_round(table.room(stores()), budget, search, look_round, joint);
      if (!result && !budget.exhausted()) budget.save_if_due();
    }
    joint.finish(result.has_value());
    return result;
  }

  // Tells the team of results that entered the table otherwise than by its search. Safe from any thread.
  void count_restored(std::uint64_t results) {
    std::atomic_ref(restored_).fetch_add(results, std::memory_order_relaxed);
  }
  // The stores that the table must have room for.
  [[nodiscard]] std::uint64_t stores() const {
    return nodes_ + std::atomic_ref(restored_).load(std::memory_order_relaxed) - uncounted_;
  }

  // With those that the partners have told of.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_ + partners_nodes_; }
  [[nodiscard]] std::uint64_t table_hits() const { return table_hits_; }

 private:
  friend class SearchRound;

  static constexpr std::uint64_t nodes_before_survey = 1U << 16U;
  static constexpr std::uint64_t most_nodes_between_surveys = 1U << 22U;

  std::optional<bool> glance(Budget& budget, const Search& search);
  std::optional<bool> run_round(std::uint64_t node_allowance, Budget& budget, const Search& search,
                                const std::function<void()>& look_round, JointSearch& joint);

  std::size_t plain_threads_ = 0;
  Crew* crew_ = nullptr;
  std::vector<BusySlot> marks_;
  std::uint64_t nodes_ = 0;
  std::uint64_t partners_nodes_ = 0;
  std::uint64_t uncounted_ = 0;  // Stores that the table need not grow for.
  std::uint64_t table_hits_ = 0;
  alignas(8) mutable std::uint64_t restored_ = 0;
};

}  // namespace gamesweep
