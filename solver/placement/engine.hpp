#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/progress.hpp"
#include "solver/placement/move_graph.hpp"
#include "solver/values/form_store.hpp"

namespace gamesweep::placement {

enum class BoardNumber : std::uint16_t {};

struct EngineOptions {
  // Without the optional rules, a search is slower and rests on less: no mirrors, dominated moves, bounds, or
  // components that are only alike.
  bool prunes = true;
  std::size_t plain_threads = 0;  // See `SearchTeam`.
};

// Solves positions on any number of boards, which share what is known of their components. One thread calls
// it at a time, and a search spreads over the idle threads of that thread's oneTBB arena. The searches throw
// Interrupted or OutOfBudget, and then keep what they have proved.
class Engine {
 public:
  static constexpr std::size_t most_boards = 65536;

  // The most moves of a board in an engine made for `moves`. Narrower engines are faster.
  static std::size_t capacity_for(std::size_t moves);
  static std::unique_ptr<Engine> make(std::size_t moves, std::shared_ptr<values::FormStore> store,
                                      EngineOptions options = {});
  virtual ~Engine() = default;

  // The same graph gets the same number again. Throws std::length_error beyond the capacity, or
  // `most_boards`.
  virtual BoardNumber add_board(const MoveGraph& graph) = 0;

  // These two are for an impartial game. The second is far cheaper.
  virtual values::Nimber nimber(BoardNumber board, const MoveSet& position, Budget& budget) = 0;
  virtual bool has_nimber(BoardNumber board, const MoveSet& position, values::Nimber guess,
                          Budget& budget) = 0;

  virtual values::ShortGame value(BoardNumber board, const MoveSet& position, Budget& budget) = 0;
  // In the sum of the position and a game of the store.
  virtual bool wins_moving_first(BoardNumber board, const MoveSet& position, values::ShortGame beside,
                                 Player mover, Budget& budget) = 0;

  [[nodiscard]] virtual std::uint64_t nodes() const = 0;

  // The store is saved too. `restore` takes nothing unless the boards and values so far are the first saved
  // ones.
  virtual void save(ProgressWriter& writer) const = 0;
  virtual void restore(ProgressReader& reader) = 0;
};

std::vector<MoveSet> components_of(const MoveGraph& graph, MoveSet position);

}  // namespace gamesweep::placement
