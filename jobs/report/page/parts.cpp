#include "jobs/report/page/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/report/digest.hpp"
#include "jobs/report/page/assets.hpp"
#include "jobs/report/picture/pictures.hpp"
#include "jobs/table/game_values.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/names.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs::html {
namespace {

std::string tile(std::string_view label, std::string_view value, std::string_view swatch_html = "") {
  return element("div",
                 element("dt", std::string(swatch_html) + html_text(label)) + text_element("dd", value));
}

// The policy forbids every fetch, so the page is offline by construction.
constexpr std::string_view page_frame = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{} - gamesweep</title>
<style>{}</style>
</head>
<body>
{}
<script>{}{}</script>
</body>
</html>
)";

// By which the script leads from a box of an overview to the map that begins with the same row.
std::string figure_attributes(const Figure& figure) {
  if (std::holds_alternative<Overview>(figure.content)) return R"( class="overview")";
  const auto* board = std::get_if<BoardFigure>(&figure.content);
  if (board == nullptr || board->table_rows.empty()) return "";
  return fmt::format(R"( data-row="{}")", std::ranges::min(board->table_rows));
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

std::string document(std::string_view title, std::string_view body_html, std::string_view script) {
  return fmt::format(page_frame, html_text(title), page_style, body_html, page_script, script);
}

std::vector<std::string> entry_texts(const Table& table, std::size_t row,
                                     const std::vector<std::size_t>& columns) {
  std::vector<std::string> texts;
  texts.reserve(columns.size());
  for (const std::size_t column : columns) {
    const Value value = table.at(row, column);
    if (const auto* text = std::get_if<std::string>(&value)) {
      // A key, such as a graph's edges, may be repeated in every row.
      texts.push_back(
          terminal_text(shortened(*text, table.columns()[column].role == ColumnRole::key ? 120 : 1000)));
    } else {
      texts.push_back(rounded_entry_text(table.columns()[column], value));
    }
  }
  return texts;
}

std::string data_table(const Table& table, const std::vector<std::size_t>& columns, std::size_t rows) {
  const auto alignment = [&](std::size_t column) {
    const ColumnType type = table.columns()[column].type;
    return type == ColumnType::integer || type == ColumnType::real ? R"( class="n")" : "";
  };
  std::string header;
  for (const std::size_t column : columns) {
    const Column& described = table.columns()[column];
    header += text_element(fmt::format(R"(th title="{}"{}{})", html_text(described.help), alignment(column),
                                       is_stepped(table, column) ? " data-stepped" : ""),
                           described.name);
  }
  std::string body;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::vector<std::string> texts = entry_texts(table, row, columns);
    std::string cells;
    for (std::size_t i = 0; i < columns.size(); ++i)
      cells += text_element(fmt::format("td{}", alignment(columns[i])), texts[i]);
    body += element("tr", cells);
  }
  return element(R"(div class="scroll" tabindex="0")",
                 element("table", element("thead", element("tr", header)) + element("tbody", body)));
}

std::string statistics_tiles(const Statistics& statistics, const Figures& figures) {
  std::string tiles = tile("table rows", grouped(statistics.rows));
  for (const OutcomeCounts& line : outcome_counts(statistics, figures)) {
    for (const auto& [label, rows, mark] : line.counts) {
      tiles += tile(figures.totals().empty() ? label : lower_case(line.heading) + ": " + label, grouped(rows),
                    fmt::format(R"(<i style="background:{}"></i>)", style_of(mark).fill));
    }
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

std::string figure_element(const Figure& figure) {
  const std::string caption = text_element("b", figure.title) + text_element("span", figure.caption);
  return element(
      "figure" + figure_attributes(figure),
      element("figcaption", caption) + element(R"(div class="scroll")", picture::inline_svg(figure)));
}

std::string legend_list(const Legend& legend) {
  std::string entries;
  for (const LegendEntry& entry : legend)
    entries += element("li", picture::inline_svg(entry) + html_text(entry.meaning()));
  return entries.empty() ? "" : element(R"(ul class="legend")", entries);
}

std::string lone_figure(const Figure& figure) {
  return element(R"(div class="gallery")", figure_element(figure) + legend_list(legend_of(figure)));
}

}  // namespace gamesweep::jobs::html
