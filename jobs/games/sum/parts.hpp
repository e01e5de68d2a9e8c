#pragma once

#include <memory>
#include <string>
#include <vector>

#include "jobs/positions/sweeps.hpp"

namespace gamesweep::jobs {

// An item of the key `parts`: a sweep of its own game, in normal play.
struct SumPart {
  Setting setting;
  std::string game;
  std::unique_ptr<PositionSweep> sweep;
  std::vector<Column> columns;
  bool is_negated = false;

  // The game and its keys.
  [[nodiscard]] std::string text(std::size_t job) const;
};

// Throws ConfigError.
std::vector<SumPart> read_parts(const Parameters& parameters);
bool has_partisan_part(const std::vector<SumPart>& parts);

}  // namespace gamesweep::jobs
