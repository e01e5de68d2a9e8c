#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "jobs/report/explanation/explanation.hpp"
#include "jobs/report/terminal/text_figures.hpp"

namespace gamesweep::jobs {

// A node that lies deeper is named by its parent, since all the lines of a long game would take quadratic
// room.
inline constexpr std::size_t longest_written_line = 100;

void write_explanation_text(std::ostream& out, const Explanation& explanation, const TerminalStyle& style);
// The strategies alone, for Graphviz.
void write_explanation_dot(std::ostream& out, const Explanation& explanation);
void write_explanation_json(std::ostream& out, const Explanation& explanation);

// The boards of the reasons, and of the first positions in which a strategy is settled.
std::vector<Figure> explanation_figures(const Explanation& explanation);

}  // namespace gamesweep::jobs
