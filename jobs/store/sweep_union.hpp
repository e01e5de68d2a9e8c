#pragma once

#include <cstddef>
#include <vector>

#include "jobs/store/results.hpp"

namespace gamesweep::jobs {

// The jobs of several files, gathered by sweep name, with every job pending. The files are added one at a
// time, so that hundreds of shards never have to be in memory together.
class SweepUnion {
 public:
  // Throws std::runtime_error if the name already stands for another game, other rules or other columns.
  void add(SweepResults sweep);
  // A sweep keeps the order of a file that has all its jobs. Otherwise it is sorted by its keys.
  [[nodiscard]] std::vector<SweepResults> finish() &&;

 private:
  struct Part {
    SweepResults sweep;
    bool ordered = true;
  };
  Dictionary names_;  // Of the parts.
  std::vector<Part> parts_;
};

}  // namespace gamesweep::jobs
