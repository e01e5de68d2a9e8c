#pragma once

#include <string>
#include <string_view>

#include "jobs/report/picture/drawings.hpp"

// The two languages in which a drawing is written.
namespace gamesweep::jobs::picture {

// A whole file, on white, with every style in attributes.
std::string svg_file(const Drawing& drawing, std::string_view label);

// An <svg> element for a page, which has its own captions and legends. The figure's frame is there too, in a
// hidden group of the class `frame`; `data-saved-box` is the view box that includes it. `data-spots` has the
// size of a cell, and then x, y and the table's row for each cell that shows one.
std::string inline_svg(const Figure& figure);
std::string inline_svg(const LegendEntry& entry);

// Compiles by itself, and can be \input into a paper that loads TikZ. Throws std::length_error if the drawing
// would exhaust pdfLaTeX's memory.
std::string tikz_file(const Drawing& drawing);

}  // namespace gamesweep::jobs::picture
