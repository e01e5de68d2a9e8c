#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include "jobs/report/picture/pictures.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs::picture {
namespace {

// The picture is set in a box. Alone, the file makes a page of that size; in a paper, it shrinks the box to
// the text area if it is larger. LaTeX sets \@nodocument to \relax at \begin{document}, which tells the two
// apart.
constexpr std::string_view tikz_opening =
    R"(% Compile this file as it is, or \input it into a paper that has \usepackage{tikz}.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\gamesweepend{%
    \ifdim\wd\gamesweepbox>\linewidth\sbox\gamesweepbox{\resizebox{\linewidth}{!}{\box\gamesweepbox}}\fi
    \ifdim\ht\gamesweepbox>\textheight\sbox\gamesweepbox{\resizebox{!}{.95\textheight}{\box\gamesweepbox}}\fi
    \leavevmode\box\gamesweepbox}%
\else
  \documentclass{article}
  \usepackage{tikz}
  \def\gamesweepend{\pdfpagewidth=\wd\gamesweepbox \pdfpageheight=\ht\gamesweepbox
    \hoffset=-1in \voffset=-1in \shipout\box\gamesweepbox \end{document}}
  \begin{document}
\fi
\ifdefined\gamesweepbox\else\newsavebox\gamesweepbox\fi
\setbox\gamesweepbox=\hbox{%
\def\gamesweeptext#1#2#3{\smash{\rlap{\kern#1pt\raise#2pt\hbox to 0pt{\hss#3\hss}}}}%
)";

// What fits in the five million words that TeX Live gives pdfLaTeX, with room for a paper.
constexpr std::size_t most_tikz_weight = 24'000;
constexpr std::size_t node_weight = 6;  // Against a stroke, or a text that shares a node.
// In a small picture each text is a node, which is easy to edit.
constexpr std::size_t most_plain_elements = 600;

bool can_share_a_node(const Text& first, const Element& element) {
  const auto* text = std::get_if<Text>(&element);
  return text != nullptr && text->font == first.font && first.font.anchor == Anchor::middle &&
         !first.font.upright && std::abs(text->at.x - first.at.x) + std::abs(text->at.y - first.at.y) < 2000;
}

// Each text at its distance from the first, in the points of a 10 pt font.
std::string packed(const Text& first, std::vector<const Text*> texts) {
  texts.insert(texts.begin(), &first);
  const double scale = 10 / first.font.size;
  std::string tex;
  for (const Text* text : texts) {
    tex += fmt::format("%\n  \\gamesweeptext{{{:.2f}}}{{{:.2f}}}{{{}}}", (text->at.x - first.at.x) * scale,
                       (first.at.y - text->at.y) * scale, latex_text(text->text));
  }
  return tex;
}

