#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "jobs/game/game.hpp"
#include "solver/impartial/misere/position.hpp"

// What the jobs of a batch of positions share, and keep when they are stopped.
namespace gamesweep::jobs {

// What gives states their meaning, as in `Component::game`.
using ComponentGames = std::vector<std::shared_ptr<const void>>;

// Holds the search of sums for misère play.
class MisereWorkspace : public Workspace {
 public:
  MisereWorkspace(values::Convention convention, MemoryPool& memory)
      : misere_(convention == values::Convention::misere), memory_(memory) {}

  [[nodiscard]] bool resumable() const final { return true; }
  [[nodiscard]] bool keeps_all() const final { return true; }
  void save(ProgressWriter& writer) const override;
  void restore(ProgressReader& reader) override;

  // Made when it is first needed.
  std::shared_ptr<impartial::MisereSearch> search();
  // Those of the batch's positions, in an order that is the same in every run.
  [[nodiscard]] virtual ComponentGames games() const = 0;

 private:
  bool misere_;
  MemoryPool& memory_;
  std::shared_ptr<impartial::MisereSearch> search_;
};

// Uses the search of the job's workspace, if that has one.
std::shared_ptr<const impartial::MiserePosition> in_misere_play(positions::PositionPtr normal,
                                                                JobContext& context);

// A solver has `save` and `restore`, like a workspace, and `games` unless it is itself the game of its
// positions. In a sum, others save after it. So it always writes its layout, and reads that by `take_layout`.
template <typename Solver>
struct SolverWorkspace final : MisereWorkspace {
  SolverWorkspace(std::shared_ptr<Solver> shared, values::Convention convention, MemoryPool& memory)
      : MisereWorkspace(convention, memory), solver(std::move(shared)) {}

  [[nodiscard]] ComponentGames games() const override {
    if constexpr (requires { solver->games(); }) {
      return solver->games();
    } else {
      return {solver};
    }
  }
  void save(ProgressWriter& writer) const override {
    solver->save(writer);
    MisereWorkspace::save(writer);
  }
  void restore(ProgressReader& reader) override {
    solver->restore(reader);
    MisereWorkspace::restore(reader);
  }

  std::shared_ptr<Solver> solver;
};

template <typename Solver>
std::unique_ptr<Workspace> workspace_with(std::shared_ptr<Solver> solver, values::Convention convention,
                                          MemoryPool& memory) {
  return std::make_unique<SolverWorkspace<Solver>>(std::move(solver), convention, memory);
}

// The workspace of a job whose sweep opens one of that type.
template <typename Kind>
Kind& workspace_of(JobContext& context) {
  return dynamic_cast<Kind&>(*context.workspace);
}

// The solver that the job's sweep gave to `workspace_with`.
template <typename Solver>
const std::shared_ptr<Solver>& solver_of(JobContext& context) {
  return workspace_of<SolverWorkspace<Solver>>(context).solver;
}

}  // namespace gamesweep::jobs
