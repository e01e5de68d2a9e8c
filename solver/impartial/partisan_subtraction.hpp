#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "solver/impartial/heap_values.hpp"
#include "solver/impartial/position.hpp"
#include "solver/impartial/subtraction_set.hpp"
#include "solver/impartial/wins.hpp"
#include "solver/values/canonical_forms.hpp"

// Subtraction in which each player has a set of their own.
namespace gamesweep::impartial {

using values::OutcomeClass;
using values::Player;

// The classes of heaps 0, 1, 2..., computed on demand until a period is proved, and their canonical forms.
// For one thread at a time.
class PartisanSubtraction {
 public:
  // Forms may grow for ever, so no period leads to those of large heaps.
  static constexpr Heap largest_valued_heap = 10'000;

  PartisanSubtraction(const SubtractionPair& sets, MemoryPool& memory,
                      Convention convention = Convention::normal);

  // Makes `class_of`, `wins_moving_first` and `moves_from` valid up to `heap`.
  void reach(Heap heap, Budget& budget);
  // The least period and preperiod of the classes. Both sets must be finite.
  Period prove_period(Budget& budget);

  [[nodiscard]] bool has_reached(Heap heap) const { return winners_.has_reached(heap); }
  // These two throw std::out_of_range for a heap that has not been reached.
  [[nodiscard]] bool wins_moving_first(Heap heap, Player mover) const {
    return (winners_.at(heap) >> index(mover) & 1U) != 0;
  }
  [[nodiscard]] OutcomeClass class_of(Heap heap) const {
    return values::outcome_class(wins_moving_first(heap, Player::left),
                                 wins_moving_first(heap, Player::right));
  }
  [[nodiscard]] Convention convention() const { return convention_; }
  [[nodiscard]] const SubtractionSet& set(Player player) const { return moves_[index(player)].set(); }
  // Ascending.
  [[nodiscard]] std::span<const std::uint32_t> moves_from(Heap heap, Player mover) const {
    return moves_[index(mover)].from(heap);
  }

  // In normal play. Throws std::length_error above `largest_valued_heap`.
  values::StoredGame value(Heap heap, Budget& budget);

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  Convention convention_;
  std::array<MoveList, 2> moves_;
  HeapValues winners_;  // As `WinFinder` writes them.
  WinFinder<2> finder_;
  std::optional<values::CanonicalForms> forms_;  // Made when it is first needed.
  Storage<values::ShortGame> values_;
};

// `game` has reached `heap`. A move is named by the number taken.
PositionPtr partisan_subtraction_position(std::shared_ptr<PartisanSubtraction> game, Heap heap,
                                          Player mover = Player::left);

}  // namespace gamesweep::impartial
