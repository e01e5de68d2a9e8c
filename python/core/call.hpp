#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/config/plan.hpp"
#include "jobs/run/resources.hpp"
#include "jobs/text/log.hpp"
#include "python/core/convert.hpp"

namespace gamesweep::python {

// One long call. Its work is done on one thread, while another reads its messages and may stop it.
class Call {
 public:
  // While one lives, what this thread logs goes to the call.
  class Scope {
   public:
    explicit Scope(Call& call);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();
  };

  // While one lives, so does what oneTBB's threads log. A second waits for the first, since each run counts
  // on all of its cores and memory. Throws Interrupted if the call is stopped first.
  class JobsScope {
   public:
    explicit JobsScope(Call& call);
    JobsScope(const JobsScope&) = delete;
    JobsScope& operator=(const JobsScope&) = delete;
    ~JobsScope();
  };

  std::atomic<bool> stop{false};

  void receive(jobs::LogKind kind, std::string_view message);
  [[nodiscard]] bool is_running_jobs() const;
  [[nodiscard]] Text progress() const;
  Texts take_warnings();
  // Why jobs failed, a line for each.
  [[nodiscard]] std::string errors() const;

 private:
  mutable std::mutex mutex_;
  std::string progress_;
  Texts warnings_;
  std::string errors_;
};

// From the words `threads=2`, `memory=1G`...
jobs::Limits limits_of(const Texts& words);
// For work that is no run. The memory is what its solvers may use.
jobs::Resources resources_of(const Texts& limit_words);

}  // namespace gamesweep::python
