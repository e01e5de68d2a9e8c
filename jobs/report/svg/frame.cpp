#include <fmt/format.h>

#include <algorithm>

#include "jobs/report/svg/drawings.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs::svg {
namespace {

constexpr std::string_view shared_attributes =
    R"(xmlns="http://www.w3.org/2000/svg" role="img" font-family="Helvetica,Arial,sans-serif" )"
    R"(font-size="12" text-anchor="middle" fill="currentColor")";
constexpr std::string_view paper = R"(<rect class="paper" width="100%" height="100%" fill="#fff"/>)";

Drawing draw_content(const Figure& figure) {
  return std::visit([](const auto& content) { return draw(content); }, figure.content);
}

// Left to right, in lines of at most `width`.
Drawing flowed(const std::vector<Drawing>& drawings, double width, Point gap) {
  Canvas canvas;
  Point corner;
  Point extent;
  for (const Drawing& drawing : drawings) {
    if (corner.x > 0 && corner.x + drawing.width > width) corner = {0, extent.y + gap.y};
    canvas.place(drawing, corner);
    extent = {std::max(extent.x, corner.x + drawing.width), std::max(extent.y, corner.y + drawing.height)};
    corner.x += drawing.width + gap.x;
  }
  return canvas.finish(extent.x, extent.y);
}

Drawing swatch(Mark mark) {
  Canvas canvas;
  canvas.path(box({1, 1}, 16, 16), paint_of(mark));
  canvas.text({9, 9}, {&style_of(mark).letter, 1}, ink_of(mark, 11));
  return canvas.finish(18, 18);
}

Drawing legend_entry(Mark mark) {
  Canvas canvas;
  canvas.markup(swatch(mark).body);
  canvas.text({22, 9}, style_of(mark).meaning, R"( text-anchor="start")");
  return canvas.finish(30 + text_extent(style_of(mark).meaning, 10.5), 18);
}

Drawing with_legend(const Drawing& drawing, MarkSet marks) {
  if (marks.none()) return drawing;
  constexpr double margin = 6;
  std::vector<Drawing> entries;
  for (const Mark mark : listed(marks)) entries.push_back(legend_entry(mark));
  const Drawing legend = flowed(entries, std::max(1.2 * drawing.width, 280.0), {2, 4});
  Canvas canvas;
  canvas.markup(drawing.body);
  canvas.place(legend, {margin, drawing.height + margin});
  return canvas.finish(std::max(drawing.width, legend.width + margin),
                       drawing.height + legend.height + 2 * margin);
}

Drawing titled(const Figure& figure) {
  const Drawing content = draw_content(figure);
  const double width = std::max(content.width, text_extent(figure.title, 14));
  Canvas canvas;
  canvas.text({width / 2, 14}, figure.title, R"( font-size="14" font-weight="bold")");
  canvas.place(content, {(width - content.width) / 2, 26});
  return canvas.finish(width, content.height + 26);
}

std::string svg_element(const Drawing& drawing, std::string_view label, std::string_view attributes = "") {
  return fmt::format(
      R"(<svg {0} width="{1}" height="{2}" viewBox="0 0 {1} {2}" aria-label="{3}"{4}>{5}{6}</svg>)",
      shared_attributes, drawing.width, drawing.height, html_text(label), attributes, paper, drawing.body);
}

}  // namespace

std::string inline_figure(const Figure& figure) {
  const Drawing content = draw_content(figure);
  Drawing whole = with_legend(content, marks_of(figure));
  return svg_element({std::move(whole.body), content.width, content.height}, figure.title,
                     fmt::format(R"( data-saved-size="{} {}")", whole.width, whole.height));
}

std::string inline_swatch(Mark mark) { return svg_element(swatch(mark), {&style_of(mark).letter, 1}); }

std::string figure_file(const Figure& figure) {
  return svg_element(with_legend(draw_content(figure), marks_of(figure)), figure.title) + '\n';
}

std::string sheet_file(const std::vector<Figure>& figures) {
  std::vector<Drawing> drawings;
  MarkSet marks;
  for (const Figure& figure : figures) {
    drawings.push_back(titled(figure));
    marks |= marks_of(figure);
  }
  return svg_element(with_legend(flowed(drawings, 960, {20, 12}), marks), "Boards") + '\n';
}

}  // namespace gamesweep::jobs::svg
