#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/core/flat_map.hpp"
#include "solver/core/page_buffer.hpp"
#include "solver/custom/rules.hpp"

namespace gamesweep::custom {

// What a state is worth, in the terms of a `Theory`. Below 2^31.
using Value = std::uint32_t;

inline constexpr Value unsolved = 0xffff'ffff;
inline constexpr Value being_solved = 0xffff'fffe;  // The state is on the line of play that is searched.
constexpr bool is_solved(Value value) { return value >> 31 == 0; }

// The value of every state that was met. Those within a box, which is where most games stay, lie in an array:
// a progression of moves is then a walk through memory. The others are hashed.
class StateTable {
 public:
  // The box reaches from zero to `corner`. There is none if it would take much of the memory.
  StateTable(StateView corner, MemoryPool& memory);

  [[nodiscard]] Value find(StateView state) const;
  // Of the states that moves leave, given as one series for each variable. Returns whether all are solved.
  bool find_all(std::span<const Series> targets, std::span<Value> values);
  // Throws OutOfBudget, and then changes nothing. It never does for a state that was set before.
  void set(StateView state, Value value);

  void save(ProgressWriter& writer) const;
  // Into one that has not been used. Its box may differ from the saved one's.
  void restore(ProgressReader& reader);

 private:
  static constexpr std::size_t outside = std::size_t{1} << 63;  // Even with any cell's number added.
  template <typename Numbers>
  [[nodiscard]] std::size_t cell_of(Numbers number_of_variable) const;
  // A cell holds its value plus one, so that fresh memory says `unsolved`.
  [[nodiscard]] Value* cells() const { return static_cast<Value*>(box_.data()); }

  struct Side {
    Number length = 0;
    std::size_t stride = 0;

    bool operator==(const Side&) const = default;
  };
  std::vector<Side> sides_;
  std::size_t cell_count_ = 0;
  Reservation share_;
  PageBuffer box_;
  FlatMap<Number> beyond_;
  State scratch_;
};

}  // namespace gamesweep::custom
