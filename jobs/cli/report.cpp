#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iostream>

#include "jobs/cli/view_flags.hpp"
#include "jobs/games/certificate_page.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/report/digest.hpp"
#include "jobs/report/page/page.hpp"
#include "jobs/report/picture/pictures.hpp"
#include "jobs/run/resources.hpp"
#include "jobs/store/file_kind.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

void save_text(const std::filesystem::path& path, std::string_view text) {
  const std::filesystem::path language = path.extension();
  save_file(path, language == ".tex" ? tikz_kind : language == ".svg" ? svg_kind : page_kind, text);
}

// Only letters, digits and hyphens.
std::string file_stem(std::string_view title) {
  std::string stem;
  for (const char letter : title.substr(0, 80)) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
      stem += letter;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  return stem.substr(0, stem.find_last_not_of('-') + 1);
}

// Returns the file's ending and its text. What is too large for TikZ is still saved.
std::pair<std::string_view, std::string> figure_file(const Figure& figure, const std::string& name,
                                                     bool tikz) {
  try {
    if (tikz) return {".tex", picture::tikz_file(picture::standalone(figure, picture::Medium::paper))};
  } catch (const std::length_error& error) {
    log_warning(fmt::format("{} is saved as SVG, since {}", name, error.what()));
  }
  return {".svg", picture::svg_file(picture::standalone(figure), figure.title)};
}

// The numbers keep equal titles apart.
void save_figures(const Results& results, const FigureRequest& request, const std::filesystem::path& folder,
                  bool tikz) {
  std::size_t count = 0;
  for (const SweepResults& sweep : results.sweeps) {
    const Figures figures = figures_of(sweep, all_games(), request);
    for (const std::string& note : figures.notes()) log_warning(terminal_text(sweep.name + ": " + note));
    for (const Gallery& gallery : figures.galleries()) {
      for (const Figure& figure : gallery.figures) {
        const std::string name = fmt::format("{:03}-{}", ++count, file_stem(sweep.name + ' ' + figure.title));
        const auto [ending, text] = figure_file(figure, name, tikz);
        save_text(folder / (name + std::string(ending)), text);
      }
    }
  }
  std::cerr << "Wrote " << counted(count, "figure") << " into " << folder.string() << '\n';
}

bool is_map(const Figure& figure) {
  const auto* board = std::get_if<BoardFigure>(&figure.content);
  return board != nullptr && board->line.empty();
}

// The maps of starts. If there are none, the first gallery of each sweep.
std::string sheet_file(const Results& results, const FigureRequest& request, bool tikz) {
  std::vector<Figures> drawn;
  bool any_map = false;
  for (const SweepResults& sweep : results.sweeps) {
    for (const Gallery& gallery : drawn.emplace_back(figures_of(sweep, all_games(), request)).galleries())
      any_map = any_map || std::ranges::any_of(gallery.figures, is_map);
  }
  std::vector<Figure> chosen;
  std::vector<std::string> notes;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    for (const std::string& note : drawn[i].notes()) notes.push_back(results.sweeps[i].name + ": " + note);
    for (const Gallery& gallery : drawn[i].galleries()) {
      if (any_map && std::ranges::none_of(gallery.figures, is_map)) continue;
      chosen.insert(chosen.end(), gallery.figures.begin(), gallery.figures.end());
      if (!any_map) break;
    }
  }
  if (chosen.empty()) throw UsageError("these rows have no figure");
  if (!tikz)
    return picture::svg_file(picture::sheet(chosen, picture::Medium::screen, notes),
                             results.provenance.config_name);
  try {
    return picture::tikz_file(picture::sheet(chosen, picture::Medium::paper, notes));
  } catch (const std::length_error& error) {
    throw UsageError(fmt::format(
        "the sheet is too large: {}. Narrow it with --table or --where, or save it as SVG", error.what()));
  }
}

ExitCode write_certificate_page(const Arguments& arguments, const std::filesystem::path& output, bool sheet) {
  for (const char* flag : {"--table", "--where", "--figures"}) {
    if (arguments.has(flag))
      throw UsageError(std::string(flag) + " is for a results file, not a certificate");
  }
  if (sheet) throw UsageError("a certificate gives only a page: --output must end with .html");
  save_text(output, certificate_page(arguments.get("FILE"), default_memory()));
  std::cerr << "Wrote " << output.string() << '\n';
  return ExitCode::done;
}

ExitCode write_report(const Arguments& arguments) {
  const std::filesystem::path input = arguments.get("FILE");
  const std::filesystem::path output =
      arguments.find("--output").value_or(std::filesystem::path(input).replace_extension(".html").string());
  // So that a slip of the hand cannot replace results with a page.
  const std::string kind = output.extension().string();
  const bool sheet = kind == ".svg" || kind == ".tex";
  if (!sheet && kind != ".html" && kind != ".htm")
    throw UsageError("--output must end with .html, or with .svg or .tex for a sheet of figures");
  if (std::error_code absent; std::filesystem::equivalent(input, output, absent))
    throw UsageError("--output names the results file");
  if (is_of_kind(input, certificate_kind)) return write_certificate_page(arguments, output, sheet);
  const Selection selection = read_selection(arguments);
  const Results& results = selection.results;
  const FigureRequest request{.condition = selection.condition};
  // One thread finds the same lines of play each time.
  with_threads(1, [&] {
    save_text(output,
              sheet ? sheet_file(results, request, kind == ".tex") : report_page(selection, all_games()));
    std::cerr << "Wrote " << output.string() << '\n';
    if (const auto folder = arguments.find("--figures"))
      save_figures(results, request, *folder, kind == ".tex");
  });
  return ExitCode::done;
}

const Registration report_command({
    .name = "report",
    .summary = "Write one self-contained web page about a results file or a certificate",
    .details = "The page works offline, in light and dark, and stays under 10 MB. Each of its figures can be "
               "saved as SVG. "
               "On a certificate's page the reader plays, and the proof answers; that of a strip has maps of "
               "every length. "
               "With --where, claims are left out.",
    .options = {results_file_option(),
                {.name = "--output",
                 .value_name = "PAGE",
                 .help = "Where to write; by default FILE with .html. A name with .svg, or .tex for TikZ, "
                         "gets a sheet of figures",
                 .completion = Completion::file},
                {.name = "--figures",
                 .value_name = "FOLDER",
                 .help = "Also save each figure there, as SVG, or as TikZ if --output ends with .tex",
                 .completion = Completion::file},
                table_option(),
                where_option()},
    .action = write_report,
});

}  // namespace
}  // namespace gamesweep::jobs
