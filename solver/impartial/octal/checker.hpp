#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "solver/impartial/octal/kernels.hpp"

namespace gamesweep::impartial {

// A heap whose guess was wrong, and its true, rare value.
struct Correction {
  std::size_t heap = 0;
  Cell cell = 0;
};

// Confirms guesses: every rare value below a heap's guess must be one of its options. Heaps are checked
// independently of each other, on all threads.
class Checker {
 public:
  explicit Checker(OctalCode code) : code_(std::move(code)) {}

  void prepare(const SparseSpace& space, std::span<const Cell> known);

  // The first wrong guess in the whole blocks from `first` to `last`. The caller's thread does
  // `meanwhile` before it joins in.
  [[nodiscard]] std::optional<Correction> check(const Cell* cells, std::size_t first, std::size_t last,
                                                const std::function<void()>& meanwhile = {}) const;

 private:
  void mark_needless(const Cell* block, std::vector<RankWord>& words) const;
  void mark_witnesses(Marking marking) const;
  [[nodiscard]] bool is_option(const Cell* cells, std::size_t heap, Cell wanted) const;
  std::optional<Correction> check_block(const Cell* cells, std::size_t first,
                                        std::vector<RankWord>& words) const;

  OctalCode code_;
  VectorLevel level_ = vector_level();
  SparseSpace space_;
  // The moves that are tried first. They affect only the speed: what they miss is sought among all moves.
  std::vector<std::vector<Anchor>> rounds_;
};

}  // namespace gamesweep::impartial
