#include "jobs/report/terminal/show.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "jobs/report/digest.hpp"
#include "jobs/report/table_writer.hpp"
#include "jobs/table/game_values.hpp"
#include "jobs/table/outcomes.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

std::string counts_text(const Statistics::Counts& counts) {
  std::string text;
  for (const auto& [label, count] : counts) {
    if (count > 0)
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", grouped(count), terminal_text(label));
  }
  return text;
}

void show_outcomes(std::ostream& out, const Statistics& statistics, const Figures& figures) {
  for (const OutcomeCounts& line : outcome_counts(statistics, figures)) {
    Statistics::Counts counts;
    for (const OutcomeCount& count : line.counts) counts.emplace_back(count.label, count.rows);
    out << fmt::format("{:9} {}\n", line.heading + ':', counts_text(counts));
  }
}

std::string cost_text(const Statistics& statistics) {
  const std::string totals = counts_text(statistics.totals);
  return duration_text(statistics.seconds) + (totals.empty() ? "" : ", ") + totals;
}

void show_classes_notice(std::ostream& out, const Table& table, const TerminalStyle& style) {
  for (const std::string& line : wrapped_lines(classes_notice(table), style.width)) out << line << '\n';
}

void show_statistics(std::ostream& out, const SweepResults& sweep, const Figures& figures) {
  const Statistics statistics = statistics_of(sweep.table());
  const std::string& condition = figures.request().condition;
  const std::string heading =
      terminal_text(fmt::format("{} ({}): {}{}", sweep.name, sweep.game, counted(statistics.rows, "row"),
                                condition.empty() ? "" : " where " + condition));
  out << heading << '\n' << std::string(text_width(heading), '=') << '\n';
  if (statistics.rows == 0) return;
  show_outcomes(out, statistics, figures);
  out << "Status:   " << counts_text(statistics.statuses);
  if (sweep.skipped > 0) out << "; " << counted(sweep.skipped, "impossible combination") << " skipped";
  out << "\nCost:     " << cost_text(statistics) << '\n';
}

// `more` tells how to see the figures that are left out.
void show_galleries(std::ostream& out, const Figures& figures, const ShowOptions& options,
                    std::string_view more) {
  for (const Gallery& gallery : figures.galleries()) {
    if (gallery.figures.empty()) continue;
    const std::string legend = legend_text(legend_of(gallery.figures), options.style);
    out << '\n' << gallery.heading << (legend.empty() ? "" : ": ") << legend << "\n\n";
    print_figures(out, gallery.figures, options.style);
    if (gallery.omitted > 0) out << "... and " << grouped(gallery.omitted) << " more; " << more << ".\n";
  }
  for (const std::string& note : figures.notes()) out << '\n' << terminal_text(note) << '\n';
}

void show_claims(std::ostream& out, const SweepResults& sweep) {
  if (!sweep.claims.empty()) out << "\nClaims\n";
  for (const Claim& claim : sweep.claims) {
    out << "  " << terminal_text(claim.name + ": " + judge(claim, sweep.table()).text) << '\n';
  }
}

void show_rows(std::ostream& out, const SweepResults& sweep, const ShowOptions& options) {
  const std::size_t most_rows = options.most_rows;
  const Table& table = sweep.table();
  if (most_rows == 0 || table.size() == 0) return;
  const ColumnSplit columns = options.columns.empty() ? split_columns(table) : ColumnSplit{options.columns};
  out << '\n';
  if (!columns.constant.empty())
    out << "In every row: " << terminal_text(entries_text(table, 0, columns.constant)) << '\n';
  write_table(out, excerpt(table, most_rows), TableFormat::text, columns.varying);
  if (table.size() <= most_rows) return;
  out << "... and " << counted(table.size() - most_rows, "more row") << "; --rows N shows more.\n";
  if (const Table slowest = slowest_jobs(sweep.jobs, 3); slowest.size() > 0) {
    out << "\nSlowest jobs\n";
    write_table(out, slowest, TableFormat::text, cost_columns(sweep.jobs));
  }
}

bool is_result(const Column& column) {
  return column.role == ColumnRole::answer || column.role == ColumnRole::witness;
}

