#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "jobs/run/run.hpp"

// One job over many shards. See jobs/game/split_job.hpp.
namespace gamesweep::jobs {

struct RoundPlan {
  Plan plan;                       // It points into the plan that it came from.
  std::string stage;               // Changes whenever a round is closed. Empty if no split job is open.
  std::vector<std::string> lines;  // One for each open job, on where it stands.
};

// The plan that shards run: each split job that is still open gives way to the shares of its latest round,
// which is read from `merged`, the files that merges wrote. `settings` say which answers are known. With one
// shard, nothing is split. Changes no file.
RoundPlan plan_round(const Plan& plan, const RunSettings& settings,
                     const std::vector<std::filesystem::path>& merged);

// The lines of `plan_round` for an output and, in `reuse`, its shards. None unless its rounds have begun.
std::vector<std::string> describe_rounds(const Plan& plan, RunSettings settings);

// For a merge that has collected `results`: closes each round whose shares are all in, and either answers the
// job or opens the next. Returns the files that are of no more use once the results are written.
std::vector<std::filesystem::path> close_rounds(const Plan& plan, Results& results,
                                                const std::vector<std::filesystem::path>& inputs,
                                                const std::filesystem::path& output, std::size_t memory);

}  // namespace gamesweep::jobs
