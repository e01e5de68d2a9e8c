#include <algorithm>
#include <cmath>
#include <utility>

#include "jobs/report/picture/drawings.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs::picture {
namespace {

constexpr double frame_margin = 6;
constexpr double least_text_width = 300;
constexpr double screen_width = 960;
// What LaTeX's `article` leaves for the content: 345 pt across, and 450 of the 550 pt down.
constexpr Point text_area{460, 600};

// The size of the words around a content, and the width that they may fill before they are enlarged to it.
struct Lettering {
  Lettering(const Drawing& content, Medium medium)
      : scale(medium == Medium::screen
                  ? 1
                  : std::max({1.0, content.width / text_area.x, content.height / text_area.y})),
        width(std::max(content.width / scale, least_text_width)) {}

  double scale;
  double width;
};

Drawing enlarged(Drawing drawing, double scale) {
  const Point extent{drawing.width * scale, drawing.height * scale};
  Canvas canvas;
  canvas.place(std::move(drawing), {}, scale);
  return canvas.finish(extent.x, extent.y);
}

// Left to right, in lines of at most `width`.
Drawing flowed(std::vector<Drawing> drawings, double width, Point gap) {
  Canvas canvas;
  Point corner;
  Point extent;
  for (Drawing& drawing : drawings) {
    if (corner.x > 0 && corner.x + drawing.width > width) corner = {0, extent.y + gap.y};
    extent = {std::max(extent.x, corner.x + drawing.width), std::max(extent.y, corner.y + drawing.height)};
    const double next = corner.x + drawing.width + gap.x;
    canvas.place(std::move(drawing), corner);
    corner.x = next;
  }
  return canvas.finish(extent.x, extent.y);
}

Drawing stacked(std::vector<Drawing> drawings, double gap = 0) {
  std::erase_if(drawings, [](const Drawing& drawing) { return drawing.elements.empty(); });
  return flowed(std::move(drawings), 0, {0, gap});
}

// In lines of about `width`.
Drawing paragraph(std::string_view text, double width, const Font& font) {
  Canvas canvas;
  Point extent;
  for (const std::string& line : wrapped_lines(text, static_cast<std::size_t>(width / (0.56 * font.size)))) {
    canvas.text({frame_margin, extent.y + font.size * 0.75}, line, font);
    extent = {std::max(extent.x, 2 * frame_margin + text_extent(line, font.size) * (font.bold ? 1.14 : 1)),
              extent.y + font.size * 1.4};
  }
  return canvas.finish(extent.x, extent.y);
}

Drawing heading(std::string_view title, std::string_view rules, std::string_view caption, double width) {
  return stacked({paragraph(title, width, {.size = 14, .anchor = Anchor::start, .bold = true}),
                  paragraph(rules, width, small_label_after), paragraph(caption, width, small_label_after)});
}

Drawing legend_drawing(const Legend& legend, double width) {
  std::vector<Drawing> entries;
  for (const LegendEntry& entry : legend) {
    Canvas canvas;
    canvas.place(swatch(entry), {frame_margin, 0});
    canvas.text({frame_margin + 22, 9}, entry.meaning(), {.anchor = Anchor::start});
    entries.push_back(canvas.finish(frame_margin + 24 + text_extent(entry.meaning(), 12), 18));
  }
  return flowed(std::move(entries), width, {0, 4});
}

Frame frame_of(const Drawing& content, Drawing above, const Legend& legend, Lettering lettering) {
  above = enlarged(std::move(above), lettering.scale);
  Drawing below = enlarged(legend_drawing(legend, lettering.width), lettering.scale);
  const Point corner{0, above.height + frame_margin};
  const double legend_top = corner.y + content.height + frame_margin;
  const Point extent{std::max({content.width, above.width, below.width}),
                     legend_top + below.height + frame_margin};
  Canvas canvas;
  canvas.place(std::move(above), {0, frame_margin});
  canvas.place(std::move(below), {0, legend_top});
  return {canvas.finish(extent.x, extent.y), corner};
}

Drawing filled(Frame frame, Drawing content) {
  const Point extent{frame.drawing.width, frame.drawing.height};
  Canvas canvas;
  canvas.place(std::move(frame.drawing), {});
  canvas.place(std::move(content), frame.content_corner);
  return canvas.finish(extent.x, extent.y);
}

// In the shape of the text area, a sheet shrinks least. Its lines are not quite full.
double paper_width(const std::vector<Drawing>& panels, Point gap) {
  double area = 0;
  double widest = text_area.x;
  for (const Drawing& panel : panels) {
    area += (panel.width + gap.x) * (panel.height + gap.y);
    widest = std::max(widest, panel.width);
  }
  return std::max(widest, 1.1 * std::sqrt(area * text_area.x / text_area.y));
}

}  // namespace

