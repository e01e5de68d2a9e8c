#include "jobs/run/activity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "jobs/budget/memory_account.hpp"
#include "jobs/store/outlook_note.hpp"
#include "jobs/store/saved_progress.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

struct LongestJob {
  RowRef place;
  Instant since;
  std::uint64_t work;
  Outlook outlook;
};

// Such as "not first, about 35% done, 4m10s left, table 12% full".
std::string outlook_text(const Outlook& outlook) {
  std::vector<std::string> parts;
  if (outlook.outcome != Outcome::unknown) {
    parts.push_back(fmt::format("outcome {}", name(outlook.outcome)));
  } else if (outlook.ruled_out != Outcome::unknown) {
    parts.push_back(fmt::format("not {}", name(outlook.ruled_out)));
  }
  if (outlook.forecast) {
    const double percent = std::min(100 * outlook.forecast->share_done, 99.0);
    parts.push_back(percent < 1 ? "under 1% done" : fmt::format("about {:.0f}% done", percent));
    parts.push_back(duration_text(outlook.forecast->seconds_left) + " left");
  }
  if (outlook.table_fill) parts.push_back(fmt::format("table {:.0f}% full", 100 * *outlook.table_fill));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string progress_bar(std::size_t finished, std::size_t jobs) {
  constexpr std::size_t width = 16;
  const std::size_t filled = finished * width / std::max<std::size_t>(jobs, 1);
  return "[" + std::string(filled, '#') + std::string(width - filled, '-') + "] ";
}

}  // namespace

Activity::Running::Running(Activity& activity, std::size_t worker, RowRef place, const Budget& budget,
                           Instant since)
    : activity_(&activity), desk_(&activity.desks_[worker]), watch_(budget) {
  const std::scoped_lock lock(desk_->mutex);
  desk_->budget = &budget;
  desk_->place = place;
  desk_->since = desk_->noted = since;
  desk_->watch = &watch_;
  desk_->earlier_seconds.reset();
}

Activity::Running::~Running() {
  const std::scoped_lock lock(desk_->mutex);
  if (desk_->budget->exhausted()) activity_->leave_note(*desk_);
  desk_->budget = nullptr;
}

std::string Activity::job_text(RowRef place) const {
  const Sweep& sweep = *plan_->sweeps[place.table].sweep;
  return describe_job(sweep.columns(), sweep.key(place.row));
}

void Activity::leave_note(Desk& desk) const noexcept {
  const Outlook outlook = desk.watch->outlook();
  if (progress_folder_.empty() || !outlook.table_fill) return;
  desk.noted = Budget::Clock::now();
  try {
    const Unwatched unwatched;
    const auto file = OutlookNote::path_beside(
        SavedProgress(progress_folder_, plan_->sweeps[desk.place.table], desk.place.row).path());
    const std::string job = job_text(desk.place);
    if (!desk.earlier_seconds) {
      const std::optional<OutlookNote> earlier = OutlookNote::read(file);
      desk.earlier_seconds = earlier && earlier->job == job ? earlier->seconds : 0;
    }
    OutlookNote{job, *desk.earlier_seconds + seconds_since(desk.since), outlook_text(outlook)}.write(file);
  } catch (const std::exception&) {
    return;  // Nothing is lost, and a disk that fails will be reported by the next save.
  }
}

void Activity::count_finished(std::size_t worker) {
  const std::scoped_lock lock(desks_[worker].mutex);
  ++desks_[worker].finished;
}

Activity::Reporter::Reporter(Activity& activity) {
  periodic_.emplace(terminal_columns() > 0 ? 0.3 : 2, [&activity] { return activity.report(); });
}

Activity::Reporter::~Reporter() {
  periodic_.reset();
  log_progress("");
}

std::optional<Activity::LongJob> Activity::longest_job() {
  std::optional<LongestJob> longest;
  for (Desk& desk : desks_) {
    const std::scoped_lock lock(desk.mutex);
    if (desk.budget != nullptr && (!longest || desk.since < longest->since))
      longest = {desk.place, desk.since, desk.budget->work(), desk.watch->outlook()};
    if (desk.budget != nullptr && seconds_since(desk.noted) >= 5) leave_note(desk);
  }
  if (!longest || seconds_since(longest->since) < 1) return std::nullopt;
  // The outlook comes before the job's keys, which a narrow terminal cuts off.
  LongJob job{seconds_since(longest->since), outlook_text(longest->outlook)};
  job.text += (job.text.empty() ? "" : "; ") + duration_text(job.seconds);
  if (longest->work > 0) job.text += " and " + rounded_count(static_cast<double>(longest->work)) + " steps";
  job.text += " on " + job_text(longest->place);
  return job;
}

void Activity::hear(std::size_t rank, LongJob job) {
  const std::scoped_lock lock(mutex_);
  heard_[rank] = {Budget::Clock::now(), std::move(job)};
}

double Activity::report() {
  std::size_t finished = 0;
  for (Desk& desk : desks_) {
    const std::scoped_lock lock(desk.mutex);
    finished += desk.finished;
  }
  std::optional<LongJob> longest = longest_job();
  const std::scoped_lock lock(mutex_);
  for (const auto& [rank, heard] : heard_) {
    if (seconds_since(heard.first) < 2 && (!longest || heard.second.seconds > longest->seconds))
      longest = heard.second;
  }
  const double elapsed = seconds_since(started_);
  std::string line = std::to_string(finished) + "/" + counted(jobs_, "job") + " in " + duration_text(elapsed);
  if (longest) line += "; " + longest->text;
  const std::size_t columns = terminal_columns();
  log_progress(columns > 0
                   ? shortened(progress_bar(finished, jobs_) + line, std::max<std::size_t>(columns, 8) - 1)
                   : line);
  // A night's log stays short.
  return columns > 0 ? 0.2 : std::clamp(elapsed / 5, 5.0, 60.0);
}

}  // namespace gamesweep::jobs
