#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/core/forecaster.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/core/search_team.hpp"
#include "solver/zigzag/bipartite/layout.hpp"
#include "solver/zigzag/bipartite/task.hpp"
#include "solver/zigzag/certificate/reduction.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag::bipartite {

// A stack of one attacker's tasks, known by their numbers, whatever the geometry. Only the search itself is
// compiled for each of the ten geometries. The prover, the forecast and the certificate work
// through this, and are compiled once.
class TaskSpace {
 public:
  static constexpr std::size_t most_key_words = 49;

  struct Summary {
    std::span<const std::uint64_t> key;  // Valid until a task is pushed.
    std::uint64_t hash = 0;
    std::size_t size = 0;
    Part part = Part::whole;
    Cell token{};                  // Of a tail, one exit.
    bool divides_exactly = false;  // It is whole, and has a single spare.
    bool has_replies = false;      // Whether the defender has any cell left.
  };

  // Where a search begins.
  struct Root {
    // The attacker needs a move that wins this task. Without one, it needs every task on the stack.
    std::optional<std::uint32_t> task;
    std::vector<Cell> ignored;  // Moves of that task.
  };

  // Where to list how the defender answers the cells that a task lacks, as a `Witness` does. It may be null.
  using Reductions = std::vector<certificate::Reduction>*;

  virtual ~TaskSpace() = default;

  // These three take a position whose player to move is not beside its own goal. The moves of that player
  // that do not lose at once:
  [[nodiscard]] virtual std::vector<Cell> safe_moves(const Position& position) const = 0;
  // Whether the defender, who is to move, can enter a cell that loses at once.
  [[nodiscard]] virtual bool has_losing_reply(const Position& position) const = 0;
  // Pushes its task. The attacker is to move. False, with none pushed, if it is plainly lost.
  virtual bool open(const Position& position, Reductions reductions) = 0;

  [[nodiscard]] virtual std::uint32_t size() const = 0;
  [[nodiscard]] virtual std::size_t bytes_per_task() const = 0;
  virtual void truncate(std::uint32_t size) = 0;
  // Another stack, with the tasks from `first` up to `end`.
  [[nodiscard]] virtual std::unique_ptr<TaskSpace> set_apart(std::uint32_t first,
                                                             std::uint32_t end) const = 0;

  [[nodiscard]] virtual Summary summary(std::uint32_t task) const = 0;
  [[nodiscard]] virtual std::vector<Cell> moves(std::uint32_t task) const = 0;
  // To the move, or without one the exits of a tail.
  [[nodiscard]] virtual std::vector<Cell> replies(std::uint32_t task, std::optional<Cell> move) const = 0;

  // As `Decompositions::next`.
  virtual std::optional<Decomposition> decompose(std::uint32_t task, std::size_t& tried) = 0;
  // As `Expander::expand`. The choices are valid until the next call.
  virtual std::span<const Choice> expand(std::uint32_t task, std::span<const Cell> ignored) = 0;
  [[nodiscard]] virtual Cell move_of(const Choice& choice) const = 0;
  // Pushes one whole task for each reply to the move, or without one for each exit of a tail. False if one of
  // them is plainly lost.
  virtual bool push_replies(std::uint32_t task, std::optional<Cell> move) = 0;

  // The same for one of them.
  virtual bool push_reply(std::uint32_t task, std::optional<Cell> move, Cell reply,
                          Reductions reductions) = 0;
  // Of a core with a single spare: one of its cells beside the exit, and pairs for all the others.
  virtual std::pair<Cell, std::vector<Edge>> pair_all_but_one(std::uint32_t core, Cell exit) = 0;

  // A `MoveRater`'s guess for a choice of `task`, without the tasks that the table knows to be won. Nothing
  // if the table refutes the choice.
  virtual std::optional<double> open_cost(std::uint32_t task, const Choice& choice) = 0;

  [[nodiscard]] virtual std::optional<bool> look_up(std::uint32_t task) const = 0;
  // The move is one that wins the root's task, or else the token of a task that is lost. `survey` is as for
  // `SearchTeam::run`.
  virtual Finding search(const Root& root, Budget& budget, const std::function<void()>& survey) const = 0;
};

// Makes the spaces of one board, which all share one table.
class TaskSpaces {
 public:
  virtual ~TaskSpaces() = default;

  // `layout` is the one with that colour as the attacker's. Safe from several threads.
  virtual std::unique_ptr<TaskSpace> make(Side attacker, std::uint8_t colour, const Layout& layout,
                                          SearchTeam& team) = 0;

  virtual void save(ProgressWriter& writer, const NodeTally& tally) const = 0;
  // Returns the number of results read.
  virtual std::uint64_t restore(ProgressReader& reader, NodeTally& tally) = 0;
};

// In the narrowest geometry that has room. The rules must outlive them.
std::unique_ptr<TaskSpaces> make_spaces(const Rules& rules, const Layouts& layouts, bool on_plane,
                                        MemoryPool& memory);

}  // namespace gamesweep::zigzag::bipartite
