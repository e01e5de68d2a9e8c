#pragma once

#include <string>
#include <string_view>

#include "jobs/game/figures.hpp"

namespace gamesweep::jobs::svg {

// The elements of a picture whose top left corner is at the origin. Lengths are in pixels.
struct Drawing {
  std::string body;
  double width = 0;
  double height = 0;
};

// Attributes for text.
inline constexpr std::string_view small_label = R"( font-size="11" opacity=".75")";
inline constexpr std::string_view small_label_before = R"( font-size="11" opacity=".75" text-anchor="end")";
inline constexpr std::string_view small_label_after = R"( font-size="11" opacity=".75" text-anchor="start")";

// Writes SVG with every style in attributes, so that a figure looks the same outside the page. Text and
// rules take the colour of the text around them. Each attribute in `attributes` starts with a space.
class Canvas {
 public:
  void open_group(std::string_view attributes);
  void close_group();

  void path(std::string_view outline, std::string_view attributes);
  void rule(std::string_view outline, double opacity, double width = 1);
  // Singles out the cell of that width.
  void ring(Point centre, double width);
  // Centred on the point, unless the attributes say otherwise.
  void text(Point centre, std::string_view text, std::string_view attributes = "");
  void upright_text(Point centre, std::string_view text);
  void tooltip(std::string_view text);
  void place(const Drawing& drawing, Point corner);
  void markup(std::string_view elements) { body_ += elements; }

  [[nodiscard]] Drawing finish(double width, double height);

 private:
  std::string body_;
};

// Rounded to a tenth of a pixel.
std::string number(double value);

// Outlines for `Canvas::path`; several may be joined.
std::string box(Point corner, double width, double height);
std::string disc(Point centre, double radius);
std::string segment(Point from, Point to);

// Attributes for the shape and for the letter of a mark.
std::string paint_of(Mark mark);
std::string ink_of(Mark mark, double font_size);

// A generous guess, since the reader's fonts are not known.
double text_extent(std::string_view text, double font_size);

}  // namespace gamesweep::jobs::svg
