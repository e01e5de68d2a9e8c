#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "solver/zigzag/bipartite/task_space.hpp"
#include "solver/zigzag/certificate/proof_log.hpp"

namespace gamesweep::zigzag::bipartite {

using MakeSpace = std::function<std::unique_ptr<TaskSpace>()>;

// What one writer of a certificate needs to retrace the search: its tasks, its table and the log.
class Retracer {
 public:
  // As `ProofLog::walk`, with a retracer for each call of `write`.
  static void walk(const MakeSpace& make_space, certificate::ProofLog& log,
                   const std::function<void(Retracer&)>& write);

  static void expect(bool agrees);

  [[nodiscard]] TaskSpace& space() const { return space_; }
  [[nodiscard]] certificate::ProofLog& log() const { return log_; }

  [[nodiscard]] bool is_logged(std::uint32_t task) const;
  // As `ProofLog::once`, for a task.
  void once(std::uint32_t task, const std::function<void()>& write);

  // Searches a task that the table has forgotten. Nothing if it is lost.
  std::optional<Cell> recover_move(std::uint32_t task);
  // Searches the tasks from `first` on, of which one is lost, and gives the token of such a one.
  Cell recover_lost_token(std::uint32_t first);

 private:
  // By the keys of their tasks, the cells that were found while all walkers paused.
  using Recovered = std::map<std::vector<std::uint64_t>, std::optional<Cell>>;

  Retracer(TaskSpace& space, Recovered& recovered, certificate::ProofLog& log)
      : space_(space), recovered_(recovered), log_(log) {}

  std::optional<Cell> recover(std::uint32_t first, std::uint32_t end, const TaskSpace::Root& root);

  TaskSpace& space_;
  Recovered& recovered_;
  certificate::ProofLog& log_;
};

}  // namespace gamesweep::zigzag::bipartite
