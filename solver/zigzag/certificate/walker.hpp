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

#include "solver/zigzag/certificate/draft.hpp"
#include "solver/zigzag/certificate/lemmas.hpp"
#include "solver/zigzag/certificate/proof_log.hpp"

namespace gamesweep::zigzag::certificate {

// What one of several processes writes of a proof, if none sees what the others write.
struct Portion {
  std::size_t index = 0;
  std::size_t count = 1;
};

// What the threads that write one proof have in common.
//
// Each is a *walker*: it walks the proof from its root. The first position on the way that is smaller than
// `claim_size` belongs to the walker that claims it, and one smaller than `portion_size` to the portion that
// its hash names. The others pass it by, and so finish none of the positions above it. Those wait until its
// fact is a lemma.
struct Road {
  enum class Traffic : std::uint8_t {
    alone,
    survey,  // Alone, and claiming nothing: it lists the positions that could be claimed.
    together,
  };

  Lemmas lemmas;
  Side hero = Side::a;
  Portion portion;
  std::size_t portion_size = 0;
  std::size_t claim_size = 0;
  std::size_t part_bytes = 0;  // A walker is full at either of these.
  std::size_t part_facts = 0;
  Traffic traffic = Traffic::alone;
  bool is_stopped = false;                          // The budget has ended.
  std::function<void(const ProofLog::Walk&)> walk;  // Serves `ProofLog::walk`.

  std::atomic<bool> closed{false};                            // Every walker is to end its walk.
  std::atomic<bool> has_idle{false};                          // A walker has found nothing more to claim.
  std::mutex mutex;                                           // For the rest.
  std::unordered_map<std::uint64_t, const ProofLog*> claims;  // By hash: a clash only puts off some work.
  std::size_t largest_claim = 0;
  std::vector<std::function<void()>> paused_for;
};

// One thread's log, which becomes a part whenever it is full.
class Walker final : public ProofLog {
 public:
  enum class Ending : std::uint8_t {
    proved,  // The root's fact is on the stack.
    passed,  // All that is left belongs to others.
    closed,
  };

  Walker(Road& road, std::size_t cells, const Symmetry& symmetry, Budget& budget);
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;

  [[nodiscard]] bool is_full() const;
  // Whether the log is one walk that proved the root, and cites nothing.
  [[nodiscard]] bool is_whole() const { return root_ && root_->begin == 0 && cited_.empty(); }

  Ending walk_from_root(const Walk& write);

  // Encodes the finished facts, as the part of that number. Different walkers may do so at once.
  [[nodiscard]] bool has_facts() const { return !finished_.empty() || root_; }
  Part encode_part(std::size_t number);
  // Offers the encoded lemmas to the road, and empties the walker. Returns the root's fact, if it was proved.
  std::optional<FactNote> hand_over();

  void cite(const FactNote& lemma);
  // All of the log, which has ended, as a proof's last part.
  Part conclude(std::size_t number);

  [[nodiscard]] bool knows(const FactKey& key) const override {
    return ProofLog::knows(key) || road_.lemmas.has(key);
  }
  void walk(const Walk& write) override { road_.walk(write); }
  [[nodiscard]] bool alone() const override { return road_.traffic != Road::Traffic::together; }
  void when_alone(const std::function<void()>& work) override;

 private:
  // A position that the walk is in, with the counters as it found them.
  struct Visit {
    std::size_t first_word = 0;
    std::uint64_t gaps = 0;
    std::uint64_t weight = 0;
    bool in_portion = false;
    bool in_claim = false;
  };
  // A finished fact that is part of no other.
  struct Finished {
    Stretch words;
    std::size_t entry = 0;
  };

  bool enter(const FactKey& key, std::size_t size) override;
  void leave(const FactKey& key) override;
  bool claim(const FactKey& key, std::size_t size);
  void drop_finished_from(std::size_t word);
  void choose_lemmas();
  Part part_of(std::size_t number, const std::vector<Stretch>& stretches, bool concludes);

  Road& road_;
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
