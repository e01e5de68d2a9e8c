#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/impartial/octal/checker.hpp"
#include "solver/impartial/octal/guesser.hpp"
#include "solver/impartial/octal/plain_values.hpp"
#include "solver/impartial/period.hpp"

namespace gamesweep::impartial {

// The Grundy values of a take-and-break game, computed on demand until a period is proved. An octal code
// takes two bytes a heap.
class OctalSequence {
 public:
  // No more values than this are ever computed.
  static constexpr Heap most_heaps = 4'000'000'000;

  OctalSequence(OctalCode code, MemoryPool& memory);

  // Makes `at` valid up to `heap`. May use oneTBB.
  void reach(Heap heap, Budget& budget);
  // The least period and preperiod, if the values up to `max_heap` prove them. Reaches `max_heap`.
  std::optional<Period> prove_period(Heap max_heap, Budget& budget);

  [[nodiscard]] bool has_reached(Heap heap) const { return heap < size_ || period_; }
  // Throws std::out_of_range for a heap that has not been reached.
  [[nodiscard]] Nimber at(Heap heap) const {
    if (!has_reached(heap)) throw std::out_of_range("the heap has not been reached");
    const Heap place = heap < size_ ? heap : period_->fold(heap);
    return Nimber{plain_ ? plain_->values()[place] : space_.decode(cells_[place])};
  }
  // False only if no two heaps with that total have the value.
  [[nodiscard]] bool may_split(Heap total, Nimber value) const {
    return !plain_ || plain_->may_split(total, value);
  }
  // Where `may_split` is always true of a value, this may tell instead for each total up to a heap that has
  // been reached. Otherwise it is empty.
  [[nodiscard]] std::vector<bool> totals_with(Nimber value, Heap most) const {
    return plain_ ? plain_->totals_with(value, most) : std::vector<bool>();
  }
  [[nodiscard]] const OctalCode& code() const { return code_; }
  // The number of values computed, and the period if one has been proved so far.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const std::optional<Period>& known_period() const { return period_; }

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  void compute_first_heaps();
  void reach_plainly(Heap heap, Budget& budget);
  void begin_stage(Budget& budget);
  void change_space(const SparseSpace& space);
  void extend(std::size_t count, Budget& budget);
  [[nodiscard]] std::size_t batch_size() const;
  [[nodiscard]] std::size_t proof_length(Period period) const;
  void seek_period();

  OctalCode code_;
  std::optional<PlainValues> plain_;  // In place of the cells, if the code is not octal.
  SparseSpace space_;
  Storage<Cell> cells_;  // Those from `size_` on are guesses.
  std::size_t size_ = 0;
  std::optional<Period> period_;

  // The work goes in stages of growing length. Each chooses its sparse space from the counts so far.
  std::size_t stage_end_ = 0;
  std::vector<std::int64_t> counts_;
  std::size_t counted_ = 0;
  std::size_t last_correction_ = 0;
  Guesser guesser_;
  Checker checker_;
};

}  // namespace gamesweep::impartial
