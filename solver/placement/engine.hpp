#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/core/progress.hpp"
#include "solver/placement/flat/layout.hpp"
#include "solver/placement/move_graph.hpp"
#include "solver/placement/search_options.hpp"
#include "solver/values/form_store.hpp"

namespace gamesweep::placement {

// What boards must agree in, to share an engine.
struct EngineKind {
  std::optional<FlatKind> flat;
  bool is_of_arcs = false;     // Arc Kayles on a graph of few cells.
  std::size_t most_moves = 0;  // Of any other board. Narrower engines are faster.

  // The fastest for this board.
  static EngineKind of(const MoveGraph& graph);
  // Differs from that of any other kind for the same game.
  [[nodiscard]] std::string name() const;
};

// Solves positions on one board. A search spreads over the idle threads of the caller's oneTBB arena. It
// throws Interrupted or OutOfBudget, and then keeps what it has proved.
class BoardSolver {
 public:
  virtual ~BoardSolver() = default;

  // These two are for an impartial game. The second is far cheaper.
  virtual values::Nimber nimber(const MoveSet& position, Budget& budget) = 0;
  virtual bool has_nimber(const MoveSet& position, values::Nimber guess, Budget& budget) = 0;

  // These two are for a partisan game, and for any game on an engine that has `most_moves`.
  virtual values::ShortGame value(const MoveSet& position, Budget& budget) = 0;
  // In the sum of the position and a game of the store.
  virtual bool wins_moving_first(const MoveSet& position, values::ShortGame beside, Player mover,
                                 Budget& budget) = 0;
};

// What any number of boards know of their components. One thread calls it and its solvers at a time.
class Engine {
 public:
  // Of those that are not flat.
  static constexpr std::size_t most_boards = 65536;
  struct Full : std::runtime_error {
    Full() : std::runtime_error("the engine takes no more boards") {}
  };

  static std::shared_ptr<Engine> make(const EngineKind& kind, std::shared_ptr<values::FormStore> store,
                                      SearchOptions options = {});
  virtual ~Engine() = default;

  // The solver keeps the engine alive. Throws std::length_error if the board does not suit the engine's kind,
  // and `Full` beyond `most_boards`.
  virtual std::unique_ptr<BoardSolver> seat(const MoveGraph& graph) = 0;

  [[nodiscard]] virtual std::uint64_t nodes() const = 0;

  // The store is saved too, so `restore` must come before anything else.
  virtual void save(ProgressWriter& writer) const = 0;
  virtual void restore(ProgressReader& reader) = 0;
};

std::vector<MoveSet> components_of(const MoveGraph& graph, MoveSet position);

}  // namespace gamesweep::placement
