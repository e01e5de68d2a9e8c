#include <algorithm>
#include <iostream>

#include "jobs/cli/match_flags.hpp"
#include "jobs/cli/resource_flags.hpp"
#include "jobs/report/explanation/writers.hpp"
#include "jobs/report/picture/drawings.hpp"
#include "jobs/report/picture/pictures.hpp"
#include "jobs/run/clock.hpp"
#include "jobs/store/file_kind.hpp"
#include "jobs/text/log.hpp"

namespace gamesweep::jobs {
namespace {

const FileKind& figure_kind(const std::filesystem::path& file) {
  if (file.extension() != ".svg" && file.extension() != ".tex")
    throw UsageError("--figure must end with .svg, or with .tex for TikZ");
  return file.extension() == ".svg" ? svg_kind : tikz_kind;
}

void save_boards(const Explanation& explanation, const std::string& rules,
                 const std::filesystem::path& file) {
  std::vector<Figure> figures = explanation_figures(explanation);
  if (figures.empty()) throw UsageError("--figure: this position has no board to draw");
  for (Figure& figure : figures) figure.rules = rules;
  save_file(file, figure_kind(file),
            file.extension() == ".svg"
                ? picture::svg_file(picture::sheet(figures, picture::Medium::screen), rules)
                : picture::tikz_file(picture::sheet(figures, picture::Medium::paper)));
}

std::size_t depth_from(const Arguments& arguments) {
  if (arguments.find("--depth") == "all") return SIZE_MAX;
  // A graph without moves would be no use.
  return count_from(arguments, "--depth", 0, 1'000'000).value_or(arguments.get("--format") == "dot" ? 2 : 0);
}

ExitCode explain_position(const Arguments& arguments) try {
  const std::size_t depth = depth_from(arguments);
  const auto figure = arguments.find("--figure");
  if (figure) check_replaceable(*figure, figure_kind(*figure));
  Budget budget(nullptr, deadline_after(Budget::Clock::now(), seconds_from(arguments, "--time-limit")));
  Explanation explanation;
  with_match(arguments, budget, [&](Match& match) {
    try {
      explanation = explain(match, depth, budget);
    } catch (const std::length_error& error) {
      throw UsageError(std::string(error.what()) + "; lower --depth");
    }
  });

  const std::string& format = arguments.get("--format");
  if (format == "text") write_explanation_text(std::cout, explanation, detect_terminal());
  if (format == "dot") write_explanation_dot(std::cout, explanation);
  if (format == "json") write_explanation_json(std::cout, explanation);
  std::string rules = arguments.get("GAME");
  for (const std::string& word : arguments.all("KEY=VALUE")) rules += ' ' + word;
  if (figure) save_boards(explanation, rules, *figure);

  const bool whole = explanation.outcome != Outcome::unknown &&
                     std::ranges::count(explanation.hints.moves, Outcome::unknown, &RatedMove::value) == 0 &&
                     (depth == 0 || explanation.ending || !explanation.strategies.empty());
  if (!whole) {
    log_warning(std::string(budget.exhausted() ? "the time ran out" : "some values are not known") +
                ", so the explanation is not whole");
  }
  return whole ? ExitCode::done : ExitCode::work_left;
} catch (const Interrupted&) {
  log_warning("the time ran out, so there is no explanation");
  return ExitCode::work_left;
}

const Registration explain_command({
    .name = "explain",
    .summary = "Draw a position, and say why it has its value",
    .details =
        "The keys name one position, as in: gamesweep explain zigzag rows=8 cols=8 start=3,3. It gives "
        "each move's value, any pairing that settles a move, and the values of a sum's parts.",
    .options = {game_option(),
                keys_option(),
                {.name = "--depth",
                 .value_name = "N",
                 .help = "Unfold the strategy for N moves, or all; equal and mirrored positions are merged"},
                {.name = "--format",
                 .value_name = "FORMAT",
                 .help = "dot is the strategy alone, for Graphviz",
                 .choices = {"text", "dot", "json"},
                 .fallback = "text"},
                {.name = "--figure",
                 .value_name = "FILE",
                 .help = "Also save the boards, as .svg or as .tex for TikZ",
                 .completion = Completion::file},
                threads_option(),
                memory_option(),
                time_limit_option()},
    .action = explain_position,
});

}  // namespace
}  // namespace gamesweep::jobs
