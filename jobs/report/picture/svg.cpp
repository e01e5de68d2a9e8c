#include <fmt/format.h>

#include <cmath>
#include <span>

#include "jobs/report/picture/pictures.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs::picture {
namespace {

std::string svg_stroke(const Stroke& stroke) {
  const auto [x, y] = stroke.at;
  switch (stroke.kind) {
    case Stroke::Kind::move:
    case Stroke::Kind::line:
      return fmt::format("{}{} {}", stroke.kind == Stroke::Kind::move ? 'M' : 'L', number(x), number(y));
    case Stroke::Kind::box:
      return fmt::format("M{0} {1}h{2}v{3}h-{2}z", number(x), number(y), number(stroke.size.x),
                         number(stroke.size.y));
    case Stroke::Kind::disc:
      return fmt::format("M{0} {1}a{2} {2} 0 1 0 {3} 0a{2} {2} 0 1 0 -{3} 0", number(x - stroke.size.x),
                         number(y), number(stroke.size.x), number(2 * std::round(stroke.size.x * 10) / 10));
    default:
      return "z";
  }
}

std::string svg_path(const Path& path) {
  const Paint& paint = path.paint;
  std::string svg = R"(<path d=")";
  for (const Stroke& stroke : path.outline.strokes) svg += svg_stroke(stroke);
  svg += fmt::format(R"(" fill="{}")", paint.fill.empty() ? "none" : paint.fill);
  if (!paint.pen.empty()) svg += fmt::format(R"( stroke="{}" stroke-width="{}")", paint.pen, paint.pen_width);
  if (paint.opacity < 1) svg += fmt::format(R"( opacity="{}")", paint.opacity);
  if (paint.dashed) svg += R"( stroke-dasharray="3 2")";
  return svg + (paint.seamless ? R"( shape-rendering="crispEdges"/>)" : "/>");
}

// Where they differ from those of the <svg> element.
std::string font_attributes(const Font& font) {
  std::string svg;
  if (font.size != Font{}.size) svg += fmt::format(R"( font-size="{}")", number(font.size));
  if (font.colour != page_ink) svg += fmt::format(R"( fill="{}")", font.colour);
  if (font.opacity < 1) svg += fmt::format(R"( fill-opacity="{}")", font.opacity);
  if (font.bold) svg += R"( font-weight="bold")";
  if (font.anchor != Anchor::middle)
    svg += fmt::format(R"( text-anchor="{}")", font.anchor == Anchor::start ? "start" : "end");
  return svg;
}

// Texts in one font. In a long run, one element for each line of letters keeps a large board light. Not every
// SVG tool reads that form, so small boards have one for each letter.
std::string svg_texts(const std::vector<const Text*>& texts) {
  const std::string font = font_attributes(texts[0]->font);
  std::string svg;
  for (auto next = texts.begin(); next != texts.end();) {
    const Text& first = **next++;
    std::string xs = number(first.at.x);
    std::string content = first.text;
    const auto joins = [&](const Text& text) {
      return text.text.size() == 1 && text.at.y == first.at.y && !text.font.upright;
    };
    for (; texts.size() > 400 && next != texts.end() && joins(first) && joins(**next); ++next) {
      xs += ' ' + number((*next)->at.x);
      content += (*next)->text;
    }
    const std::string y = number(first.at.y);
    // `dy` centres the text in every viewer, which `dominant-baseline` does not.
    svg +=
        fmt::format(R"(<text x="{}" y="{}" dy=".35em"{}{}>{}</text>)", xs, y, texts.size() == 1 ? font : "",
                    first.font.upright ? fmt::format(R"x( transform="rotate(-90 {} {})")x", xs, y) : "",
                    html_text(content));
  }
  return texts.size() == 1 || font.empty() ? svg : fmt::format("<g{}>{}</g>", font, svg);
}

std::string svg_body(const Drawing& drawing) {
  std::string svg;
  std::vector<const Text*> run;
  const auto end_run = [&] {
    if (!run.empty()) svg += svg_texts(run);
    run.clear();
  };
  for (const Element& element : drawing.elements) {
    const auto* text = std::get_if<Text>(&element);
    if (text == nullptr || (!run.empty() && run[0]->font != text->font)) end_run();
    if (text != nullptr) {
      run.push_back(text);
    } else if (const auto* path = std::get_if<Path>(&element)) {
      svg += svg_path(*path);
    } else if (const auto* group = std::get_if<Group>(&element)) {
      svg += group->role.empty() ? "<g>" : fmt::format(R"(<g class="{}">)", group->role);
      if (!group->tooltip.empty()) svg += fmt::format("<title>{}</title>", html_text(group->tooltip));
    } else {
      svg += "</g>";
    }
  }
  end_run();
  return svg;
}

std::string svg_element(const Drawing& drawing, std::string_view label, std::string_view attributes = "",
                        std::string_view beneath = "") {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" font-family="Helvetica,Arial,sans-serif" )"
      R"(font-size="12" text-anchor="middle" fill="currentColor" width="{0}" height="{1}" )"
      R"(viewBox="0 0 {0} {1}" aria-label="{2}"{3}>{4}{5}</svg>)",
      drawing.width, drawing.height, html_text(label), attributes, beneath, svg_body(drawing));
}

std::string paper_under(const Drawing& drawing) {
  return fmt::format(R"(<rect width="{}" height="{}" fill="#fff"/>)", drawing.width, drawing.height);
}

std::string spots_attribute(const Drawing& drawing) {
  if (drawing.spots.empty()) return "";
  std::string numbers = number(drawing.spot_size.x) + ' ' + number(drawing.spot_size.y);
  for (const Spot& spot : drawing.spots)
    numbers += fmt::format(" {} {} {}", number(spot.at.x), number(spot.at.y), spot.row);
  return fmt::format(R"( data-spots="{}")", numbers);
}

}  // namespace

std::string svg_file(const Drawing& drawing, std::string_view label) {
  return svg_element(drawing, label, "", paper_under(drawing)) + '\n';
}

std::string inline_svg(const Figure& figure) {
  const Drawing content = draw_content(figure);
  const auto [frame, corner] = frame_around(content, figure, Medium::screen);
  const std::string origin = number(0 - corner.x) + ' ' + number(0 - corner.y);
  return svg_element(content, figure.title,
                     fmt::format(R"( data-saved-box="{} {} {}"{})", origin, frame.width, frame.height,
                                 spots_attribute(content)),
                     fmt::format(R"x(<g class="frame" display="none" transform="translate({})">{}{}</g>)x",
                                 origin, paper_under(frame), svg_body(frame)));
}

std::string inline_svg(const LegendEntry& entry) { return svg_element(swatch(entry), entry.meaning()); }

}  // namespace gamesweep::jobs::picture
