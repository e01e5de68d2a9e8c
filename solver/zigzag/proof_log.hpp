#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/verify/format.hpp"
#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::zigzag::certificate {

enum class FactId : std::uint32_t {};

class KeyIndex;  // solver/zigzag/key_index.hpp
class Lane;      // solver/zigzag/parts/lane.hpp

// Names a position exactly. All keys of one proof have the same length.
struct FactKey {
  std::span<const std::uint64_t> words;
  std::uint64_t hash = 0;
};

// The steps of a certificate, as docs/certificates.md defines them. Nothing is checked here.
class ProofLog {
 public:
  // The steps name the cells of a mirror image of the claimed board, which `symmetry` leads to.
  ProofLog(std::size_t cells, const Symmetry& symmetry, MemoryPool& memory, Budget& budget);
  ProofLog(ProofLog&& other) noexcept;
  ~ProofLog();

  [[nodiscard]] Budget& budget() const { return budget_; }

  // Takes memory before it is needed, if the pool has that much, so that a search's table cannot.
  void set_aside(std::size_t bytes) { std::ignore = reservation_.try_resize(bytes); }
  // Accounts for the memory that the writer at work holds. Throws OutOfBudget.
  void set_writer_bytes(std::size_t bytes);

  void join(std::size_t count) {
    if (count != 1) add(verify::Step::join, count);
  }
  void move(Cell cell) { add(verify::Step::move, claimed(cell)); }
  void reply(Cell cell) { add(verify::Step::reply, claimed(cell)); }
  void shield() { add(verify::Step::shield); }
  void halt(Cell cell) { add(verify::Step::halt, claimed(cell)); }
  void pairs(std::span<const Edge> entries_and_answers);
  void seal(std::span<const Cell> theirs, std::span<const Cell> ours);
  void dead_end(Cell cell, Cell way_in);
  void detour(Cell one, Cell another);
  void mirror(const Symmetry& symmetry);
  void end();

  // Any fact may be kept: one that is never recalled takes no room in the certificate. Throws Interrupted
  // or OutOfBudget.
  FactId keep();
  void recall(FactId fact);

  // Leaves the fact for a position on the stack: by `write` the first time, and by a recall after that.
  // `size` shrinks as the game goes on. In a lane, the position may be left to another lane; `write` need not
  // know.
  template <typename Write>
  void once(const FactKey& key, std::size_t size, const Write& write) {
    if (!enter(key, size)) return;
    write();
    leave(key);
  }
  // Whether `once` would recall.
  [[nodiscard]] bool knows(const FactKey& key) const;

  // Leaves on the empty stack the fact that `write` leaves in the log that it is given. If the certificate is
  // written in parts, `write` is called many times, from up to `most_lanes` threads at once, and may be ended
  // by an exception.
  using Walk = std::function<void(ProofLog&)>;
  void walk(const Walk& write, std::size_t most_lanes = SIZE_MAX);
  // Whether no other thread is in `write`.
  [[nodiscard]] bool alone() const;
  // For a log that is not alone. Ends every call of `write`, does the work, and calls them anew.
  [[noreturn]] void pause_for(std::function<void()> work);

  // Hands over the whole certificate, piece by piece.
  void encode(const verify::Claim& claim, const std::function<void(std::string_view)>& write) const;

 private:
  friend class Lane;

  // Marks a word that recalls the lemma of that number in a lane's list.
  static constexpr auto lemma_number = static_cast<verify::Step>(verify::step_codes - 2);
  // Marks a word that holds a number of the step before it.
  static constexpr auto plain_number = static_cast<verify::Step>(verify::step_codes - 1);

  // Words from `begin` up to `end`.
  struct Stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  bool enter(const FactKey& key, std::size_t size);
  void leave(const FactKey& key);
  // The steps of the stretches, which ascend. `lemma_places` counts back from the last lemma. `kept_up_to`
  // gets, for each fact, how many were really kept, itself included.
  [[nodiscard]] std::string steps(std::span<const Stretch> stretches,
                                  std::span<const std::uint32_t> lemma_places,
                                  std::vector<std::uint32_t>& kept_up_to) const;

  void add(verify::Step step, std::size_t operand = 0) {
    words_.push_back(static_cast<std::uint32_t>(operand * verify::step_codes + static_cast<unsigned>(step)));
  }
  void add_cell(Cell cell) { add(plain_number, claimed(cell)); }
  [[nodiscard]] verify::Cell claimed(Cell cell) const { return claimed_[index(cell)]; }

  Budget& budget_;
  Reservation reservation_;
  std::size_t writer_bytes_ = 0;
  std::vector<verify::Cell> claimed_;
  std::deque<std::uint32_t> words_;
  std::vector<bool> recalled_;  // By FactId.
  std::unique_ptr<KeyIndex> facts_;
  Lane* lane_ = nullptr;
};

}  // namespace gamesweep::zigzag::certificate
