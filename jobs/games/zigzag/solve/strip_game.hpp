#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "jobs/games/zigzag/plan/methods.hpp"
#include "solver/zigzag/strips/strip_solver.hpp"

namespace gamesweep::jobs {

// A game on a strip, and the values of its moves.
class StripGame {
 public:
  StripGame(const ZigzagJobs& jobs, const ZigzagJob& job, MemoryPool& memory);

  [[nodiscard]] const BoardSpec& board() const { return *board_; }
  [[nodiscard]] Site token() const { return site_at(token_place()); }
  // From the start to the token.
  [[nodiscard]] std::vector<Site> path() const;
  // Ascending. None once the token is in a goal.
  [[nodiscard]] std::vector<Site> legal() const;

  // The move is legal.
  void play(Site move) { moves_.push_back(place_of(move)); }
  void undo() { moves_.pop_back(); }

  // For each legal move: `first` if whoever makes it can then force a win.
  std::vector<std::pair<Site, Outcome>> value_moves(Budget& budget);
  // With the position's outcome. The game has not ended.
  std::pair<Site, Outcome> best_move(Budget& budget);

 private:
  [[nodiscard]] Site site_at(strips::Place place) const {
    return board_->site_at(job_.point_of(place)).value();
  }
  [[nodiscard]] strips::Place token_place() const {
    return moves_.empty() ? job_.start.value().place : moves_.back();
  }
  [[nodiscard]] strips::Place place_of(Site legal_move) const;
  Outcome value_of(Site move, Budget& budget);

  std::shared_ptr<const BoardSpec> board_;
  StripJob job_;
  strips::StripSolver solver_;
  std::vector<strips::Place> moves_;
};

}  // namespace gamesweep::jobs
