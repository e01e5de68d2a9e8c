#pragma once

#include <cstdint>
#include <vector>

#include "solver/core/interner.hpp"
#include "solver/placement/move_graph.hpp"
#include "solver/positions/position.hpp"

namespace gamesweep::placement {

// Numbers the components of impartial games for the misère search. A state stands for the conflicts among a
// component's moves, in their order. So it needs no board, and is the same wherever a shape is slid.
class MisereStates {
 public:
  explicit MisereStates(MemoryPool& memory) : graphs_(memory) {}

  // One for each component.
  std::vector<std::uint64_t> states_of(const MoveGraph& graph, const MoveSet& position);
  void for_each_option(std::uint64_t state, const positions::OptionVisitor& visit);

  void save(ProgressWriter& writer) const;
  // Before any state is asked for. Throws std::runtime_error if the stream ends early.
  void restore(ProgressReader& reader);

 private:
  // The number of moves, and then the conflicts of each in as few words as that number needs.
  Interner<std::uint64_t> graphs_;
};

}  // namespace gamesweep::placement
