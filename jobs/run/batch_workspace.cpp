#include "jobs/run/batch_workspace.hpp"

#include <system_error>

#include "jobs/budget/memory_account.hpp"
#include "jobs/store/job_index.hpp"
#include "jobs/text/log.hpp"

namespace gamesweep::jobs {

BatchWorkspace::BatchWorkspace(const PlannedSweep& planned, std::size_t job, MemoryPool& memory,
                               const std::filesystem::path& folder)
    : workspace_(planned.sweep->open_workspace(job, memory)) {
  if (folder.empty() || !workspace_ || !workspace_->resumable()) return;
  const Sweep& sweep = *planned.sweep;
  saved_.emplace(folder, planned, job);
  try {
    if (saved_->restore(*workspace_))
      log_info("resuming from saved progress: " + describe_job(sweep.columns(), sweep.key(job)));
    saved_->note_free_memory(memory.available());
  } catch (const OutOfBudget&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    log_warning("the saved progress in " + saved_->path().string() + " is not used: " + error.what());
    // What could not be read today may be whole.
    if (dynamic_cast<const std::system_error*>(&error) == nullptr) saved_->disown();
    workspace_.reset();  // It may be half restored.
    workspace_ = sweep.open_workspace(job, memory);
  }
}

std::optional<std::string> BatchWorkspace::save() {
  const Unwatched unwatched;
  try {
    saved_->save(*workspace_);
    return std::nullopt;
  } catch (const std::exception& error) {
    return std::string("the progress of a search is not saved: ") + error.what();
  }
}

void BatchWorkspace::save_if_affordable() {
  const Instant start = Budget::Clock::now();
  if (start < next_affordable_save_) return;
  if (const auto failure = save()) log_warning(*failure);
  next_affordable_save_ = deadline_after(start, 20 * seconds_since(start));
}

}  // namespace gamesweep::jobs
