#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "solver/zigzag/parts/draft.hpp"
#include "solver/zigzag/parts/lemmas.hpp"
#include "solver/zigzag/proof_log.hpp"

namespace gamesweep::zigzag::certificate {

// One of several writers of a proof that never meet, such as the shards of a cluster.
struct Share {
  std::size_t index = 0;
  std::size_t count = 1;
};

// What the lanes of one proof have in common.
//
// Each lane walks the proof from its root. The first position on the way that is smaller than `claim_size`
// belongs to the lane that claims it, and one smaller than `share_size` to the share that its hash names. The
// others pass it by, and so finish none of the positions above it. Those wait until its fact is a lemma.
struct Road {
  enum class Traffic : std::uint8_t {
    alone,
    survey,  // Alone, and claiming nothing: it lists the positions that could be claimed.
    together,
  };

  Lemmas lemmas;
  Side hero = Side::a;
  Share share;
  std::size_t share_size = 0;
  std::size_t claim_size = 0;
  std::size_t part_bytes = 0;  // A lane is full at either of these.
  std::size_t part_facts = 0;
  Traffic traffic = Traffic::alone;
  std::function<void(const ProofLog::Walk&, std::size_t)> walk;  // Serves `ProofLog::walk`.

  std::atomic<bool> closed{false};                        // Every lane is to end its walk.
  std::atomic<bool> has_idle{false};                      // A lane has found nothing more to claim.
  std::mutex mutex;                                       // For the rest.
  std::unordered_map<std::uint64_t, const Lane*> claims;  // By hash: a clash only puts off some work.
  std::size_t largest_claim = 0;
  std::vector<std::function<void()>> paused_for;
};

// One thread's log, which becomes a part whenever it is full.
class Lane {
 public:
  enum class Ending : std::uint8_t {
    proved,  // The root's fact is on the stack.
    passed,  // All that is left belongs to others.
    closed,
  };

  Lane(Road& road, std::size_t cells, const Symmetry& symmetry, Budget& budget);
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;

  [[nodiscard]] ProofLog& log() { return log_; }
  [[nodiscard]] bool is_full() const;
  // Whether the log is one walk that proved the root, and cites nothing.
  [[nodiscard]] bool is_whole() const { return root_ && root_->begin == 0 && cited_.empty(); }

  Ending walk_from_root(const ProofLog::Walk& write);

  // Encodes the finished facts, as the part of that number. Different lanes may do so at once.
  [[nodiscard]] bool has_facts() const { return !finished_.empty() || root_; }
  Part encode(std::size_t number);
  // Offers the encoded lemmas to the road, and empties the lane. Returns the root's fact, if it was proved.
  std::optional<FactNote> hand_over();

  void cite(const FactNote& lemma);
  // All of the log, which has ended, as a proof's last part.
  Part conclude(std::size_t number);

  // For the log.
  [[nodiscard]] bool has_lemma(const FactKey& key) const { return road_.lemmas.has(key); }
  [[nodiscard]] bool alone() const { return road_.traffic != Road::Traffic::together; }
  bool enter(const FactKey& key, std::size_t size);
  void leave(const FactKey& key);
  void walk(const ProofLog::Walk& write, std::size_t most_lanes) const { road_.walk(write, most_lanes); }
  [[noreturn]] void pause_for(std::function<void()> work);

 private:
  using Stretch = ProofLog::Stretch;

  // A position that the walk is in, with the counters as it found them.
  struct Visit {
    std::size_t first_word = 0;
    std::uint64_t gaps = 0;
    std::uint64_t weight = 0;
    bool in_share = false;
    bool in_claim = false;
  };
  // A finished fact that is part of no other.
  struct Finished {
    Stretch words;
    std::size_t entry = 0;
  };

  bool claim(const FactKey& key, std::size_t size);
  void drop_finished_from(std::size_t word);
  void choose_lemmas();
  Part encode(std::size_t number, const std::vector<Stretch>& stretches, bool concludes);

  Road& road_;
  MemoryPool unlimited_{SIZE_MAX / 2};  // `is_full` bounds the log.
  ProofLog log_;
  std::size_t checker_bytes_;
  std::vector<Visit> visits_;
  std::uint64_t gaps_ = 0;                        // Positions that were passed by.
  std::uint64_t weight_ = 0;                      // Facts, with those behind the awaited lemmas.
  std::unordered_set<std::uint64_t> unfinished_;  // The hashes of this walk's positions that have a gap.
  std::vector<Finished> finished_;
  std::optional<Stretch> root_;
  std::vector<std::uint64_t> cited_;    // Each a part and, in the lower half, a fact.
  std::vector<std::uint32_t> offered_;  // Entries of the log's index.
  std::vector<std::uint32_t> kept_up_to_;
  std::size_t number_ = 0;
};

}  // namespace gamesweep::zigzag::certificate
