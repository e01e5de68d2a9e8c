#pragma once

#include <vector>

#include "jobs/games/zigzag/plan/planner.hpp"
#include "jobs/games/zigzag/solve/workspace.hpp"

namespace gamesweep::jobs {

// The columns that one sweep needs, and their entries for each job.
class ZigzagColumns {
 public:
  explicit ZigzagColumns(const ZigzagJobs& jobs);

  static std::vector<Column> all();

  [[nodiscard]] std::vector<Column> columns() const;
  [[nodiscard]] Row key(const ZigzagSetup& setup) const;
  [[nodiscard]] Row values(const ZigzagSetup& setup, const ZigzagResult& result) const;

 private:
  // Places in the lists of all key columns and all others.
  std::vector<std::size_t> keys_;
  std::vector<std::size_t> values_;
};

}  // namespace gamesweep::jobs
