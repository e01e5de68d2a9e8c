#include "jobs/report/page/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/report/picture/pictures.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs::html {
namespace {

std::string tile(std::string_view label, std::string_view value, std::string_view swatch_html = "") {
  return element("div",
                 element("dt", std::string(swatch_html) + html_text(label)) + text_element("dd", value));
}

std::string figure_element(const Figure& figure) {
  const std::string caption = text_element("b", figure.title) + text_element("span", figure.caption);
  return element("figure", element("figcaption", caption) +
                               element(R"(div class="scroll")", picture::inline_svg(figure)));
}

std::string legend(const Legend& marks) {
  std::string entries;
  for (const LegendEntry& mark : marks)
    entries += element("li", picture::inline_svg(mark) + html_text(mark.meaning()));
  return entries.empty() ? "" : element(R"(ul class="legend")", entries);
}

std::string gallery_element(const Gallery& gallery, const std::vector<std::string>& figures_html) {
  constexpr std::size_t unfolded = 36;
  Legend marks;
  std::string first;
  std::string rest;
  for (std::size_t i = 0; i < figures_html.size(); ++i) {
    marks.merge(legend_of(gallery.figures[i]));
    (i < unfolded || figures_html.size() < 2 * unfolded ? first : rest) += figures_html[i];
  }
  std::string html =
      text_element("h3", gallery.heading) + legend(marks) + element(R"(div class="gallery")", first);
  if (!rest.empty())
    html +=
        folded(grouped(figures_html.size() - unfolded) + " more", element(R"(div class="gallery")", rest));
  if (const std::size_t omitted = gallery.omitted + gallery.figures.size() - figures_html.size();
      omitted > 0) {
    html += text_element(
        R"(p class="note")",
        fmt::format("Left out to keep the page light: {}. Narrow the report with --table or --where.",
                    counted(omitted, "figure")));
  }
  return html;
}

}  // namespace

std::string element(std::string_view opening, std::string_view html) {
  return fmt::format("<{}>{}</{}>", opening, html, opening.substr(0, opening.find(' ')));
}

std::string text_element(std::string_view opening, std::string_view text) {
  return element(opening, html_text(text));
}

std::string folded(std::string_view summary, std::string_view html) {
  return element("details", text_element("summary", summary).append(html));
}

std::string data_table(const Table& table, const std::vector<std::size_t>& columns) {
  const auto alignment = [&](std::size_t column) {
    const ColumnType type = table.columns()[column].type;
    return type == ColumnType::integer || type == ColumnType::real ? R"( class="n")" : "";
  };
  std::string header;
  for (const std::size_t column : columns) {
    const Column& described = table.columns()[column];
    header += text_element(fmt::format(R"(th title="{}"{})", html_text(described.help), alignment(column)),
                           described.name);
  }
  std::string body;
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::string cells;
    for (const std::size_t column : columns) {
      const Value value = table.at(row, column);
      const auto* real = std::get_if<double>(&value);
      cells += text_element(fmt::format("td{}", alignment(column)),
                            real != nullptr ? fmt::format("{:.3f}", *real) : to_text(value));
    }
    body += element("tr", cells);
  }
  return element(R"(div class="scroll" tabindex="0")",
                 element("table", element("thead", element("tr", header)) + element("tbody", body)));
}

std::string statistics_tiles(const Statistics& statistics) {
  std::string tiles = tile("table rows", grouped(statistics.rows));
  for (const auto& [label, count] : statistics.outcomes) {
    const std::string swatch =
        fmt::format(R"(<i style="background:{}"></i>)", style_of(outcome_mark(label)).fill);
    if (count > 0) tiles += tile(label, grouped(count), swatch);
  }
  for (const auto& [label, count] : statistics.statuses) {
    if (count > 0 && label != name(Status::solved)) tiles += tile(label, grouped(count));
  }
  tiles += tile("time", duration_text(statistics.seconds));
  for (auto [label, count] : statistics.totals) {
    std::ranges::replace(label, '_', ' ');
    tiles += tile(label, grouped(count));
  }
  return element(R"(dl class="tiles")", tiles);
}

std::string galleries(const Figures& figures, std::size_t bytes) {
  const std::vector<Gallery>& all = figures.galleries();
  std::vector<std::vector<std::string>> drawn(all.size());
  for (std::size_t turn = 0; turn < figures.request().most_per_gallery; ++turn) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (drawn[i].size() < turn || turn >= all[i].figures.size()) continue;
      std::string html = figure_element(all[i].figures[turn]);
      if (html.size() > bytes) continue;
      bytes -= html.size();
      drawn[i].push_back(std::move(html));
    }
  }
  std::string html;
  for (std::size_t i = 0; i < all.size(); ++i) html += gallery_element(all[i], drawn[i]);
  for (const std::string& note : figures.notes()) html += text_element(R"(p class="note")", note);
  return html;
}

std::string lone_figure(const Figure& figure) {
  return element(R"(div class="gallery")", figure_element(figure) + legend(legend_of(figure)));
}

}  // namespace gamesweep::jobs::html
