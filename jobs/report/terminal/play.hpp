#pragma once

#include <iosfwd>
#include <optional>

#include "jobs/game/match.hpp"
#include "jobs/report/terminal/text_figures.hpp"

namespace gamesweep::jobs {

struct PlayOptions {
  bool person_first = true;
  std::optional<double> seconds_per_move;  // Without it, the program thinks until it is sure.
  bool echo = false;                       // Repeats each typed line, for input that is no terminal.
  TerminalStyle style;
};

// A person against the program, until `quit` or the end of the input.
void play_match(Match& match, std::istream& in, std::ostream& out, const PlayOptions& options);

// A line for each move, with its value.
void print_hints(std::ostream& out, const Hints& hints);

}  // namespace gamesweep::jobs
