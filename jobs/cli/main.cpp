#include <csignal>
#include <cstdlib>
#include <exception>
#include <iostream>

#include "jobs/budget/memory_account.hpp"
#include "jobs/cli/parser.hpp"
#include "jobs/input/error.hpp"
#include "jobs/run/signals.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/names.hpp"
#include "solver/core/vector_level.hpp"

namespace gamesweep::jobs {
namespace {

ExitCode complain(const std::exception& error, ExitCode code) {
  std::cerr << "gamesweep: " << error.what() << '\n';
  return code;
}

void obey_vector_variable() {
  const char* wanted = std::getenv("GAMESWEEP_VECTOR");
  if (wanted == nullptr || *wanted == '\0') return;
  for (const VectorLevel level : {VectorLevel::portable, VectorLevel::avx2, VectorLevel::avx512}) {
    if (same_name(wanted, name(level))) return limit_vector_level(level);
  }
  throw UsageError("GAMESWEEP_VECTOR is " + cited(wanted) + ", but must be portable, avx2 or avx512");
}

ExitCode run_program(int argc, const char* const* argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error like a full disk.
  try {
    obey_vector_variable();
    const auto invocation = parse_command_line(argc, argv);
    const ExitCode code = invocation ? invocation->command->action(invocation->arguments) : ExitCode::done;
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return code;
  } catch (const UsageError& error) {
    return complain(error, ExitCode::bad_usage);
  } catch (const ConfigError& error) {
    return complain(error, ExitCode::bad_usage);
  } catch (const WouldOverwrite& error) {
    return complain(error, ExitCode::bad_usage);
  } catch (const EditedFile& error) {
    return complain(error, ExitCode::bad_usage);
  } catch (const Interrupted&) {  // From `prepare_within`. A job that is stopped has a row to say so.
    return complain(std::runtime_error(stop_text() + " before the first job; nothing was written"),
                    ExitCode::work_left);
  } catch (const std::bad_alloc&) {
    return complain(std::runtime_error("out of memory"), ExitCode::failed);
  } catch (const std::exception& error) {
    return complain(error, ExitCode::failed);
  }
}

}  // namespace
}  // namespace gamesweep::jobs

int main(int argc, char** argv) { return static_cast<int>(gamesweep::jobs::run_program(argc, argv)); }
