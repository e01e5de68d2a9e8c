#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/core/storage.hpp"
#include "solver/impartial/octal/code.hpp"
#include "solver/impartial/vocabulary.hpp"

namespace gamesweep::impartial {

// The Grundy values of a code that repeats, or that splits a heap in three. Sparse spaces do not apply: the
// values of such games often grow without bound. Instead it keeps, for each total, the set of the values of
// two heaps with that total, and that of three. The second follows from the first, 64 values at a time.
// Without splits in three, only the latest sets are needed whole, and the others keep their least values.
class PlainValues {
 public:
  PlainValues(OctalCode code, MemoryPool& memory);

  // Computes the next heap, and returns the work that it took.
  std::size_t extend();

  [[nodiscard]] std::span<const std::uint32_t> values() const { return values_.view(); }
  // False only if no two heaps with that total have the value.
  [[nodiscard]] bool may_split(Heap total, Nimber value) const {
    return total >= pairs_.size() || !is_kept(value) || has(pairs_[total], number(value));
  }
  // For each total up to `most`, whether two heaps with it have the value. Empty if `may_split` can tell.
  [[nodiscard]] std::vector<bool> totals_with(Nimber value, Heap most) const;

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  using Bits = std::vector<std::uint64_t>;
  using BitsView = std::span<const std::uint64_t>;

  // A set of values for each total.
  class Sets {
   public:
    explicit Sets(MemoryPool& memory) : words_(memory), starts_(memory, 1) {}
    // Drops those from `total` on.
    void put(std::size_t total, BitsView bits);
    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    BitsView operator[](std::size_t total) const {
      return words_.view().subspan(starts_[total], starts_[total + 1] - starts_[total]);
    }
    void save(ProgressWriter& writer) const {
      words_.save(writer);
      starts_.save(writer);
    }
    void restore(ProgressReader& reader) {
      words_.restore(reader);
      starts_.restore(reader);
    }

   private:
    Storage<std::uint64_t> words_;
    Storage<std::size_t> starts_;
  };

  static bool has(BitsView bits, std::size_t value) {
    return value / 64 < bits.size() && (bits[value / 64] >> value % 64 & 1) != 0;
  }
  [[nodiscard]] bool repeats(std::size_t take) const {
    return take + code_.repeating() > code_.largest_take();
  }
  [[nodiscard]] bool is_kept(Nimber value) const { return number(value) / 64 < kept_words_; }
  const Bits& find_pairs(std::size_t total);
  void add_triples(std::size_t total);
  Bits options_of(std::size_t heap);

  OctalCode code_;
  Storage<std::uint32_t> values_;
  std::size_t words_ = 1;   // A power of two, and enough for the XOR of any values so far.
  std::size_t kept_words_;  // Of each set in `pairs_`.
  Sets pairs_;
  std::vector<Bits> latest_pairs_;  // Whole, by the total modulo their number.
  Sets triples_;
  // The options that r repeating digits give, by the size of the heap modulo r.
  std::vector<Bits> repeated_options_;
};

}  // namespace gamesweep::impartial
