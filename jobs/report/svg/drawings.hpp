#pragma once

#include <string>
#include <vector>

#include "jobs/game/figures.hpp"
#include "jobs/report/svg/canvas.hpp"

namespace gamesweep::jobs::svg {

Drawing draw(const BoardFigure& board);
Drawing draw(const Overview& overview);
Drawing draw(const HeatMap& map);
Drawing draw(const Route& route);
Drawing draw(const Plot& plot);

// An <svg> element for the page, whose galleries have their own legends. The figure's legend is there too,
// outside the visible area; `data-saved-size` is the size that includes it.
std::string inline_figure(const Figure& figure);
std::string inline_swatch(Mark mark);

// Whole files, on white. A sheet has figures side by side under their titles, and one legend.
std::string figure_file(const Figure& figure);
std::string sheet_file(const std::vector<Figure>& figures);

}  // namespace gamesweep::jobs::svg
