#pragma once

#include <cstddef>
#include <vector>

#include "jobs/table/table.hpp"

namespace gamesweep::jobs {

// For a sweep whose key is a text made of other keys, such as those of the parts of a sum. `where` sees these
// as further key columns. They are not stored, since that would make new jobs of those already solved.
class KeyDetails {
 public:
  virtual ~KeyDetails() = default;

  [[nodiscard]] virtual std::vector<Column> detail_columns() const = 0;
  [[nodiscard]] virtual Row details(std::size_t job) const = 0;
};

}  // namespace gamesweep::jobs
