#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "jobs/game/figures.hpp"

namespace gamesweep::jobs {

struct TerminalStyle {
  std::size_t width = 100;
  bool colour = false;
};

// Of standard output. Honours COLUMNS and NO_COLOR.
TerminalStyle detect_terminal();

// Side by side where they fit, within the terminal's width. Plots have no text form.
void print_figures(std::ostream& out, const std::vector<Figure>& figures, const TerminalStyle& style);

// One line; empty if there is nothing to explain.
std::string legend_text(const Legend& legend, const TerminalStyle& style);

}  // namespace gamesweep::jobs
