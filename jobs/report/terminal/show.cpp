#include "jobs/report/terminal/show.hpp"

#include <fmt/format.h>

#include <ostream>

#include "jobs/report/digest.hpp"
#include "jobs/report/table_writer.hpp"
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

void show_statistics(std::ostream& out, const SweepResults& sweep) {
  const Statistics statistics = statistics_of(sweep.table());
  const std::string heading =
      terminal_text(fmt::format("{} ({}): {}", sweep.name, sweep.game, counted(statistics.rows, "row")));
  out << heading << '\n' << std::string(text_width(heading), '=') << '\n';
  if (statistics.rows == 0) return;
  if (!statistics.outcomes.empty()) out << "Outcomes: " << counts_text(statistics.outcomes) << '\n';
  out << "Status:   " << counts_text(statistics.statuses);
  if (sweep.skipped > 0) out << "; " << counted(sweep.skipped, "impossible combination") << " skipped";
  const std::string totals = counts_text(statistics.totals);
  out << "\nCost:     " << duration_text(statistics.seconds) << (totals.empty() ? "" : ", ") << totals
      << '\n';
}

void show_galleries(std::ostream& out, const SweepResults& sweep, const Games& games,
                    const ShowOptions& options) {
  const Figures figures =
      figures_of(sweep, games, {.most_per_gallery = options.most_figures, .graphical = false});
  for (const Gallery& gallery : figures.galleries()) {
    if (gallery.figures.empty()) continue;
    const std::string legend = legend_text(legend_of(gallery.figures), options.style);
    out << '\n' << gallery.heading << (legend.empty() ? "" : ": ") << legend << "\n\n";
    print_figures(out, gallery.figures, options.style);
    if (gallery.omitted > 0) out << "... and " << grouped(gallery.omitted) << " more; --maps N shows more.\n";
  }
  for (const std::string& note : figures.notes()) out << '\n' << terminal_text(note) << '\n';
}

void show_claims(std::ostream& out, const SweepResults& sweep) {
  if (!sweep.claims.empty()) out << "\nClaims\n";
  for (const Claim& claim : sweep.claims) {
    out << "  " << terminal_text(claim.name + ": " + judge(claim, sweep.table()).text) << '\n';
  }
}

void show_rows(std::ostream& out, const SweepResults& sweep, std::size_t most_rows) {
  const Table& table = sweep.table();
  if (most_rows == 0 || table.size() == 0) return;
  const ColumnSplit columns = split_columns(table);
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

}  // namespace

void show_sweep(std::ostream& out, const SweepResults& sweep, const Games& games,
                const ShowOptions& options) {
  show_statistics(out, sweep);
  show_galleries(out, sweep, games, options);
  show_rows(out, sweep, options.most_rows);
  show_claims(out, sweep);
}

}  // namespace gamesweep::jobs
