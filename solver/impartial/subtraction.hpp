#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/storage.hpp"
#include "solver/impartial/period.hpp"
#include "solver/impartial/position.hpp"

// A move takes from one heap a number of objects that is in a fixed set.
namespace gamesweep::impartial {

struct SubtractionSet {
  enum class Kind : std::uint8_t { finite, squares, primes, fibonacci, all_but };
  // So that every Grundy value fits in 16 bits.
  static constexpr std::size_t most_moves = 65'535;

  Kind kind = Kind::finite;
  // Of a finite set, or those that `all_but` lacks: positive, ascending, at least one.
  std::vector<std::uint32_t> moves;

  // `1 3 4`, `squares`, `primes`, `fibonacci` or `allbut 2 3 7`.
  [[nodiscard]] std::string text() const;
  auto operator<=>(const SubtractionSet&) const = default;
};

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

  [[nodiscard]] bool has_reached(Heap heap) const { return period_ || heap < values_.size(); }
  // Throws std::out_of_range for a heap that has not been reached.
  [[nodiscard]] std::uint16_t at(Heap heap) const {
    if (!has_reached(heap)) throw std::out_of_range("the heap has not been reached");
    return values_[heap < values_.size() ? heap : period_->fold(heap)];
  }
  [[nodiscard]] Convention convention() const { return convention_; }
  [[nodiscard]] const SubtractionSet& set() const { return set_; }
  // The moves from a heap that has been reached, ascending.
  [[nodiscard]] std::span<const std::uint32_t> moves_from(Heap heap) const;

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  void list_moves_below(std::size_t count);
  void extend(std::size_t count, Budget& budget);

  SubtractionSet set_;
  ValueKind kind_;
  Convention convention_;
  Storage<std::uint32_t> moves_;
  std::size_t moves_listed_below_ = 1;
  Storage<std::uint16_t> values_;
  std::size_t searched_ = 0;  // So many values are known to show no period.
  std::optional<Period> period_;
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
