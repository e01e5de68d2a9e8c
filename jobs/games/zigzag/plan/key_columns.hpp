#pragma once

#include <vector>

#include "jobs/games/zigzag/plan/jobs.hpp"

namespace gamesweep::jobs {

// The key columns that one sweep needs, and their entries for each job.
class ZigzagKeyColumns {
 public:
  // The jobs must outlive this.
  explicit ZigzagKeyColumns(const ZigzagJobs& jobs);

  static std::vector<Column> all();

  [[nodiscard]] std::vector<Column> columns() const;
  [[nodiscard]] Row key(const ZigzagJob& job) const;

 private:
  const ZigzagJobs& jobs_;
  std::vector<Value (*)(const ZigzagJobs&, const ZigzagJob&)> entries_;  // After those of the board.
  std::size_t width_ = 0;
};

// `a` for player 0.
inline std::string player_name(std::size_t player) { return {static_cast<char>('a' + player)}; }

}  // namespace gamesweep::jobs
