#pragma once

#include <cstddef>
#include <functional>

namespace gamesweep::jobs {

// One of so many pieces of work that a job hands out. The game says what it means.
struct Errand {
  std::size_t index = 0;
  std::size_t count = 0;  // With 0, the helper takes part in the job's searches.
};

// The other ranks of a run over MPI that work on a job, as the rank that solves it sees them. They reach its
// searches as the `Partners` of its budget. Call these while no search is under way.
class Helpers {
 public:
  virtual ~Helpers() = default;

  // Calls in the ranks that are free. Returns how many then have the job, with this one.
  virtual std::size_t gather() = 0;
  // Has each of so many errands done, by `Sweep::help` on another rank or by `run` on this. False if the
  // budget ends first, which `run` says by returning false.
  virtual bool share_out(std::size_t count, const std::function<bool(Errand)>& run) = 0;
};

}  // namespace gamesweep::jobs
