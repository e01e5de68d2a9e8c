#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "jobs/games/zigzag/plan/jobs.hpp"
#include "jobs/games/zigzag/plan/marked_board.hpp"

namespace gamesweep::jobs {

// Nothing if `start` lists cells of a lattice.
std::optional<NamedStart> named_start(const Setting& start);
// Of `center` or `past-center`, along one side. It may lie past the end.
std::vector<std::int64_t> central_places(std::int64_t extent, NamedStart start);

// Reads `goals` and `start`, which mean different cells on each board. Throws ConfigError.
class Placements {
 public:
  Placements(const Parameters& keys, std::size_t players);

  // At least as many as the next two give together, found without listing them. Fails if that is above
  // `max_jobs`, or, with `in_ends`, if a goal is in neither short side.
  [[nodiscard]] std::size_t count(const MarkedBoard& board, bool in_ends) const;

  // Sorted, and without duplicates.
  std::vector<GoalSites> goals_on(const MarkedBoard& board, Skips& skips) const;
  // On an endless board, the starts that have a name are one, which is no cell.
  std::vector<Site> starts_on(const MarkedBoard& board, Skips& skips) const;

  [[nodiscard]] bool has_all_starts(const BoardSpec& board) const;

 private:
  using Choices = std::vector<std::vector<Site>>;  // For each player.
  enum class GoalKind : std::uint8_t { diagonal, same_row, all, listed };
  struct Goals {
    Setting setting;
    GoalKind kind;
  };

  Choices choices_of(const Goals& goals, const BoardSpec& board, bool in_ends, Skips& skips) const;
  std::vector<Choices> goal_choices(const MarkedBoard& board, bool in_ends, Skips& skips) const;

  // The keys are read once, since a sweep may have a million boards.
  const Parameters& keys_;
  std::size_t players_;
  std::vector<Goals> goals_;
  Setting start_;
  std::optional<std::size_t> start_name_;  // Among `named_starts`.
  bool states_start_;
};

}  // namespace gamesweep::jobs
