#pragma once

#include <cstdint>

#include "jobs/config/plan.hpp"
#include "jobs/store/results.hpp"

// A shard of a large plan lists only its own jobs, since listing the others would cost more than solving
// these.
namespace gamesweep::jobs {

inline constexpr std::size_t most_jobs_of_small_plan = 50'000;

bool is_large(const Plan& plan);

// The shard's jobs, as a plan of their own. Sweeps that have none are left out, unless all are.
Plan excerpt_of(const Plan& plan, Shard shard);

// Of the sweeps' names and sizes, and a sample of their keys. It is stored in files, and shows whether a
// config still gives the plan that it gave a shard.
std::uint64_t plan_digest(const Plan& plan, std::size_t samples = 4);

}  // namespace gamesweep::jobs
