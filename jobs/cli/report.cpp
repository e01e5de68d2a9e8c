#include <fcntl.h>
#include <fmt/format.h>

#include <cctype>
#include <filesystem>
#include <iostream>

#include "jobs/cli/view_flags.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/report/digest.hpp"
#include "jobs/report/page/page.hpp"
#include "jobs/report/svg/drawings.hpp"
#include "jobs/run/resources.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

void save_text(const std::filesystem::path& path, std::string_view text) {
  make_folder(folder_of(path));
  Replacement replacement(path);
  File(replacement.draft(), O_WRONLY | O_CREAT | O_TRUNC).write(text);
  replacement.commit();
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

// The numbers keep equal titles apart.
void save_figures(const Results& results, const std::filesystem::path& folder) {
  std::size_t count = 0;
  for (const SweepResults& sweep : results.sweeps) {
    const Figures figures = figures_of(sweep, all_games(), {});
    for (const Gallery& gallery : figures.galleries()) {
      for (const Figure& figure : gallery.figures) {
        save_text(folder / fmt::format("{:03}-{}.svg", ++count, file_stem(sweep.name + ' ' + figure.title)),
                  svg::figure_file(figure));
      }
    }
  }
  std::cerr << "Wrote " << counted(count, "figure") << " into " << folder.string() << '\n';
}

std::string sheet_of_maps(const Results& results) {
  std::vector<Figure> maps;
  for (const SweepResults& sweep : results.sweeps) {
    const Figures figures = figures_of(sweep, all_games(), {});
    for (const Gallery& gallery : figures.galleries()) {
      for (const Figure& figure : gallery.figures) {
        const auto* board = std::get_if<BoardFigure>(&figure.content);
        if (board != nullptr && board->line.empty()) maps.push_back(figure);
      }
    }
  }
  if (maps.empty())
    throw UsageError("there are no maps of starts for a sheet; --figures saves other figures");
  return svg::sheet_file(maps);
}

ExitCode write_report(const Arguments& arguments) {
  const std::filesystem::path input = arguments.get("FILE");
  const std::filesystem::path output =
      arguments.find("--output").value_or(std::filesystem::path(input).replace_extension(".html").string());
  // So that a slip of the hand cannot replace results with a page.
  if (output.extension() != ".html" && output.extension() != ".htm" && output.extension() != ".svg") {
    throw UsageError("--output must end with .html, or with .svg for a sheet of maps");
  }
  if (std::error_code absent; std::filesystem::equivalent(input, output, absent))
    throw UsageError("--output names the results file");
  const Results results = read_selection(arguments);
  // One thread finds the same lines of play each time.
  with_threads(1, [&] {
    save_text(output,
              output.extension() == ".svg" ? sheet_of_maps(results) : report_page(results, all_games()));
    std::cerr << "Wrote " << output.string() << '\n';
    if (const auto folder = arguments.find("--figures")) save_figures(results, *folder);
  });
  return ExitCode::done;
}

const Registration report_command({
    .name = "report",
    .summary = "Write one self-contained web page about a results file",
    .details = "The page works offline, in light and dark, and stays under 10 MB. Each of its figures can be "
               "saved as SVG. "
               "With --where, claims are left out.",
    .options = {results_file_option(),
                {.name = "--output",
                 .value_name = "PAGE",
                 .help = "Where to write; by default FILE with .html. A name with .svg gets a sheet of maps",
                 .completion = Completion::file},
                {.name = "--figures",
                 .value_name = "FOLDER",
                 .help = "Also save each figure there as SVG",
                 .completion = Completion::file},
                table_option(),
                where_option()},
    .action = write_report,
});

}  // namespace
}  // namespace gamesweep::jobs
