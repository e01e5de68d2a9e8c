#include "jobs/games/zigzag/solve/strip_game.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <optional>
#include <tuple>

namespace gamesweep::jobs {

StripGame::StripGame(const ZigzagJobs& jobs, const ZigzagJob& job, MemoryPool& memory)
    : board_(jobs.boards[job.board].spec), job_(jobs, job), solver_(memory) {}

std::vector<Site> StripGame::path() const {
  std::vector<Site> sites{site_at(job_.start.value().place)};
  for (const strips::Place move : moves_) sites.push_back(site_at(move));
  return sites;
}

std::vector<Site> StripGame::legal() const {
  std::vector<Site> sites;
  for (const strips::Place move : legal_moves(job_.strip, job_.start.value(), moves_))
    sites.push_back(site_at(move));
  std::ranges::sort(sites);
  return sites;
}

strips::Place StripGame::place_of(Site legal_move) const {
  const std::vector<strips::Place> moves = legal_moves(job_.strip, job_.start.value(), moves_);
  const auto found = std::ranges::find(moves, legal_move, [&](strips::Place move) { return site_at(move); });
  assert(found != moves.end());
  return *found;
}

Outcome StripGame::value_of(Site move, Budget& budget) {
  const strips::Start& start = job_.start.value();
  // Bounds always settle a start, but not always what follows it.
  if (moves_.empty()) {
    const strips::StripValue value = solver_.solve(job_.strip, start, budget);
    if (value.outcome == Outcome::second || value.best_move == place_of(move)) return value.outcome;
  }
  std::vector<strips::Place> line = moves_;
  line.push_back(place_of(move));
  return before_move(solver_.outcome_after(job_.strip, start, line, budget));
}

std::vector<std::pair<Site, Outcome>> StripGame::value_moves(Budget& budget) {
  std::vector<std::pair<Site, Outcome>> values;
  for (const Site move : legal()) values.emplace_back(move, value_of(move, budget));
  return values;
}

std::pair<Site, Outcome> StripGame::best_move(Budget& budget) {
  if (moves_.empty()) {
    const strips::StripValue value = solver_.solve(job_.strip, job_.start.value(), budget);
    if (value.best_move) return {site_at(*value.best_move), value.outcome};
  }
  // Of equal moves, one that does not end the game by losing it, and then the nearest to the mover's goal.
  const auto goal = [&](std::size_t turn) {
    return job_.strip.goals.at(turn % 2).on(job_.start.value().cols);
  };
  const strips::Place own = goal(moves_.size());
  std::vector<Site> moves = legal();
  std::ranges::stable_sort(moves, {}, [&](Site move) {
    const strips::Place place = place_of(move);
    return std::tuple(place == goal(moves_.size() + 1),
                      std::max(place.col, own.col) - std::min(place.col, own.col),
                      std::abs(place.row - own.row));
  });
  std::optional<Site> drawing;
  std::optional<Site> open;
  for (const Site move : moves) {
    const Outcome value = value_of(move, budget);
    if (value == Outcome::first) return {move, value};
    if (value == Outcome::draw && !drawing) drawing = move;
    if (value == Outcome::unknown && !open) open = move;
  }
  if (open) return {drawing.value_or(*open), Outcome::unknown};
  return drawing ? std::pair(*drawing, Outcome::draw) : std::pair(moves.front(), Outcome::second);
}

}  // namespace gamesweep::jobs
