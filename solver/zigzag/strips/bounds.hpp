#pragma once

#include <array>
#include <cstddef>
#include <set>
#include <span>
#include <vector>

#include "solver/zigzag/strips/junction.hpp"

namespace gamesweep::zigzag::strips {

// Lower bounds for the two ends of a question, for strips whose exact types have too many terms.
//
// Dropping a term only takes a choice from the attacker, so what a bound wins is won. The art is in which to
// keep. A context is a way in which play from some start can first come near an end: an arrival of the other
// end, grown over the start and beyond. Few contexts are real, and a handful of terms serves them all. So
// each end in turn is grown anew, and keeps the terms that win in the contexts that the other end gives.
class Bounds {
 public:
  // The sample tells the parity of the length and the colour of the starts.
  Bounds(const Strip& strip, const Start& sample, Question question, MemoryPool& memory);

  // They repeat, once `improve` has run.
  [[nodiscard]] std::array<End*, 2> ends() { return {&flanks_[0].end, &flanks_[1].end}; }
  [[nodiscard]] std::size_t rounds() const { return rounds_; }

  // Grows one end anew, with more contexts from the open starts. If it throws, the bounds are still sound.
  void improve(std::span<const Start> open, Meter& meter);

  void save(ProgressWriter& writer) const;
  [[nodiscard]] bool restore(ProgressReader& reader);

 private:
  // Contexts, each with the number of cells for which it may still be followed without a win.
  using Leads = End::RankedArrivals;

  // Each list of sets is by the end's number of cells, modulo two columns.
  struct Flank {
    End end;
    std::vector<std::set<std::uint32_t>> contexts;    // Arrivals of the other end.
    std::vector<std::set<std::uint32_t>> references;  // Types that it has had.
    // Layers that are cut to a number of terms, with no regard to contexts. They are not saved.
    std::vector<Type> rough{Type::empty};
  };

  [[nodiscard]] std::size_t facing(std::size_t cells) const;
  Junction junction_at(std::size_t flank, std::size_t cells, Meter& meter, std::size_t noted_end = 0);
  const std::vector<Type>& rough_layers(std::size_t flank, std::size_t columns, Meter& meter);
  void add_references(std::size_t flank, std::span<const Type> layers);
  void adopt(std::size_t flank, std::vector<Type> layers, std::optional<std::size_t> repeats_from);
  void gather_contexts(std::size_t flank, std::span<const Start> open, Meter& meter);
  [[nodiscard]] Type longest_layer(std::size_t flank, std::size_t cells) const;
  Leads keep_promising(std::size_t flank, std::size_t cells, const Leads& leads, Meter& meter);
  [[nodiscard]] std::size_t full_patience() const;
  void grow_for_contexts(std::size_t flank, Meter& meter);

  std::size_t rows_;
  std::size_t gap_;  // The fewest cells that keep two ends apart.
  std::size_t parity_;
  Mover opener_;
  MemoryPool& memory_;
  std::array<Flank, 2> flanks_;
  std::size_t rounds_ = 0;
};

}  // namespace gamesweep::zigzag::strips
