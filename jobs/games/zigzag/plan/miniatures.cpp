#include "jobs/games/zigzag/plan/miniatures.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "jobs/boards/board_growth.hpp"

namespace gamesweep::jobs {
namespace {

// There the parities of the sides and of the start decide who wins, and so what the search costs.
bool keeps_parities(const BoardSpec& board) {
  return board.extents().size() == 2 && board.grid() != zigzag::Grid::knight && board.is_bipartite();
}

Site in_proportion(Site site, const BoardSpec& board, const BoardSpec& smaller) {
  const Coordinates original = board.point_of(site);
  Coordinates point = original;
  std::size_t most_rounded = 0;
  double largest_error = 0;
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    const double exact = static_cast<double>(point[axis] * (smaller.extents()[axis] - 1)) /
                         static_cast<double>(std::max<std::int64_t>(board.extents()[axis] - 1, 1));
    point[axis] = std::llround(exact);
    const double error = exact - static_cast<double>(point[axis]);
    if (std::abs(error) < std::abs(largest_error)) continue;
    most_rounded = axis;
    largest_error = error;
  }
  const auto colour = [](const Coordinates& cell) { return std::reduce(cell.begin(), cell.end()) % 2; };
  if (keeps_parities(board) && colour(point) != colour(original))
    point[most_rounded] += largest_error > 0 || point[most_rounded] == 0 ? 1 : -1;
  return smaller.site_at(point).value_or(Site{});
}

}  // namespace

ZigzagJobs miniature_jobs(const ZigzagJobs& whole, std::span<const std::size_t> numbers) {
  ZigzagJobs small{.options = whole.options, .strategies = whole.strategies};
  small.options.certificates = false;
  std::map<std::string, std::uint32_t> boards;
  std::set<std::tuple<std::uint32_t, GoalSites, Site, std::uint16_t, zigzag::Stuck, zigzag::Side>> seen;
  for (const std::size_t number : numbers) {
    const ZigzagJob& job = whole.list[number];
    const BoardSpec& board = whole.board(job);
    if (job.method != Method::search || board.size() > zigzag::max_searched_cells) continue;
    if (!whole.boards[job.board].path.empty()) continue;
    for (const BoardSpec& smaller : smaller_boards(board, keeps_parities(board) ? 2 : 1)) {
      ZigzagJob image = job;
      image.start = in_proportion(job.start, board, smaller);
      GoalSites goals{};
      std::set<Site> marked{image.start};
      for (std::size_t player = 0; player < whole.options.players; ++player)
        marked.insert(goals[player] = in_proportion(whole.goals[job.goals][player], board, smaller));
      if (marked.size() <= whole.options.players) continue;
      const auto [known, is_new] = boards.emplace(smaller.identity(), small.boards.size());
      if (is_new) {
        small.boards.push_back({std::make_shared<const BoardSpec>(smaller)});
        small.board_columns.include(smaller);
      }
      image.board = known->second;
      if (!seen.emplace(image.board, goals, image.start, job.strategy, job.stuck, job.opener).second)
        continue;
      image.goals = static_cast<std::uint32_t>(small.goals.size());
      small.goals.push_back(goals);
      small.list.push_back(image);
    }
  }
  return small;
}

}  // namespace gamesweep::jobs
