#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/busy_slot.hpp"

namespace gamesweep {

// What one member of a `SearchTeam` has to tell the members in other processes.
struct TeamNote {
  using Words = std::vector<std::uint64_t>;

  Words path;           // The hashes of the positions that it is in, from the root.
  Words announcements;  // Those of positions that the results have news of.
  Words results;        // As `ProofTable::packed` gives them.
  std::uint64_t nodes = 0;
  std::uint64_t table_hits = 0;
  bool keeps_path = false;  // The last note's path stands in place of this one's.
  bool ends_search = false;
};

// The other processes that ask the same questions under the same rules, each with a table of its own. Their
// teams work as one: every few hundred nodes or more, each member writes a note of where it is and of its
// costly results, and the others take that into their marks and tables.
//
// A result is true whoever proved it and whenever, and all else is a hint. So letters may be late or lost,
// and the processes need not be at the same question.
class Partners {
 public:
  struct Letter {
    std::size_t sender = 0;
    TeamNote::Words words;
  };

  // `most_threads` is a guess at those of all processes.
  Partners(std::size_t number, std::size_t most_threads) : number_(number), most_threads_(most_threads) {}
  virtual ~Partners() = default;

  // What this process's letters give as their sender. Those with lower numbers are its *seniors*.
  [[nodiscard]] std::size_t number() const { return number_; }

  // With this one. Safe from any thread; the rest is called by the thread that leads the search.
  [[nodiscard]] virtual std::size_t processes() const = 0;
  // To all the others. It is also called without words, so that messages can move.
  virtual void send(const TeamNote::Words& words) = 0;
  // What has come since the last call. Each sender's letters are in order.
  virtual std::vector<Letter> receive() = 0;

  // If processes wait to join, the search pauses, and calls `welcome` while its table is at rest.
  [[nodiscard]] virtual bool has_newcomers() const { return false; }
  virtual void welcome() {}

 private:
  friend class JointSearch;

  struct Step {
    std::uint64_t hash = 0;
    bool is_marked = false;
  };

  std::size_t number_;
  std::size_t most_threads_;
  std::vector<BusySlot> marks_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Step>> paths_;  // By process and member.
  std::deque<Letter> unread_;

  std::mutex mutex_;               // For the next two.
  std::set<std::size_t> writers_;  // The members whose paths the others hold.
  TeamNote::Words outbox_;
};

// One search's dealings with the partners of its budget, if that has any. It takes them from the budget while
// it lives, so that a search within this one runs alone.
class JointSearch {
 public:
  // Stores results, and returns how many.
  using Adopter = std::function<std::size_t(std::span<const std::uint64_t>)>;

  struct News {
    std::uint64_t results = 0;
    std::uint64_t nodes = 0;
    std::uint64_t table_hits = 0;
    bool ends_search = false;  // A partner has answered its question, which is likely to be ours.
  };

  // `layout` tells what the table's keys mean. With 0, the search runs alone.
  JointSearch(Budget& budget, std::uint32_t layout, Adopter adopt);
  JointSearch(const JointSearch&) = delete;
  JointSearch& operator=(const JointSearch&) = delete;
  ~JointSearch();

  // Null if the search runs alone.
  [[nodiscard]] Partners* partners() const { return partners_; }
  [[nodiscard]] std::size_t processes() const { return partners_ == nullptr ? 1 : partners_->processes(); }
  // With those of the partners' members. Their number is a power of two.
  [[nodiscard]] std::span<BusySlot> marks();

  // Puts the note into the next letter, and empties it. Safe from any thread.
  void write(std::size_t member, TeamNote& note);
  void send();
  // Leaves letters unread once the table has taken so many results.
  News read(std::uint64_t most_results);
  // Tells the partners that this process has left the search.
  void finish(bool is_decided);

 private:
  std::span<const std::uint64_t> read_note(std::size_t sender, std::span<const std::uint64_t> words,
                                           News& news);
  void follow(std::size_t sender, std::size_t member, std::span<const std::uint64_t> hashes);
  [[nodiscard]] BusySlot& slot_of(std::uint64_t hash) const;

  Budget& budget_;
  std::uint32_t layout_;
  Adopter adopt_;
  Partners* partners_;
};

}  // namespace gamesweep
