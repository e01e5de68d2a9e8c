#pragma once

#include <memory>
#include <utility>

#include "jobs/game/game.hpp"
#include "solver/impartial/misere/position.hpp"

// What the jobs of a batch of positions share, and keep when they are stopped.
namespace gamesweep::jobs {

// Holds the search of sums for misère play. In normal play it saves nothing.
class MisereWorkspace : public Workspace {
 public:
  MisereWorkspace(values::Convention convention, MemoryPool& memory)
      : misere_(convention == values::Convention::misere), memory_(memory) {}

  [[nodiscard]] bool resumable() const override { return misere_; }
  void save(ProgressWriter& writer) const override;
  void restore(ProgressReader& reader) override;

  // Made when it is first needed.
  std::shared_ptr<impartial::MisereSearch> search();

 private:
  bool misere_;
  MemoryPool& memory_;
  std::shared_ptr<impartial::MisereSearch> search_;
};

// Uses the search of the job's workspace, if that has one.
std::shared_ptr<const impartial::MiserePosition> in_misere_play(positions::PositionPtr normal,
                                                                JobContext& context);

// A solver has `resumable`, `save` and `restore`, like a workspace.
template <typename Solver>
struct SolverWorkspace final : MisereWorkspace {
  SolverWorkspace(std::shared_ptr<Solver> shared, values::Convention convention, MemoryPool& memory)
      : MisereWorkspace(convention, memory), solver(std::move(shared)) {}

  [[nodiscard]] bool resumable() const override {
    return solver->resumable() || MisereWorkspace::resumable();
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
