#include "jobs/games/zigzag/solve/result.hpp"

#include <algorithm>

namespace gamesweep::jobs {

void ZigzagResult::map_back(const zigzag::Symmetry& symmetry) {
  if (evaluation.best_move) best_move = site_of(symmetry.original(*evaluation.best_move));
  for (zigzag::MoveValue& value : moves) value.move = symmetry.original(value.move);
  std::ranges::sort(moves, {}, &zigzag::MoveValue::move);
  for (zigzag::Cell& cell : line) cell = symmetry.original(cell);
  for (zigzag::Cell& cell : trial.refutation) cell = symmetry.original(cell);
}

}  // namespace gamesweep::jobs