Drawing draw_content(const Figure& figure) {
  return std::visit([](const auto& content) { return draw(content); }, figure.content);
}

Drawing swatch(const LegendEntry& entry) {
  using enum LegendEntry::Symbol;
  Canvas canvas;
  if (entry.symbol == ring) {
    canvas.ring({9, 9}, 10);
  } else if (entry.symbol == legal_move || entry.symbol == proved_move) {
    const bool proved = entry.symbol == proved_move;
    canvas.path(disc({9, 9}, 7.5),
                {.pen = std::string(page_ink), .pen_width = proved ? 2.5 : 1, .dashed = !proved});
  } else {
    canvas.path(entry.symbol == step ? disc({9, 9}, 8) : box({1, 1}, 16, 16), paint_of(entry.mark));
  }
  if (entry.symbol == letter && entry.mark != Mark::blank)
    canvas.text({9, 9}, {&style_of(entry.mark).letter, 1}, ink_of(entry.mark, 11));
  return canvas.finish(18, 18);
}

Frame frame_around(const Drawing& content, const Figure& figure, Medium medium) {
  const Lettering lettering(content, medium);
  return frame_of(content, heading(figure.title, figure.rules, figure.caption, lettering.width),
                  legend_of(figure), lettering);
}

Drawing standalone(const Figure& figure, Medium medium) {
  Drawing content = draw_content(figure);
  Frame frame = frame_around(content, figure, medium);
  return filled(std::move(frame), std::move(content));
}

Drawing sheet(std::span<const Figure> figures, Medium medium, std::span<const std::string> notes) {
  constexpr Point gap{20, 12};
  const auto shared = [&](std::string Figure::* text) {
    const auto as_first = [&](const Figure& figure) { return figure.*text == figures[0].*text; };
    return !figures.empty() && std::ranges::all_of(figures, as_first) ? figures[0].*text : "";
  };
  const std::string rules = shared(&Figure::rules);
  // On paper, what stands over each of many panels is the first to become too small.
  const std::string caption = medium == Medium::paper && figures.size() > 1 ? shared(&Figure::caption) : "";
  std::vector<Drawing> panels;
  panels.reserve(figures.size());
  for (const Figure& figure : figures) panels.push_back(draw_content(figure));
  const double least_scale =
      medium == Medium::paper ? std::min(2.0, paper_width(panels, gap) / text_area.x) : 1;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const double scale = std::max(least_scale, Lettering(panels[i], medium).scale);
    std::vector<Drawing> parts(2);
    parts[0] =
        enlarged(heading(figures[i].title, rules.empty() ? figures[i].rules : "",
                         caption.empty() ? figures[i].caption : "", std::max(panels[i].width, 180.0) / scale),
                 scale);
    parts[1] = std::move(panels[i]);
    panels[i] = stacked(std::move(parts));
  }
  const double width = medium == Medium::paper ? paper_width(panels, gap) : screen_width;
  Drawing content = flowed(std::move(panels), width, gap);
  const Lettering lettering(content, medium);
  std::vector<std::string> texts{rules, caption};
  texts.insert(texts.end(), notes.begin(), notes.end());
  std::vector<Drawing> lines;
  lines.reserve(texts.size());
  for (const std::string& text : texts)
    lines.push_back(paragraph(text, lettering.width, {.anchor = Anchor::start}));
  Drawing title = stacked(std::move(lines));
  title.height += frame_margin;
  Frame frame = frame_of(content, std::move(title), legend_of(figures), lettering);
  return filled(std::move(frame), std::move(content));
}

}  // namespace gamesweep::jobs::picture
