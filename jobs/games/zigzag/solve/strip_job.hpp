#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "jobs/games/zigzag/plan/reach.hpp"
#include "jobs/games/zigzag/solve/workspace.hpp"

namespace gamesweep::jobs {

// One start on one board of a strip. As in a setup, the goals are in the order of the players' turns.
struct StripJob {
  strips::Strip strip;
  strips::Start start;
  zigzag::Side opener = zigzag::Side::a;
  Notation notation = Notation::numbers;

  // As the user's board has them, which may stand upright.
  [[nodiscard]] std::array<std::uint64_t, 2> extents() const { return on_board({strip.rows, start.cols}); }
  [[nodiscard]] std::array<std::uint64_t, 2> on_board(strips::Place place) const;
  [[nodiscard]] std::string cell_text(strips::Place place) const;

  // The same game with whole pairs of columns taken out, far from the start and the goals, until it is small.
  [[nodiscard]] ZigzagSetup shortened_setup() const;
};

// The setup as a strip, if that can be solved, and faster than by a search.
std::optional<StripJob> quicker_as_strip(const ZigzagSetup& setup);

struct StripResult {
  ZigzagResult result;  // Without the move, which may be on a board too large to number its cells.
  std::optional<strips::Place> best_move;
};

StripResult solve_strip_job(const StripJob& job, const JobContext& context);

// For a setup that `quicker_as_strip` has made this job of.
ZigzagResult solve_as_strip(const StripJob& job, const ZigzagSetup& setup, const JobContext& context);

}  // namespace gamesweep::jobs
