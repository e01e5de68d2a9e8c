#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "jobs/games/zigzag/plan/setup.hpp"
#include "solver/zigzag/analysis.hpp"
#include "solver/zigzag/solver.hpp"

namespace gamesweep::jobs {

// All that a job found out.
struct ZigzagResult {
  bool finished = false;
  zigzag::Evaluation evaluation;  // With more than two players, only the move.
  std::optional<Site> best_move;  // On the job's own board.
  zigzag::PartyResult party;
  std::vector<zigzag::MoveValue> moves;
  std::vector<zigzag::Cell> line;
  zigzag::StrategyTrial trial;
  std::array<std::int64_t, 2> distances{};  // From the start to the goals, in the order of the turns.
  bool bipartite = false;
  std::string classes;  // Of every length.
  zigzag::SearchStatistics statistics;

  // Turns the cells of the mirror image that was solved into those of the job's own board.
  void map_back(const zigzag::Symmetry& symmetry);
};

}  // namespace gamesweep::jobs
