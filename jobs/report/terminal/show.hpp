#pragma once

#include <cstddef>
#include <iosfwd>

#include "jobs/game/game.hpp"
#include "jobs/report/terminal/text_figures.hpp"
#include "jobs/store/results.hpp"

namespace gamesweep::jobs {

struct ShowOptions {
  std::size_t most_rows = 0;
  std::size_t most_figures = 0;  // Of each kind.
  TerminalStyle style;
};

// Statistics, figures, claims and the start of the table.
void show_sweep(std::ostream& out, const SweepResults& sweep, const Games& games, const ShowOptions& options);

}  // namespace gamesweep::jobs
