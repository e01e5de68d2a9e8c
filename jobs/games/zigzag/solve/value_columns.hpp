#pragma once

#include <vector>

#include "jobs/games/zigzag/plan/jobs.hpp"
#include "jobs/games/zigzag/solve/result.hpp"

namespace gamesweep::jobs {

// The columns of one sweep that are not keys, and their entries for each result.
class ZigzagValueColumns {
 public:
  struct Solved {
    const BoardSpec& board;
    zigzag::Side opener;
    const ZigzagResult& result;
  };
  struct Declared {
    Column column;
    bool needed;
    Value (*entry)(const Solved&);
    bool needs_finish = true;
  };

  explicit ZigzagValueColumns(const ZigzagJobs& jobs);

  static std::vector<Column> all();

  [[nodiscard]] std::vector<Column> columns() const;
  [[nodiscard]] Row values(const Solved& job) const;

 private:
  std::vector<Declared> declared_;
};

}  // namespace gamesweep::jobs