class TikzWriter {
 public:
  // A pixel is 3/4 pt, unless that would pass TeX's largest length.
  explicit TikzWriter(const Drawing& drawing)
      : unit_(std::min(0.75, 12'000 / std::max({drawing.width, drawing.height, 1.0}))) {
    body_ = fmt::format("\\path (0,0) rectangle {};\n", point({drawing.width, drawing.height}));
    const bool packing = drawing.elements.size() > most_plain_elements;
    for (auto next = drawing.elements.begin(); next != drawing.elements.end();) {
      const Element& element = *next++;
      if (const auto* path = std::get_if<Path>(&element)) write(*path);
      const auto* text = std::get_if<Text>(&element);
      if (text == nullptr) continue;
      std::vector<const Text*> pack;
      for (; packing && next != drawing.elements.end() && can_share_a_node(*text, *next); ++next)
        pack.push_back(&std::get<Text>(*next));
      write(*text, pack);
    }
  }

  [[nodiscard]] std::string picture() const {
    std::string tikz;
    for (const std::string& hex : colours_)
      tikz += fmt::format("\\definecolor{{gs{0}}}{{HTML}}{{{0}}}%\n", hex);
    // Every text is set at 10 pt and scaled, since the default fonts come in few sizes.
    return tikz + fmt::format(
                      "\\begin{{tikzpicture}}[x={0:.5f}pt, y=-{0:.5f}pt, inner sep=0pt, outer sep=0pt,\n"
                      "  font=\\fontsize{{10}}{{10}}\\normalfont\\sffamily]\n{1}\\end{{tikzpicture}}",
                      unit_, body_);
  }

 private:
  void weigh(std::size_t weight) {
    weight_ += weight;
    if (weight_ > most_tikz_weight) {
      throw std::length_error("it has more than pdfLaTeX's memory can take, which is about " +
                              grouped(most_tikz_weight / 2) + " lettered cells");
    }
  }

  std::string colour(std::string_view css) {
    if (css == page_ink) return "black";
    std::string hex(css.substr(1));
    std::ranges::transform(hex, hex.begin(), [](char digit) {
      return static_cast<char>(digit >= 'a' ? digit - 'a' + 'A' : digit);
    });
    return "gs" + *colours_.insert(hex).first;
  }

  // TeX's numbers end at 16,383, so a far point is given as a length.
  [[nodiscard]] std::string point(Point at) const {
    if (std::max(at.x, at.y) < 16'000) return fmt::format("({},{})", number(at.x), number(at.y));
    return fmt::format("({:.2f}pt,{:.2f}pt)", at.x * unit_, -at.y * unit_);
  }

  [[nodiscard]] std::string stroke_text(const Stroke& stroke) const {
    switch (stroke.kind) {
      case Stroke::Kind::move:
        return "\n  " + point(stroke.at);
      case Stroke::Kind::line:
        return " -- " + point(stroke.at);
      case Stroke::Kind::box:
        return fmt::format("\n  {} rectangle +{}", point(stroke.at), point(stroke.size));
      case Stroke::Kind::disc:
        return fmt::format("\n  {} circle ({:.2f}pt)", point(stroke.at), stroke.size.x * unit_);
      default:
        return " -- cycle";
    }
  }

  void write(const Path& path) {
    const Paint& paint = path.paint;
    std::vector<std::string> options;
    if (!paint.fill.empty()) options.push_back("fill=" + colour(paint.fill));
    if (!paint.pen.empty()) {
      options.push_back(
          fmt::format("draw={}, line width={:.2f}pt", colour(paint.pen), paint.pen_width * unit_));
    } else if (paint.seamless) {
      options.push_back(fmt::format("draw={}, line width=0.1pt", colour(paint.fill)));
    }
    if (paint.opacity < 1) options.push_back(fmt::format("opacity={}", paint.opacity));
    if (paint.dashed) options.emplace_back("dash pattern=on 2.25pt off 1.5pt");
    const std::string opening = fmt::format("\\path[{}]", fmt::join(options, ", "));
    body_ += opening;
    std::size_t shapes = 0;
    for (const Stroke& stroke : path.outline.strokes) {
      weigh(stroke.kind == Stroke::Kind::disc ? 3 : 1);
      // TikZ takes time quadratic in the length of a path.
      const bool begins = stroke.kind != Stroke::Kind::line && stroke.kind != Stroke::Kind::close;
      if (begins && ++shapes % 20 == 0) body_ += ";\n" + opening;
      body_ += stroke_text(stroke);
    }
    body_ += ";\n";
  }

  // The others are set within the first one's node.
  void write(const Text& text, const std::vector<const Text*>& others) {
    weigh(node_weight + text.text.size() / 10 + others.size());
    const Font& font = text.font;
    const double drop = 0.35 * font.size;  // From the middle to the base line.
    const Point base = font.upright ? Point{text.at.x + drop, text.at.y} : Point{text.at.x, text.at.y + drop};
    const std::string_view side = font.anchor == Anchor::start ? " west"
                                  : font.anchor == Anchor::end ? " east"
                                                               : "";
    body_ += fmt::format("\\node[anchor=base{}, scale={:.3f}, text={}{}{}] at {} {{{}{}}};\n", side,
                         font.size * unit_ / 10, colour(font.colour),
                         font.opacity < 1 ? fmt::format("!{:.0f}", font.opacity * 100) : "",
                         font.upright ? ", rotate=90" : "", point(base), font.bold ? "\\bfseries " : "",
                         others.empty() ? latex_text(text.text) : packed(text, others));
  }

  double unit_;
  std::string body_;
  std::set<std::string> colours_;
  std::size_t weight_ = 0;
};

}  // namespace

std::string tikz_file(const Drawing& drawing) {
  return fmt::format("{}{}}}%\n\\gamesweepend\n", tikz_opening, TikzWriter(drawing).picture());
}

}  // namespace gamesweep::jobs::picture
