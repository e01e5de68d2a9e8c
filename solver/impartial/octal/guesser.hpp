#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "solver/core/storage.hpp"
#include "solver/impartial/octal/kernels.hpp"

namespace gamesweep::impartial {

// Gives each heap the least common value that is none of its options. That is its Grundy value unless a
// smaller rare value is missing too, which is for the Checker to find. Without a split it is always right:
// the anchors are then a sample of the moves, and each value that they miss is sought among the other moves.
class Guesser {
 public:
  Guesser(OctalCode code, MemoryPool& memory) : code_(std::move(code)), anchors_(memory) {}

  // Starts anew from the known cells, for heaps up to one and a half times as many.
  void prepare(const SparseSpace& space, std::span<const Cell> known);
  void add_rare_heap(std::size_t heap, Cell cell);

  // Fills whole blocks from `first` to `last`, given all the cells before them.
  void guess(Cell* cells, std::size_t first, std::size_t last);
  // In vector operations.
  [[nodiscard]] std::size_t work_per_block() const {
    return space_.mask == 0 ? std::min(sample_parts(), known_) * words_.size() + known_
                            : (anchors_.size() + 64) * words_.size();
  }

 private:
  static constexpr std::size_t most_sample_parts = 1 << 17;

  // Without a split, the anchors are the moves whose smaller part is at most this.
  [[nodiscard]] std::size_t sample_parts() const { return std::min(512 * words_.size(), most_sample_parts); }
  void add_splits(std::size_t part, Cell cell);
  void mark_far(std::span<const Anchor> anchors, const Marking& marking) const;
  [[nodiscard]] std::size_t first_unmarked(std::size_t lane) const;
  std::size_t search_unsampled(const Cell* cells, std::size_t heap, std::size_t lane);
  bool guess_block(Cell* cells, std::size_t first);

  OctalCode code_;
  VectorLevel level_ = vector_level();
  SparseSpace space_;
  std::size_t known_ = 0;
  Storage<Anchor> anchors_;  // By offset.
  std::vector<RankWord> words_{1};
};

}  // namespace gamesweep::impartial
