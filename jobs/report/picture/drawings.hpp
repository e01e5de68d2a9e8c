#pragma once

#include <span>
#include <string>

#include "jobs/game/figures.hpp"
#include "jobs/report/picture/canvas.hpp"

namespace gamesweep::jobs::picture {

Drawing draw(const BoardFigure& board);
Drawing draw(const Overview& overview);
Drawing draw(const HeatMap& map);
Drawing draw(const Route& route);
Drawing draw(const Plot& plot);
Drawing draw(const ThermographFigure& figure);

Drawing draw_content(const Figure& figure);
Drawing swatch(const LegendEntry& entry);

// A paper shrinks a figure to its text area. So for paper, the words around the content are made larger by as
// much.
enum class Medium : bool { screen, paper };

// What a figure needs away from its page: title, rules and caption above it, and the legend below.
struct Frame {
  Drawing drawing;  // Leaves room for the content.
  Point content_corner;
};

Frame frame_around(const Drawing& content, const Figure& figure, Medium medium);

// The content in its frame.
Drawing standalone(const Figure& figure, Medium medium = Medium::screen);
// Figures side by side under their titles, with one legend. Rules that all share are stated once, with any
// notes.
Drawing sheet(std::span<const Figure> figures, Medium medium, std::span<const std::string> notes = {});

}  // namespace gamesweep::jobs::picture
