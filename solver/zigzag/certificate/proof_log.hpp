#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/verify/format.hpp"
#include "solver/zigzag/boards.hpp"
#include "solver/zigzag/certificate/key_index.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::zigzag::certificate {

enum class FactId : std::uint32_t {};

// The steps of a certificate, as docs/reference/certificates.md defines them. Nothing is checked here. This
// log holds the whole proof, and has one writer. A `Walker` is a log that holds one part at a time.
class ProofLog {
 public:
  // The steps name the cells of a mirror image of the claimed board, which `symmetry` leads to.
  ProofLog(std::size_t cells, const Symmetry& symmetry, MemoryPool& memory, Budget& budget);
  ProofLog(ProofLog&& other) = default;  // NOLINT(performance-noexcept-move-constructor): it allocates.
  virtual ~ProofLog() = default;

  [[nodiscard]] Budget& budget() const { return budget_; }

  void join(std::size_t count) {
    if (count != 1) add(verify::Step::join, count);
  }
  void move(Cell cell) { add(verify::Step::move, claimed(cell)); }
  void reply(Cell cell) { add(verify::Step::reply, claimed(cell)); }
  void shield() { add(verify::Step::shield); }
  void halt(Cell cell) { add(verify::Step::halt, claimed(cell)); }
  void pairs(std::span<const Edge> entries_and_answers) {
    add_pairs(verify::Step::pairs, entries_and_answers);
  }
  void wait(std::span<const Edge> entries_and_answers) { add_pairs(verify::Step::wait, entries_and_answers); }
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
  // `size` shrinks as the game goes on. A `Walker` may leave the position to another; `write` need not
  // know.
  template <typename Write>
  void once(const FactKey& key, std::size_t size, const Write& write) {
    if (!enter(key, size)) return;
    write();
    leave(key);
  }
  // Whether `once` would recall.
  [[nodiscard]] virtual bool knows(const FactKey& key) const { return facts_.find(key) != nullptr; }

  // Leaves on the empty stack the fact that `write` leaves in the log that it is given. If the certificate is
  // written in parts, `write` is called many times, from several threads at once, and may be ended by an
  // exception.
  using Walk = std::function<void(ProofLog&)>;
  virtual void walk(const Walk& write) { write(*this); }
  // Whether no other thread is in `write`.
  [[nodiscard]] virtual bool alone() const { return true; }
  // Does the work while no other thread is in `write`. Unless the log is alone, that ends every call of
  // `write`, this one too, and they are made anew afterwards.
  virtual void when_alone(const std::function<void()>& work) { work(); }

  // Hands over the whole certificate, piece by piece.
  void encode(const verify::Claim& claim, const std::function<void(std::string_view)>& write) const;

 protected:
  // Words from `begin` up to `end`.
  struct Stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  // The two halves of `once`. The first says whether the position is to be written.
  virtual bool enter(const FactKey& key, std::size_t size);
  virtual void leave(const FactKey& key);

  // The steps of the stretches, which ascend. `lemma_places` counts back from the last lemma. `kept_up_to`
  // gets, for each fact, how many were really kept, itself included.
  [[nodiscard]] std::string steps(std::span<const Stretch> stretches,
                                  std::span<const std::uint32_t> lemma_places,
                                  std::vector<std::uint32_t>& kept_up_to) const;

  void add(verify::Step step, std::size_t operand = 0) {
    words_.push_back(static_cast<std::uint32_t>(operand * verify::step_codes + static_cast<unsigned>(step)));
  }
  // `number` is its index in the `lemma_places` of `steps`.
  void recall_lemma(std::size_t number) { add(lemma_mark, number + 1); }

  std::deque<std::uint32_t> words_;
  std::vector<bool> recalled_;  // By FactId.
  KeyIndex facts_;

 private:
  // Two kinds of word are no step. They borrow the codes of steps whose operand is always 0, and hold their
  // number plus one. So they take no code from the format.
  static constexpr verify::Step lemma_mark = verify::Step::shield;
  static constexpr verify::Step number_mark = verify::Step::end;  // A further number of the step before.

  void add_number(std::size_t number) { add(number_mark, number + 1); }
  void add_cell(Cell cell) { add_number(claimed(cell)); }
  void add_pairs(verify::Step step, std::span<const Edge> entries_and_answers);
  [[nodiscard]] verify::Cell claimed(Cell cell) const { return claimed_[index(cell)]; }

  Budget& budget_;
  Reservation reservation_;
  std::vector<verify::Cell> claimed_;
};

}  // namespace gamesweep::zigzag::certificate
