#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "jobs/games/zigzag/plan/board_reader.hpp"
#include "solver/zigzag/general/referee.hpp"

// Reads `goals`, `start` and `path`, which mean different cells on each board.
namespace gamesweep::jobs {

// One for each player; the rest are cell 0.
using GoalCells = std::array<zigzag::Cell, zigzag::max_players>;

// Counts impossible combinations, and keeps one reason in case that nothing else is left.
struct Skips {
  std::size_t count = 0;
  std::string first_reason;

  template <typename Explain>
  void add(Explain explain) {
    if (count++ == 0) first_reason = explain();
  }
};

// At least as many as the next two functions give together, found without listing them. Fails if that is
// above `max_jobs`.
std::size_t count_placements(const ZigzagKeys& keys, const GivenBoard& board, std::size_t players);

// Sorted, and without duplicates.
std::vector<GoalCells> goals_on(const ZigzagKeys& keys, const GivenBoard& board, std::size_t players,
                                Skips& skips);
std::vector<zigzag::Cell> starts_on(const ZigzagKeys& keys, const GivenBoard& board, Skips& skips);

bool sweeps_all_starts(const ZigzagKeys& keys, const GivenBoard& board);

// The moves of a saved game, and then `path`. Nothing if one of its cells is not on the board.
std::optional<std::vector<zigzag::Cell>> path_on(const ZigzagKeys& keys, const GivenBoard& given,
                                                 Skips& skips);

// Such as `the 3x4 board`.
std::string board_phrase(const BoardSpec& board);

}  // namespace gamesweep::jobs
