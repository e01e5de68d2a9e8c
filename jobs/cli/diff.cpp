#include "jobs/store/diff.hpp"

#include <iostream>

#include "jobs/cli/command.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode diff_files(const Arguments& arguments) {
  const Results first = read_results(arguments.get("FIRST"));
  const Results second = read_results(arguments.get("SECOND"));
  const bool only_common = arguments.has("--common");
  std::size_t differences = 0;
  const std::size_t compared = compare_results(
      first, second,
      [&](const Difference& difference) {
        if (only_common && difference.kind != Difference::Kind::answer) return;
        std::cout << difference.text << '\n';
        ++differences;
      },
      all_games());
  std::cerr << counted(differences, "difference") << "; " << counted(compared, "job")
            << " solved in both files\n";
  return differences == 0 ? ExitCode::done : ExitCode::failed;
}

const Registration diff_command({
    .name = "diff",
    .summary = "List the positions whose answers differ between two results files",
    .details = "Timings, node counts and witnesses such as the best move do not count. A position that one "
               "file lacks or has not "
               "solved does, unless --common is given. The exit code is 1 if there is a difference.",
    .options = {{.name = "FIRST", .help = "A results file", .completion = Completion::file},
                {.name = "SECOND", .help = "Another", .completion = Completion::file},
                {.name = "--common", .help = "Compare only positions that both files have solved"}},
    .action = diff_files,
});

}  // namespace
}  // namespace gamesweep::jobs
