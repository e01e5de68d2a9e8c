#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "jobs/games/zigzag/plan/placements.hpp"
#include "jobs/games/zigzag/plan/setup.hpp"

namespace gamesweep::jobs {

struct PlannedBoard {
  std::shared_ptr<const BoardSpec> spec;
  std::vector<zigzag::Cell> path;  // The moves after the start.
};

// A `ZigzagSetup` in a few bytes, since there may be millions.
struct ZigzagJob {
  std::uint32_t board = 0;
  zigzag::Stuck stuck = zigzag::Stuck::draw;
  zigzag::Side opener = zigzag::Side::a;
  std::uint16_t strategy = 0;  // Unused if the sweep has none.
  GoalCells goals{};           // A's first.
  zigzag::Cell start{};
};

struct ZigzagJobs {
  std::vector<PlannedBoard> boards;
  std::vector<zigzag::Strategy> strategies;  // In the user's words.
  std::size_t players = 2;
  ZigzagAnalyses analyses;
  bool certificates = false;
  std::size_t shares = 1;
  bool states_turn = false;     // Whether `to_move` was given.
  std::vector<ZigzagJob> list;  // Distinct, and never empty.
  std::size_t skipped = 0;

  [[nodiscard]] ZigzagSetup setup(std::size_t job) const;
};

// Throws ConfigError.
ZigzagJobs plan_zigzag_jobs(const Parameters& parameters);

}  // namespace gamesweep::jobs
