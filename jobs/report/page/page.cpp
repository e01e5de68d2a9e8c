#include "jobs/report/page/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/report/digest.hpp"
#include "jobs/report/page/assets.hpp"
#include "jobs/report/page/parts.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

using html::element;
using html::folded;
using html::text_element;

// For figures and rows. The rest of 10 MB is for headings, claims and provenance.
constexpr std::size_t page_allowance = 6'000'000;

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
<script>{}</script>
</body>
</html>
)";

std::string counterexample_html(const SweepResults& sweep, const Games& games, std::size_t row,
                                std::size_t bytes) {
  const Figures figures = figures_of(sweep, games, {.most_per_gallery = 1, .focus = row});
  if (figures.galleries().empty()) return "";
  std::string picture = html::lone_figure(figures.galleries()[0].figures[0]);
  return picture.size() <= bytes ? picture : "";
}

std::string claim_html(const Claim& claim, const SweepResults& sweep, const Games& games, std::size_t bytes) {
  constexpr std::array<std::string_view, 4> classes{"holds", "refuted", "undecided", "undecided"};
  const Verdict verdict = judge(claim, sweep.table());
  std::string statement = text_element("code", claim.then);
  if (!claim.when.empty())
    statement = fmt::format("If {} then {}", text_element("code", claim.when), statement);
  std::string content =
      element("h4",
              text_element(R"(span class="verdict")", name_of(verdict.finding)) + html_text(claim.name)) +
      element("p", statement) +
      text_element(verdict.as_expected ? R"(p class="note")" : R"(p class="warning")", verdict.text);
  if (verdict.smallest_counterexample)
    content += counterexample_html(sweep, games, *verdict.smallest_counterexample, bytes);
  return element(
      fmt::format(R"(article class="claim {}")", classes[static_cast<std::size_t>(verdict.finding)]),
      content);
}

std::string claims_html(const SweepResults& sweep, const Games& games, std::size_t bytes) {
  if (sweep.claims.empty()) return "";
  std::string content = "<h3>Claims</h3>";
  for (const Claim& claim : sweep.claims)
    content += claim_html(claim, sweep, games, bytes / sweep.claims.size());
  return content;
}

std::string slowest_html(const Table& jobs, std::size_t bytes) {
  const Table slowest = slowest_jobs(jobs, 8);
  const std::string content = "<h3>Slowest jobs</h3>" + html::data_table(slowest, cost_columns(jobs));
  return slowest.size() > 0 && content.size() <= bytes ? content : "";
}

std::string rows_html(const Table& table, std::size_t bytes) {
  const ColumnSplit columns = split_columns(table);
  std::size_t shown = std::min<std::size_t>(table.size(), 500);
  std::string rows = html::data_table(excerpt(table, shown), columns.varying);
  while (rows.size() > bytes && shown > 0) {
    shown /= 2;
    rows = shown > 0 ? html::data_table(excerpt(table, shown), columns.varying) : "";
  }
  std::string content = "<h3>Table</h3>";
  if (!columns.constant.empty())
    content += text_element(R"(p class="note")", "In every row: " + entries_text(table, 0, columns.constant));
  if (shown == table.size())
    return content + (shown <= 20 ? rows : folded("All " + counted(shown, "row"), rows));
  return content + folded(fmt::format("The first {} of {}; gamesweep export prints them all", shown,
                                      counted(table.size(), "row")),
                          rows);
}

std::string sweep_html(const SweepResults& sweep, const Games& games, std::size_t number, std::size_t bytes) {
  const std::string head = element("h2", html_text(sweep.name) + text_element("small", sweep.game)) +
                           html::statistics_tiles(statistics_of(sweep.table())) +
                           claims_html(sweep, games, bytes / 4);
  const std::string rows = slowest_html(sweep.jobs, bytes / 8) + rows_html(sweep.table(), bytes / 4);
  const std::string pictures =
      html::galleries(figures_of(sweep, games, {}), bytes - std::min(bytes, head.size() + rows.size()));
  return element(fmt::format(R"(section id="sweep-{}")", number), head + pictures + rows) + '\n';
}

std::string provenance_html(const Provenance& provenance) {
  const std::vector<std::pair<std::string_view, std::string>> facts{
      {"Program", fmt::format("gamesweep {}, commit {}", provenance.program_version, provenance.commit)},
      {"Command", shortened(provenance.command, 2000)},
      {"Written", provenance.written},
      {"Host", provenance.host},
      {"Last run",
       fmt::format("{}, {}", duration_text(provenance.wall_seconds), counted(provenance.threads, "thread"))}};
  std::string list;
  for (const auto& [label, value] : facts) list += text_element("dt", label) + text_element("dd", value);
  return element(R"(section id="provenance")",
                 "<h2>Provenance</h2>" + element(R"(dl class="facts")", list) +
                     folded("The config", text_element("pre", shortened(provenance.config_text, 100'000))));
}

std::string navigation_html(const std::vector<SweepResults>& sweeps) {
  std::string links;
  for (std::size_t i = 0; i < sweeps.size(); ++i)
    links += text_element(fmt::format(R"(a href="#sweep-{}")", i), sweeps[i].name);
  return element("nav", element("div", links + R"(<a href="#provenance">Provenance</a>)"));
}

}  // namespace

std::string report_page(const Results& results, const Games& games) {
  const std::vector<SweepResults>& sweeps = results.sweeps;
  const std::string& title = results.provenance.config_name;
  std::string content =
      text_element("h1", title) +
      text_element(R"(p class="note")",
                   fmt::format("{}, solved by gamesweep {}. Results of {}.", counted(sweeps.size(), "sweep"),
                               results.provenance.program_version, results.provenance.written.substr(0, 10)));
  if (const std::string warning = completeness_text(results); !warning.empty())
    content += text_element(R"(p class="warning")", warning);
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    const std::size_t left = page_allowance - std::min(page_allowance, content.size());
    content += sweep_html(sweeps[i], games, i, left / (sweeps.size() - i));
  }
  content += provenance_html(results.provenance);
  return fmt::format(page_frame, html_text(title), page_style,
                     navigation_html(sweeps) + element("main", content), page_script);
}

}  // namespace gamesweep::jobs