// The outcome and the other results first. What the run cost is stated once, for all rows.
std::vector<std::size_t> answers_first(const Table& table, std::vector<std::size_t> columns) {
  const auto rank = [&](std::size_t index) {
    const Column& column = table.columns()[index];
    if (column.role == ColumnRole::key) return 0;
    return is_main_outcome(table, index) ? 1 : is_result(column) ? 2 : column.name == "status" ? 3 : 4;
  };
  std::erase_if(columns, [&](std::size_t column) { return rank(column) == 4; });
  std::ranges::stable_sort(columns, {}, rank);
  return columns;
}

void show_verdict_of_row(std::ostream& out, const Statistics& statistics, const Figures& figures) {
  const std::vector<OutcomeCounts> lines = outcome_counts(statistics, figures);
  for (const OutcomeCounts& line : lines) {
    for (const OutcomeCount& count : line.counts)
      out << (lines.size() == 1 ? "Answer" : line.heading) << ": " << style_of(count.mark).meaning << '\n';
  }
}

void show_entries_of_row(std::ostream& out, const Table& table, const ColumnSplit& columns) {
  constexpr std::size_t longest_value = 1000;
  for (const std::size_t column : answers_first(table, columns.varying)) {
    std::string entry = entry_text(table.columns()[column], table.at(0, column));
    if (holds_game_values(table.columns(), column) && entry.size() > longest_value)
      entry = fmt::format("{} ({}; --format csv prints all)", shortened(entry, longest_value),
                          counted(entry.size(), "character"));
    out << terminal_text(table.columns()[column].name + ": " + entry) << '\n';
  }
}

// A lone value is no picture of anything.
bool has_a_picture(const Figures& figures) {
  return std::ranges::any_of(figures.galleries(), [](const Gallery& gallery) {
    return std::ranges::any_of(gallery.figures, [](const Figure& figure) {
      if (const auto* map = std::get_if<HeatMap>(&figure.content)) return map->values.size() > 1;
      const auto* overview = std::get_if<Overview>(&figure.content);
      return overview == nullptr || overview->tallies.size() > 1;
    });
  });
}

}  // namespace

void show_sweep(std::ostream& out, const SweepResults& sweep, const Games& games,
                const ShowOptions& options) {
  const Figures figures = figures_of(
      sweep, games,
      {.most_per_gallery = options.most_figures, .graphical = false, .condition = options.condition});
  show_statistics(out, sweep, figures);
  show_classes_notice(out, sweep.table(), options.style);
  show_galleries(out, figures, options, "--maps N shows more");
  show_rows(out, sweep, options);
  show_claims(out, sweep);
}

void show_answer(std::ostream& out, const SweepResults& sweep, const Games& games,
                 const ShowOptions& options) {
  const Table& table = sweep.table();
  if (table.size() == 0) return;
  const Statistics statistics = statistics_of(table);
  const ColumnSplit columns = split_columns(table);
  const Figures figures = figures_of(sweep, games,
                                     {.most_per_gallery = options.most_figures,
                                      .graphical = false,
                                      .numbered_side = 100,
                                      .condition = options.condition});
  const bool pictured = has_a_picture(figures);
  const bool has_outcome = !outcome_counts(statistics, figures).empty();
  if (table.size() > 1) {
    show_outcomes(out, statistics, figures);
  } else if (has_outcome) {
    show_verdict_of_row(out, statistics, figures);
  } else {
    show_entries_of_row(out, table, columns);
  }
  if (pictured) show_galleries(out, figures, options, "`gamesweep show` draws them all from a results file");
  out << '\n';
  show_classes_notice(out, table, options.style);
  if (table.size() > 1) {
    // A long table would push the picture off the screen. But it is cut only if it is cheap to ask again.
    const bool cut = pictured && table.size() > options.most_rows && statistics.seconds < 10;
    write_table(out, excerpt(table, cut ? options.most_rows / 2 : table.size()), TableFormat::text,
                answers_first(table, columns.varying));
    if (cut)
      out << "... and " << counted(table.size() - options.most_rows / 2, "more row")
          << "; --format text prints all.\n";
  } else if (has_outcome) {
    show_entries_of_row(out, table, columns);
  }
  std::vector<std::size_t> keys = columns.constant;
  std::erase_if(keys, [&](std::size_t column) { return table.columns()[column].role != ColumnRole::key; });
  if (!keys.empty())
    out << (table.size() > 1 ? "In every row: " : "For: ") << terminal_text(entries_text(table, 0, keys))
        << '\n';
  out << "Cost: " << cost_text(statistics) << '\n';
}

}  // namespace gamesweep::jobs
