#include "jobs/run/batch_workspace.hpp"

#include "jobs/budget/memory_account.hpp"
#include "jobs/store/job_index.hpp"
#include "jobs/text/log.hpp"

namespace gamesweep::jobs {
namespace {

template <typename Save>
std::optional<std::string> failure_to(const Save& save) {
  const Unwatched unwatched;
  try {
    save();
    return std::nullopt;
  } catch (const std::exception& error) {
    return std::string("the progress of a search is not saved: ") + error.what();
  }
}

}  // namespace

BatchWorkspace::BatchWorkspace(const PlannedSweep& planned, std::size_t job, MemoryPool& memory,
                               const std::filesystem::path& folder)
    : sweep_(planned.sweep.get()),
      job_(job),
      memory_(&memory),
      workspace_(sweep_->open_workspace(job, memory)) {
  if (folder.empty() || !workspace_ || !workspace_->resumable()) return;
  job_hash_ = hash_of_job(*sweep_, job);
  saved_.emplace(folder, planned, job).set_founder(job_hash_);
}

void BatchWorkspace::restore(const Budget& budget, bool with_full_file) {
  if (saved_ && !with_full_file) saved_->leave_full_file();
  while (!is_restored_) {
    try {
      if (saved_ && saved_->restore(*workspace_, budget)) {
        saved_->note_free_memory(memory_->available());
        log_info("resuming from saved progress: " + describe_job(sweep_->columns(), sweep_->key(job_)));
      }
      is_restored_ = true;
    } catch (const DamagedProgress& damaged) {
      log_warning("the saved progress in " + damaged.file.string() + " is not used: " + damaged.what());
      std::filesystem::remove(damaged.file);
    }
  }
}

std::optional<std::string> BatchWorkspace::save() {
  return failure_to([&] { saved_->save(*workspace_); });
}

std::optional<std::string> BatchWorkspace::save_if_affordable() {
  const Instant start = Budget::Clock::now();
  if (start < next_affordable_save_) return std::nullopt;
  std::optional<std::string> failure = save();
  next_affordable_save_ = deadline_after(start, 20 * seconds_since(start));
  return failure;
}

// What came from the full file goes back there, since the usual one may hold a job that began anew.
std::optional<std::string> BatchWorkspace::save_after_shortage(bool alone) {
  if (!saved_ || (!alone && !is_restored_)) return std::nullopt;
  if (!alone && !saved_->has_read_full_file()) return save();
  return failure_to([&] { saved_->save_as_full(is_restored_ ? workspace_.get() : nullptr); });
}

}  // namespace gamesweep::jobs
