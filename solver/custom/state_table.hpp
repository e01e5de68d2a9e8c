#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "solver/core/page_buffer.hpp"
#include "solver/core/storage.hpp"
#include "solver/custom/rules.hpp"

namespace gamesweep::custom {

// What a state is worth, in the terms of a `Theory`. Below 2^31.
using Value = std::uint32_t;

inline constexpr Value unsolved = 0xffff'ffff;
inline constexpr Value being_solved = 0xffff'fffe;  // The state is on the line of play that is searched.
constexpr bool is_solved(Value value) { return value >> 31 == 0; }

using StateVisit = std::function<void(StateView, Value)>;

// A hash table from lists of numbers, all of one length. It keeps the whole of each.
class StateMap {
 public:
  StateMap(std::size_t width, MemoryPool& memory);

  [[nodiscard]] Value find(StateView state) const;
  // Throws OutOfBudget, and then changes nothing. It never does for a state that was set before.
  void set(StateView state, Value value);
  void for_each(const StateVisit& visit) const;

 private:
  // Where the state's slot begins, or the vacant one that it would take.
  [[nodiscard]] std::size_t slot_of(StateView state) const;
  void grow();

  std::size_t width_;
  MemoryPool& memory_;
  std::size_t size_ = 0;
  std::size_t slots_ = 16;
  // A slot is the value plus one, or 0 if it is vacant, and then the state.
  Storage<Number> words_;
};

// Numbers states from 0, in the order in which they are asked about.
class StateNumbers {
 public:
  StateNumbers(std::size_t width, MemoryPool& memory)
      : width_(width), numbers_(width, memory), states_(memory) {}

  std::uint64_t number_of(StateView state);
  [[nodiscard]] State state(std::uint64_t number) const;

 private:
  std::size_t width_;
  Value count_ = 0;
  StateMap numbers_;
  Storage<Number> states_;
};

// The value of every state that was met. Those within a box, which is where most games stay, lie in an array:
// a progression of moves is then a walk through memory. The others are hashed.
class StateTable {
 public:
  // The box reaches from zero to `corner`. There is none if it would take much of the memory.
  StateTable(StateView corner, MemoryPool& memory);

  [[nodiscard]] Value find(StateView state) const;
  // Of the states that the lanes give, one lane for each variable. Returns whether all are solved.
  bool find_all(std::span<const Lane> lanes, std::span<Value> values);
  // As `StateMap::set`.
  void set(StateView state, Value value);
  void for_each(const StateVisit& visit) const;

 private:
  static constexpr std::size_t outside = std::size_t{1} << 63;  // Even with any cell's number added.
  template <typename Numbers>
  [[nodiscard]] std::size_t cell_of(Numbers number_of_variable) const;
  // A cell holds its value plus one, so that fresh memory says `unsolved`.
  [[nodiscard]] Value* cells() const { return static_cast<Value*>(box_.data()); }

  struct Side {
    Number length = 0;
    std::size_t stride = 0;
  };
  std::vector<Side> sides_;
  std::size_t cell_count_ = 0;
  Reservation share_;
  PageBuffer box_;
  StateMap beyond_;
  State scratch_;
};

}  // namespace gamesweep::custom
