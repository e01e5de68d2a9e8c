#include "jobs/games/zigzag/plan/reach.hpp"

#include <algorithm>
#include <cmath>

namespace gamesweep::jobs {
namespace {

using zigzag::Grid;
using zigzag::Stuck;

class StripWorkspace final : public Workspace {
 public:
  explicit StripWorkspace(MemoryPool& memory) : solver_(memory) {}

  [[nodiscard]] strips::StripSolver& solver() { return solver_; }
  [[nodiscard]] bool resumable() const override { return true; }
  void save(ProgressWriter& writer) const override { solver_.save(writer); }
  void restore(ProgressReader& reader) override { solver_.restore(reader); }

 private:
  strips::StripSolver solver_;
};

// How many more rows exact types could take.
int spare_rows(const strips::Strip& strip) {
  return strips::most_exact_rows(strip.grid, strip.upright, strip.stuck) - strip.rows;
}

}  // namespace

int most_strip_rows(Grid grid, bool upright, Stuck stuck) {
  if (stuck == Stuck::keep_reachable || grid == Grid::knight) return 0;
  // Bounds go further than exact types, and are tuned for this game.
  return strips::most_exact_rows(grid, upright, stuck) +
         (grid == Grid::square && stuck == Stuck::draw ? 1 : 0);
}

std::uint64_t least_strip_length(const strips::Strip& strip) {
  // A matching settles these at once.
  if (strip.has_two_colours() && strip.stuck == Stuck::loses) return strips::max_length;
  // Bounds take a minute or so, and with other goals they may not settle.
  if (spare_rows(strip) < 0)
    return strip.goals == std::array<strips::Goal, 2>{{{0, false}, {strip.rows - 1, true}}}
               ? 120
               : strips::max_length;
  const bool search_is_tuned = strip.has_two_colours() && strip.stuck == Stuck::draw;
  return static_cast<std::uint64_t>(search_is_tuned ? 16 * std::max(strip.rows - 3, 1)
                                                    : std::max(40 / strip.rows, 2 * strip.rows));
}

JobEstimate strip_estimate(const strips::Strip& strip, std::size_t jobs_in_sweep) {
  const bool upright = strip.upright && strip.grid == Grid::honeycomb;
  const double seconds = spare_rows(strip) < 0 ? 100 : 0.4 * std::pow(0.1, spare_rows(strip));
  return {"strips of " + std::to_string(strip.rows) + (upright ? " upright " : " ") +
              std::string(name(strip.grid)) + ' ' + std::string(name(strip.stuck)),
          seconds / static_cast<double>(jobs_in_sweep) + 3e-5};
}

std::unique_ptr<Workspace> open_strip_workspace(MemoryPool& memory) {
  return std::make_unique<StripWorkspace>(memory);
}

strips::StripSolver& strip_solver(const JobContext& context) {
  return dynamic_cast<StripWorkspace&>(*context.workspace).solver();
}

}  // namespace gamesweep::jobs
