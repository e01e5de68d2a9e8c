#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "solver/core/budget.hpp"
#include "solver/core/storage.hpp"
#include "solver/impartial/heap_values.hpp"
#include "solver/impartial/position.hpp"
#include "solver/impartial/subtraction_set.hpp"
#include "solver/impartial/wins.hpp"

// A move takes from one heap a number of objects that is in a fixed set.
namespace gamesweep::impartial {

enum class ValueKind : std::uint8_t {
  outcome,  // 0 for a loss and 1 for a win: the winning route.
  grundy,
};

// The values of heaps 0, 1, 2..., computed on demand until a period is proved.
class SubtractionSequence {
 public:
  SubtractionSequence(SubtractionSet set, ValueKind kind, MemoryPool& memory,
                      Convention convention = Convention::normal);

  // Makes `at` valid up to `heap`.
  void reach(Heap heap, Budget& budget);
  // The least period and preperiod. The set must be finite.
  Period prove_period(Budget& budget);

  [[nodiscard]] bool has_reached(Heap heap) const { return values_.has_reached(heap); }
  // Throws std::out_of_range for a heap that has not been reached.
  [[nodiscard]] std::uint16_t at(Heap heap) const { return values_.at(heap); }
  [[nodiscard]] Convention convention() const { return convention_; }
  [[nodiscard]] const SubtractionSet& set() const { return moves_.set(); }
  // The moves from a heap that has been reached, ascending.
  [[nodiscard]] std::span<const std::uint32_t> moves_from(Heap heap) const { return moves_.from(heap); }

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  void extend(Storage<std::uint16_t>& values, std::size_t count, Budget& budget);

  ValueKind kind_;
  Convention convention_;
  MoveList moves_;
  HeapValues values_;
  WinFinder<1> wins_;
};

struct Blocks {
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;
};

// The longest runs of wins and of losses in a winning route with the given period.
Blocks longest_blocks(const SubtractionSequence& route, Period period);

// The number of moves in a game in which the winner hurries and the loser delays.
class SubtractionLengths {
 public:
  explicit SubtractionLengths(MemoryPool& memory) : lengths_(memory) {}
  // `game` has reached `heap`, and is the same in every call.
  std::uint32_t of(const SubtractionSequence& game, Heap heap, Budget& budget);

  void save(ProgressWriter& writer) const;
  // False if the stream holds no lengths.
  bool restore(ProgressReader& reader);

 private:
  Storage<std::uint32_t> lengths_;
};

// `grundy` has reached `heap`. A move is named by the number taken.
PositionPtr subtraction_position(std::shared_ptr<const SubtractionSequence> grundy, Heap heap);

}  // namespace gamesweep::impartial
