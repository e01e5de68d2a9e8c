#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "solver/impartial/octal/kernels.hpp"
#include "solver/impartial/storage.hpp"

namespace gamesweep::impartial {

// Gives each heap the least common value that is none of its options. That is its Grundy value unless a
// smaller rare value is missing too, which is for the Checker to find. Without a split it is always right.
class Guesser {
 public:
  Guesser(OctalCode code, MemoryPool& memory) : code_(std::move(code)), anchors_(memory) {}

  // Starts anew from the known cells, for heaps up to one and a half times as many.
  void prepare(const SparseSpace& space, std::span<const Cell> known);
  void add_rare_heap(std::size_t heap, Cell cell);

  // Fills whole blocks from `first` to `last`, given all the cells before them.
  void guess(Cell* cells, std::size_t first, std::size_t last);
  // In vector operations.
  [[nodiscard]] std::size_t work_per_block() const { return (anchors_.size() + 64) * words_.size(); }

 private:
  void add_splits(std::size_t part, Cell cell);
  void mark_far(std::span<const Anchor> anchors, const Marking& marking) const;
  bool guess_block(Cell* cells, std::size_t first);

  OctalCode code_;
  VectorLevel level_ = vector_level();
  SparseSpace space_;
  Storage<Anchor> anchors_;  // By offset.
  std::vector<RankWord> words_{1};
};

}  // namespace gamesweep::impartial
