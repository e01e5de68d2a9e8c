#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/table/table.hpp"
#include "solver/impartial/period.hpp"

// Who wins each heap of a subtraction game, impartial or partisan, as a row tells it.
namespace gamesweep::jobs {

// `preperiod`, `period`, `lead_in` and `block`.
std::vector<Column> route_columns();

struct ProvedRoute {
  impartial::Period period;
  std::function<std::size_t(impartial::Heap)> at;  // A place in `letters`.
  std::string_view letters;

  // For `route_columns`.
  [[nodiscard]] Row entries() const;
  // Whether they leave out some of the route.
  [[nodiscard]] bool is_cut() const;
  // With a label for each letter.
  [[nodiscard]] Array whole(const std::string& name, std::vector<std::string> labels) const;
};

}  // namespace gamesweep::jobs
