#pragma once

#include <string>

#include "jobs/games/zigzag/plan/jobs.hpp"
#include "solver/zigzag/strips/strip.hpp"

// Which method solves which job.
namespace gamesweep::jobs {

namespace strips = zigzag::strips;

// The methods that can solve the games of a board under one rule.
struct Reach {
  bool search = false;
  std::string obstacle;  // To solving it as a strip. Empty if there is none.
};

Reach reach_of(const BoardSpec& board, zigzag::Stuck stuck, const ZigzagOptions& options, bool has_path);

// Throws the ConfigError for a board that no method reaches.
[[noreturn]] void refuse_board(const BoardSpec& board, const Reach& reach, const Parameters& keys);

// The rest is for boards that have no obstacle to strips.

// Whether the cell is in one of the two short sides, as the goals of a strip must be.
bool is_in_an_end(const BoardSpec& board, Site site);
// Whether the board is so long that a strip is solved before a search ends. `diagonal` says that the
// opener's goal is the first cell, and the other's the last.
bool is_quicker_as_strip(const BoardSpec& board, zigzag::Stuck stuck, bool diagonal);

// A job as the strip solver takes it: the short side gives the rows, and A moves first.
struct StripJob {
  StripJob(const ZigzagJobs& jobs, const ZigzagJob& job);

  // On the user's board, which may stand upright.
  [[nodiscard]] Coordinates point_of(strips::Place place) const;

  strips::Strip strip;
  std::optional<strips::Start> start;  // Nothing for every length.
};

}  // namespace gamesweep::jobs
