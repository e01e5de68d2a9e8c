#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "jobs/game/game.hpp"
#include "jobs/store/job_index.hpp"

// One position is several jobs if it is solved under several options. Their common answers must agree.
namespace gamesweep::jobs {

// The solved rows of one game, by their position.
class SolvedPositions {
 public:
  explicit SolvedPositions(const Game& game);

  // Whether the sweep is of this game, and has a column of options.
  [[nodiscard]] bool has_options(const SweepResults& sweep) const;

  // Compares each solved row of the sweep with the rows of its position that were added, and calls `report`
  // with the row and a text such as "outcome is first against draw with analysis=moves", or an empty one if
  // they agree. Rows of a position that is not known are left out.
  void compare(const SweepResults& sweep, const std::function<void(std::size_t, const std::string&)>& report);
  // The sweep must outlive this. One of another game is left out.
  void add(const SweepResults& sweep);

 private:
  const ColumnMatch& match_of(const SweepResults& sweep, std::uint32_t table);
  [[nodiscard]] std::string options_of(RowRef place) const;

  const Game* game_;
  std::vector<std::string> ignored_;
  std::vector<const SweepResults*> tables_;
  JobIndex index_;  // Of each table, the first row of each position.
  std::map<std::pair<const SweepResults*, std::uint32_t>, ColumnMatch> matches_;
};

// Throws Conflict if rows of the game, retained ones included, differ in their options and disagree.
void check_options_agree(const Results& results, const Game& game);

}  // namespace gamesweep::jobs
