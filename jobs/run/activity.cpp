#include "jobs/run/activity.hpp"

#include <algorithm>
#include <optional>

#include "jobs/text/escape.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

struct LongestJob {
  RowRef place;
  Instant since;
  std::uint64_t work;
};

std::string progress_bar(std::size_t finished, std::size_t jobs) {
  constexpr std::size_t width = 16;
  const std::size_t filled = finished * width / std::max<std::size_t>(jobs, 1);
  return "[" + std::string(filled, '#') + std::string(width - filled, '-') + "] ";
}

}  // namespace

Activity::Running::Running(Activity& activity, std::size_t worker, RowRef place, const Budget& budget,
                           Instant since)
    : desk_(&activity.desks_[worker]) {
  const std::scoped_lock lock(desk_->mutex);
  desk_->budget = &budget;
  desk_->place = place;
  desk_->since = since;
}

Activity::Running::~Running() {
  const std::scoped_lock lock(desk_->mutex);
  desk_->budget = nullptr;
}

void Activity::count_finished(std::size_t worker) {
  const std::scoped_lock lock(desks_[worker].mutex);
  ++desks_[worker].finished;
}

double Activity::first_report_after() { return terminal_columns() > 0 ? 0.3 : 2; }

double Activity::report() {
  std::size_t finished = 0;
  std::optional<LongestJob> longest;
  for (Desk& desk : desks_) {
    const std::scoped_lock lock(desk.mutex);
    finished += desk.finished;
    if (desk.budget != nullptr && (!longest || desk.since < longest->since))
      longest = {desk.place, desk.since, desk.budget->work()};
  }
  const double elapsed = seconds_since(started_);
  std::string line = std::to_string(finished) + "/" + counted(jobs_, "job") + " in " + duration_text(elapsed);
  if (longest && seconds_since(longest->since) >= 1) {
    const Sweep& sweep = *plan_->sweeps[longest->place.table].sweep;
    line += "; " + duration_text(seconds_since(longest->since));
    if (longest->work > 0) line += " and " + rounded_count(static_cast<double>(longest->work)) + " steps";
    line += " on " + describe_job(sweep.columns(), sweep.key(longest->place.row));
  }
  const std::size_t columns = terminal_columns();
  log_progress(columns > 0
                   ? shortened(progress_bar(finished, jobs_) + line, std::max<std::size_t>(columns, 8) - 1)
                   : line);
  // A night's log stays short.
  return columns > 0 ? 0.2 : std::clamp(elapsed / 5, 5.0, 60.0);
}

}  // namespace gamesweep::jobs
