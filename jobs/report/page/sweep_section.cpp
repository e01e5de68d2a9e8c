#include "jobs/report/page/sweep_section.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "jobs/claims/classes.hpp"
#include "jobs/report/page/parts.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs::html {
namespace {

constexpr std::size_t rows_at_once = 100;
constexpr std::size_t unfolded_figures = 36;

// No page has room for more: a figure takes over 1,000 bytes, and a cell over 5.
FigureRequest page_request(const std::string& condition) {
  return {.most_per_gallery = page_limit / 1000,
          .unusual_first = true,
          .most_cells = page_limit / 5,
          .condition = condition};
}

std::string note(std::string_view text) { return text_element(R"(p class="note")", text); }

std::string counterexample_markup(const SweepResults& sweep, const Games& games, const Verdict& verdict) {
  const Figures figures = figures_of(
      sweep, games,
      {.most_per_gallery = 1, .focus = verdict.smallest_counterexample, .member = verdict.smallest_member});
  return figures.galleries().empty() ? "" : lone_figure(figures.galleries()[0].figures[0]);
}

std::string claim_markup(const ClaimCard& card) {
  const Claim& claim = *card.claim;
  std::string statement = text_element("code", claim.then);
  if (!claim.when.empty())
    statement = fmt::format("If {} then {}", text_element("code", claim.when), statement);
  return element(fmt::format(R"(article id="{}" class="claim {}")", card.id, verdict_class(card.verdict)),
                 element("h4", text_element(R"(span class="verdict")", name_of(card.verdict.finding)) +
                                   html_text(claim.name)) +
                     element("p", statement) +
                     text_element(card.verdict.as_expected ? R"(p class="note")" : R"(p class="warning")",
                                  card.verdict.text) +
                     card.counterexample.joined());
}

std::string gallery_markup(const Gallery& gallery, const Portion& drawn) {
  const std::size_t count = drawn.pieces.size();
  const std::size_t first = count < 2 * unfolded_figures ? count : unfolded_figures;
  std::string markup = text_element("h3", gallery.heading) + legend_list(legend_of(gallery.figures)) +
                       element(R"(div class="gallery")", drawn.joined(0, first));
  if (first < count)
    markup += folded(grouped(count - first) + " more",
                     element(R"(div class="gallery")", drawn.joined(first, count)));
  if (const std::size_t omitted = gallery.omitted + gallery.figures.size() - count; omitted > 0) {
    markup += text_element(
        R"(p class="warning")",
        fmt::format("Left out, since the page is full: {}. Narrow the report with --table or --where.",
                    counted(omitted, "figure")));
  }
  return markup;
}

}  // namespace

std::string_view verdict_class(const Verdict& verdict) {
  if (verdict.finding == Finding::refuted) return "refuted";
  return verdict.finding == Finding::undecided || verdict.finding == Finding::vacuous ? "undecided" : "holds";
}

SweepSection::SweepSection(const SweepResults& sweep, const Games& games, const std::string& condition,
                           std::size_t number)
    : sweep_(sweep),
      id_(fmt::format("sweep-{}", number)),
      figures_(figures_of(sweep, games, page_request(condition))),
      columns_(split_columns(sweep.table())),
      tiles_(statistics_tiles(statistics_of(sweep.table()), figures_)) {
  const Table& table = sweep.table();
  for (const Claim& claim : sweep.claims) {
    ClaimCard card{&claim, judge(claim, table), fmt::format("{}-claim-{}", id_, claims_.size())};
    if (card.verdict.smallest_counterexample) {
      card.counterexample = {1, [&sweep, &games, verdict = card.verdict](std::size_t) {
                               return counterexample_markup(sweep, games, verdict);
                             }};
    }
    claims_.push_back(std::move(card));
  }
  for (const Gallery& gallery : figures_.galleries())
    galleries_.push_back(
        {gallery.figures.size(), [&gallery](std::size_t i) { return figure_element(gallery.figures[i]); }});
  slowest_ = {1, [&sweep](std::size_t) {
                const Table slowest = slowest_jobs(sweep.jobs, 8);
                return slowest.size() == 0
                           ? ""
                           : "<h3>Slowest jobs</h3>" +
                                 data_table(slowest, cost_columns(sweep.jobs), slowest.size());
              }};
  first_rows_ = {1, [this, &table](std::size_t) {
                   return data_table(table, columns_.varying, std::min(table.size(), rows_at_once));
                 }};
  rows_ = {
      table.size(), [this, &table](std::size_t row) {
        return html_text(fmt::format("{}\n", fmt::join(entry_texts(table, row, columns_.varying), "\t")));
      }};
}

std::vector<Portion*> SweepSection::portions() {
  std::vector<Portion*> all{&first_rows_, &rows_, &slowest_};
  for (ClaimCard& card : claims_) all.push_back(&card.counterexample);
  for (Portion& gallery : galleries_) all.push_back(&gallery);
  return all;
}

std::string SweepSection::galleries_markup() const {
  std::string markup;
  for (std::size_t i = 0; i < galleries_.size(); ++i)
    markup += gallery_markup(figures_.galleries()[i], galleries_[i]);
  for (const std::string& text : figures_.notes()) markup += note(text);
  return markup;
}

std::string SweepSection::table_markup() const {
  const Table& table = sweep_.table();
  if (table.size() == 0) return note("No rows.");
  const std::size_t shown = first_rows_.pieces.empty() ? 0 : std::min(table.size(), rows_at_once);
  const bool browsable = shown > 0 && rows_.pieces.size() >= shown;
  const std::size_t held = browsable ? rows_.pieces.size() : shown;
  std::string markup = "<h3>Table</h3>";
  if (const std::string classes = classes_notice(table); !classes.empty())
    markup += note(classes + " A filter keeps each class that has a matching member.");
  if (!columns_.constant.empty())
    markup += note("In every row: " + entries_text(table, 0, columns_.constant));
  if (held < table.size()) {
    markup += text_element(
        R"(p class="warning")",
        fmt::format("The page is full, and holds only the first {} of {}. gamesweep export prints them all.",
                    grouped(held), counted(table.size(), "row")));
  }
  if (shown == 0) return markup;
  std::string rows =
      text_element(R"(p class="note range")", fmt::format("Rows 1 to {} of {}", shown, grouped(held))) +
      first_rows_.joined();
  if (browsable)
    rows +=
        element(fmt::format(R"(template data-rows="{}" data-step="{}")", held, rows_at_once), rows_.joined());
  return markup + element(R"(div class="rows")", rows);
}

std::string SweepSection::markup() const {
  std::string content = element("h2", html_text(sweep_.name) + text_element("small", sweep_.game));
  if (const std::string& condition = figures_.request().condition; !condition.empty())
    content += text_element(R"(p class="warning")", "Only the rows where " + condition);
  content += tiles_;
  if (has_classes(sweep_.table().columns()))
    content += note("These count rows, each of which is a class of games.");
  if (!claims_.empty()) content += "<h3>Claims</h3>";
  for (const ClaimCard& card : claims_) content += claim_markup(card);
  content += galleries_markup() + slowest_.joined() + table_markup();
  return element(fmt::format(R"(section id="{}")", id_), content) + '\n';
}

}  // namespace gamesweep::jobs::html
