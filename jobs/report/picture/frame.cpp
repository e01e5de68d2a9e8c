#include <algorithm>
#include <utility>

#include "jobs/report/picture/drawings.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs::picture {
namespace {

constexpr double frame_margin = 6;
constexpr double least_text_width = 300;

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

Drawing heading(const Figure& figure, std::string_view rules, double width) {
  return stacked({paragraph(figure.title, width, {.size = 14, .anchor = Anchor::start, .bold = true}),
                  paragraph(rules, width, small_label_after),
                  paragraph(figure.caption, width, small_label_after)});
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

Frame frame_of(const Drawing& content, Drawing above, const Legend& legend) {
  Drawing below = legend_drawing(legend, std::max(content.width, least_text_width));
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

}  // namespace

Drawing draw_content(const Figure& figure) {
  return std::visit([](const auto& content) { return draw(content); }, figure.content);
}

Drawing swatch(const LegendEntry& entry) {
  using enum LegendEntry::Symbol;
  Canvas canvas;
  if (entry.symbol == ring) {
    canvas.ring({9, 9}, 10);
  } else {
    canvas.path(entry.symbol == step ? disc({9, 9}, 8) : box({1, 1}, 16, 16), paint_of(entry.mark));
  }
  if (entry.symbol == letter && entry.mark != Mark::blank)
    canvas.text({9, 9}, {&style_of(entry.mark).letter, 1}, ink_of(entry.mark, 11));
  return canvas.finish(18, 18);
}

Frame frame_around(const Drawing& content, const Figure& figure) {
  return frame_of(content, heading(figure, figure.rules, std::max(content.width, least_text_width)),
                  legend_of(figure));
}

Drawing standalone(const Figure& figure) {
  Drawing content = draw_content(figure);
  Frame frame = frame_around(content, figure);
  return filled(std::move(frame), std::move(content));
}

Drawing sheet(std::span<const Figure> figures) {
  const bool same_rules =
      std::ranges::all_of(figures, [&](const Figure& figure) { return figure.rules == figures[0].rules; });
  std::vector<Drawing> panels;
  for (const Figure& figure : figures) {
    std::vector<Drawing> parts(2);
    parts[1] = draw_content(figure);
    parts[0] = heading(figure, same_rules ? "" : figure.rules, std::max(parts[1].width, 180.0));
    panels.push_back(stacked(std::move(parts)));
  }
  Drawing content = flowed(std::move(panels), 960, {20, 12});
  Drawing title = paragraph(same_rules && !figures.empty() ? figures[0].rules : "",
                            std::max(content.width, least_text_width), {.anchor = Anchor::start});
  title.height += frame_margin;
  Frame frame = frame_of(content, std::move(title), legend_of(figures));
  return filled(std::move(frame), std::move(content));
}

}  // namespace gamesweep::jobs::picture
