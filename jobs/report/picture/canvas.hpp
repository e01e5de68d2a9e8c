#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "jobs/game/figures.hpp"

// A picture as a list of shapes and texts, which svg.cpp and tikz.cpp each write in their language. Lengths
// are in pixels, and y runs down. A colour is `#rrggbb`, or `page_ink` for that of the text around.
namespace gamesweep::jobs::picture {

struct Stroke {
  enum class Kind : std::uint8_t { move, line, close, box, disc };
  Kind kind = Kind::move;
  Point at;    // A box's top left corner, or a disc's centre.
  Point size;  // A box's; a disc's radius is x.
};

// Any number of shapes that take one paint.
struct Outline {
  std::vector<Stroke> strokes;

  Outline& operator+=(const Outline& other);
};

Outline box(Point corner, double width, double height);
Outline disc(Point centre, double radius);
Outline segment(Point from, Point to);
Outline polygon(const std::vector<Point>& corners);

struct Paint {
  std::string fill;  // Empty: none.
  std::string pen;
  double pen_width = 1;
  double opacity = 1;
  bool dashed = false;
  bool seamless = false;  // For boxes that abut, between which smoothing would leave hairlines.
};

enum class Anchor : std::uint8_t { middle, start, end };

struct Font {
  double size = 12;
  Anchor anchor = Anchor::middle;
  std::string_view colour = page_ink;
  double opacity = 1;
  bool bold = false;
  bool upright = false;  // Reads upwards.

  bool operator==(const Font&) const = default;
};

inline constexpr Font small_label{.size = 11, .opacity = 0.75};
inline constexpr Font small_label_before{.size = 11, .anchor = Anchor::end, .opacity = 0.75};
inline constexpr Font small_label_after{.size = 11, .anchor = Anchor::start, .opacity = 0.75};

struct Path {
  Outline outline;
  Paint paint;
};

struct Text {
  Point at;
  std::string text;
  Font font;
};

// The elements up to its `GroupEnd` belong together. Only SVG can say so.
struct Group {
  std::string_view role;  // A class by which the page finds it, such as `step`.
  std::string tooltip;
};
struct GroupEnd {};

using Element = std::variant<Path, Text, Group, GroupEnd>;

// The middle of a cell that shows a row of the table.
struct Spot {
  Point at;
  std::size_t row = 0;
};

// Its top left corner is at the origin.
struct Drawing {
  std::vector<Element> elements;
  std::vector<Spot> spots;
  Point spot_size;
  double width = 0;
  double height = 0;
};

class Canvas {
 public:
  void open_group(Group group) { drawing_.elements.emplace_back(std::move(group)); }
  void close_group() { drawing_.elements.emplace_back(GroupEnd{}); }

  void path(Outline outline, Paint paint);
  // In the colour of the text.
  void rule(Outline outline, double opacity, double width = 1);
  // Singles out the cell of that width.
  void ring(Point centre, double width);
  // The point is at the height of the text's middle.
  void text(Point at, std::string_view text, const Font& font = {});
  // Lets the page lead from a cell to its row, if it has one. A picture's cells are all of one size.
  void spot(Point centre, Point size, const TableRows& rows, std::size_t cell);
  void place(Drawing drawing, Point corner, double scale = 1);

  [[nodiscard]] Drawing finish(double width, double height);

 private:
  Drawing drawing_;
};

// Rounded to a tenth of a pixel.
std::string number(double value);

// For the shape and for the letter of a mark.
Paint paint_of(Mark mark);
Font ink_of(Mark mark, double font_size);

// A generous guess, since the reader's fonts are not known.
double text_extent(std::string_view text, double font_size);

}  // namespace gamesweep::jobs::picture
