#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "jobs/game/game.hpp"
#include "jobs/report/terminal/text_figures.hpp"
#include "jobs/store/results.hpp"

namespace gamesweep::jobs {

struct ShowOptions {
  std::size_t most_rows = 0;
  std::size_t most_figures = 0;  // Of each kind.
  TerminalStyle style;
  std::string condition;             // That the rows were chosen by.
  std::vector<std::size_t> columns;  // Empty: those that differ between rows.
};

// Statistics, figures, claims and the start of the table.
void show_sweep(std::ostream& out, const SweepResults& sweep, const Games& games, const ShowOptions& options);

// For one who has just asked: the answer, then its board or values, and the other columns last.
void show_answer(std::ostream& out, const SweepResults& sweep, const Games& games,
                 const ShowOptions& options);

}  // namespace gamesweep::jobs
