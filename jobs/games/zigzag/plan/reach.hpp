#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "jobs/game/game.hpp"
#include "solver/zigzag/strips/strip_solver.hpp"

// How far the strip solver goes, what it costs, and what its jobs share.
namespace gamesweep::jobs {

namespace strips = zigzag::strips;

// The most rows of a strip with this grid and rule. 0 if it solves none.
int most_strip_rows(zigzag::Grid grid, bool upright, zigzag::Stuck stuck);

// From this length on, a strip within reach is solved faster than its board is searched.
std::uint64_t least_strip_length(const strips::Strip& strip);

// All the jobs of one height, grid and rule are a batch.
JobEstimate strip_estimate(const strips::Strip& strip, std::size_t jobs_in_sweep);
std::unique_ptr<Workspace> open_strip_workspace(MemoryPool& memory);
strips::StripSolver& strip_solver(const JobContext& context);

}  // namespace gamesweep::jobs
