#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "jobs/run/forecast.hpp"
#include "jobs/run/run.hpp"
#include "jobs/store/outlook_note.hpp"

// What `status` and a dry run find. Neither changes a file.
namespace gamesweep::jobs {

struct SweepOverview {
  std::string name;
  JobCounts counts;
  std::size_t skipped = 0;
  std::optional<TimeRange> time;  // Of its unsolved jobs by themselves, on all the threads.
};

struct RunOutlook {
  std::size_t threads = 1;
  TimeRange time;  // Without the time limit.
  std::size_t over_budget = 0;
  std::optional<std::size_t> within_time_limit;  // The jobs solved by then, if the limit ends the run.
};

struct RunOverview {
  std::vector<SweepOverview> sweeps;
  std::vector<OutlookNote> started;                                  // Long jobs that are unsolved.
  std::vector<std::pair<std::filesystem::path, std::string>> files;  // With their states.
  std::optional<RunOutlook> outlook;
  std::string text;  // As the command prints it.
};

// Of an output and the files of its shards. Throws as `survey` does, and EditedFile.
RunOverview status_overview(const Plan& plan, const std::filesystem::path& output);

// Samples for so many seconds. With 0 it only counts.
RunOverview dry_run_overview(const Plan& plan, const RunSettings& settings, double sampling_seconds,
                             const std::atomic<bool>* stop = nullptr);

}  // namespace gamesweep::jobs
