#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "solver/zigzag/strips/products.hpp"
#include "solver/zigzag/strips/types.hpp"

namespace gamesweep::zigzag::strips {

// All that the types of an end depend on.
struct EndRules {
  int rows = 0;
  // For each slot, the neighbours that come later.
  std::vector<Slots> later_neighbours;
  // For each mover, the slots on which it may have to move. With two colours, that is half of them.
  std::array<Slots, 2> turns{};
  // For each mover, the slot of its goal if that is in the first column.
  std::array<Slots, 2> goals{};
  StuckWins stuck_wins{};

  auto operator<=>(const EndRules&) const = default;
};

// The types of an untouched end, from no cells up, as far as they have been needed or until they repeat.
class End {
 public:
  End(EndRules rules, MemoryPool& memory);

  [[nodiscard]] const EndRules& rules() const { return rules_; }
  [[nodiscard]] Types& types() { return types_; }
  // The type of each number of cells.
  [[nodiscard]] const std::vector<Type>& layers() const { return layers_; }
  // Once the types repeat: the number of columns whose type is that of the last layer too. At least 1.
  [[nodiscard]] std::optional<std::size_t> repeats_from() const { return repeats_from_; }
  [[nodiscard]] std::size_t columns() const { return (layers_.size() - 1) / rows(); }

  [[nodiscard]] bool knows(std::uint64_t columns) const {
    return repeats_from_ || columns <= this->columns();
  }
  // The least known number of columns that has the same type and parity.
  [[nodiscard]] std::size_t folded(std::uint64_t columns) const;
  [[nodiscard]] Type type_of(std::uint64_t columns) const { return layers_[folded(columns) * rows()]; }

  // The next layer, exactly.
  void add_cell(Meter& meter);

  // For layers that are not the end's own. `cell` counts those that the type has, and no formula gets more
  // than `most_terms`. The cells of `visited` are no ports of the type, and do not become any.
  Type with_cell(Type type, std::size_t cell, std::size_t most_terms, Meter& meter, Slots visited = 0);
  // The ways in which play goes on from these arrivals, once the end has that cell too. Each has the highest
  // rank of those that lead to it.
  using RankedArrivals = std::map<ArrivalId, std::size_t>;
  RankedArrivals exits_with_cell(const RankedArrivals& arrivals, std::size_t cell, std::size_t most_terms,
                                 Meter& meter);
  void adopt(std::vector<Type> layers, std::size_t repeats_from);

  void save(ProgressWriter& writer) const;
  // On a new end. If it fails, the end must not be used.
  [[nodiscard]] bool restore(ProgressReader& reader);

 private:
  [[nodiscard]] std::size_t rows() const { return static_cast<std::size_t>(rules_.rows); }
  void look_for_repeat();

  EndRules rules_;
  MemoryPool& memory_;
  Types types_;
  std::vector<Type> layers_{Type::empty};
  std::optional<std::size_t> repeats_from_;
};

}  // namespace gamesweep::zigzag::strips
