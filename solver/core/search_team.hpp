#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "solver/core/budget.hpp"

namespace gamesweep {

class SearchRound;

// One thread's part in a search. Every member searches the same position through one shared table, and
// puts off the branches that another member has marked busy (Weill's ABDADA). Marks only change the order
// of work, so the result does not depend on threads or timing.
class TeamMember {
 public:
  explicit TeamMember(SearchRound& round, std::size_t number);

  // Counts a node. False once the search must unwind, storing nothing for what it has not finished.
  [[nodiscard]] bool step() { return ++nodes_ < next_poll_ || poll(); }
  void count_hit() { ++table_hits_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  // 0 for the thread that called the team.
  [[nodiscard]] std::size_t number() const { return number_; }

  // Whether another member seems to be inside the position with this hash.
  [[nodiscard]] bool is_busy(std::uint64_t hash) const {
    return marks_ != nullptr &&
           marks_[hash % mark_count].load(std::memory_order_relaxed) == fingerprint(hash);
  }

  // Marks a position busy while it lives. Worth it only for a position that takes many nodes.
  class BusyMark {
   public:
    BusyMark(TeamMember& member, std::uint64_t hash, bool wanted = true) {
      if (!wanted || member.marks_ == nullptr) return;
      std::atomic<std::uint32_t>& slot = member.marks_[hash % mark_count];
      if (slot.load(std::memory_order_relaxed) != 0) return;
      slot.store(fingerprint(hash), std::memory_order_relaxed);
      slot_ = &slot;
    }
    BusyMark(const BusyMark&) = delete;
    BusyMark& operator=(const BusyMark&) = delete;
    ~BusyMark() {
      if (slot_ != nullptr) slot_->store(0, std::memory_order_relaxed);
    }

   private:
    std::atomic<std::uint32_t>* slot_ = nullptr;
  };

 private:
  friend class SearchRound;
  static constexpr std::size_t mark_count = 16384;
  static std::uint32_t fingerprint(std::uint64_t hash) {
    return static_cast<std::uint32_t>(hash >> 32U) | 1U;
  }

  bool poll();

  SearchRound& round_;
  std::size_t number_;
  std::atomic<std::uint32_t>* marks_ = nullptr;
  std::uint64_t nodes_ = 0;
  std::uint64_t table_hits_ = 0;
  std::uint64_t reported_nodes_ = 0;
  std::uint64_t next_poll_ = 0;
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

  // Nothing if the budget ends first. Each node is taken to store at most one result in the table.
  template <typename Table>
  std::optional<bool> run(Table& table, Budget& budget, const Search& search) {
    while (!budget.exhausted()) {
      if (table.room(stores()) == 0) table.grow(budget);
      if (budget.exhausted()) break;
      if (const std::optional<bool> result = run_round(table.room(stores()), budget, search)) return result;
      if (!budget.exhausted()) budget.save_if_due();
    }
    return std::nullopt;
  }

  // Tells the team of results that entered the table from a save.
  void count_restored(std::uint64_t results) { restored_ += results; }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] std::uint64_t table_hits() const { return table_hits_; }

 private:
  friend class SearchRound;

  [[nodiscard]] std::uint64_t stores() const { return nodes_ + restored_; }
  std::optional<bool> run_round(std::uint64_t node_allowance, Budget& budget, const Search& search);

  std::size_t plain_threads_;
  std::vector<std::atomic<std::uint32_t>> marks_;
  std::uint64_t nodes_ = 0;
  std::uint64_t table_hits_ = 0;
  std::uint64_t restored_ = 0;
};

}  // namespace gamesweep
