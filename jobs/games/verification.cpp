#include "jobs/games/verification.hpp"

#include <fcntl.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "jobs/games/registry.hpp"
#include "jobs/run/resources.hpp"
#include "jobs/store/certificate_files.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/job_index.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"
#include "solver/core/in_parallel.hpp"

namespace gamesweep::jobs {
namespace {

bool is_hdf5(const std::filesystem::path& path) {
  std::error_code unreadable;
  if (!is_regular_file(path, unreadable)) return false;
  const File file(path, O_RDONLY);
  return file.size() >= 4 && file.text(0, 4) == "\x89HDF";
}

bool same_entries(const Table& one, const Table& another) {
  if (one.size() != another.size() || one.columns().size() != another.columns().size()) return false;
  for (std::size_t row = 0; row < one.size(); ++row) {
    if (one.row(row) != another.row(row)) return false;
  }
  return true;
}

// Empty if the row is proved.
std::string fault_of(const SweepResults& sweep, const Game& game, std::size_t row,
                     const CertificateFiles& files, const CheckLimits& limits) try {
  if (status_of(sweep.jobs, row) != Status::solved) return "it is not solved";
  const std::string_view name = certificate_of(sweep.jobs, row);
  if (name.empty()) return "it names no certificate";
  const std::optional<std::filesystem::path> file = files.find(name);
  if (!file) return std::string(name) + " is missing";
  game.check_row(sweep.jobs, row, *file, limits);
  return "";
} catch (const std::runtime_error& error) {
  return error.what();
}

// By row. Rows are checked side by side, each with its part of the memory; one that fails so is tried alone.
std::map<std::size_t, std::string> faults_of_rows(const SweepResults& sweep, const Game& game,
                                                  const CertificateFiles& files, const CheckLimits& limits) {
  constexpr std::uintmax_t large_file = std::uintmax_t{4} << 20U;
  std::vector<std::uint8_t> proved(sweep.jobs.size());
  with_threads(limits.threads, [&] {
    in_parallel(0, proved.size(), 1, [&](std::size_t first, std::size_t end) {
      for (std::size_t row = first; row < end; ++row) {
        const std::optional<std::filesystem::path> file = files.find(certificate_of(sweep.jobs, row));
        if (!file || file_size(*file) > large_file) continue;
        proved[row] =
            fault_of(sweep, game, row, files, {limits.memory / limits.threads, 1, limits.budget}).empty() ? 1
                                                                                                          : 0;
      }
    });
  });
  std::map<std::size_t, std::string> faults;
  for (std::size_t row = 0; row < proved.size(); ++row) {
    if (proved[row] != 0) continue;
    if (std::string fault = fault_of(sweep, game, row, files, limits); !fault.empty())
      faults[row] = std::move(fault);
  }
  return faults;
}

std::vector<std::string> faults_of_sweep(const SweepResults& sweep, const CertificateFiles& files,
                                         const CheckLimits& limits) {
  constexpr std::size_t most_named = 10;
  const Game* game = find_game(sweep.game, all_games());
  if (game == nullptr || game->check_row == nullptr)
    return {"the game " + sweep.game + " has no certificates"};
  if (!sweep.jobs.find("certificate")) return {"it was solved without `certificates: true`"};
  std::vector<std::string> lines;
  const std::map<std::size_t, std::string> faults = faults_of_rows(sweep, *game, files, limits);
  for (const auto& [row, fault] : faults) {
    if (lines.size() == most_named) break;
    lines.push_back(describe_job(sweep.jobs.columns(), sweep.jobs.row(row)) + ": " + fault);
  }
  if (faults.size() > most_named)
    lines.push_back(counted(faults.size() - most_named, "more row") + " not proved");
  if (sweep.summary && faults.empty()) {
    const std::optional<Table> derived = game->derive(sweep.jobs).summary;
    if (!derived || !same_entries(*derived, *sweep.summary))
      lines.emplace_back("its table does not follow from its jobs");
  }
  return lines;
}

}  // namespace

Facts verify_file(const std::filesystem::path& file, const CheckLimits& limits,
                  const std::optional<std::string>& table) {
  if (!table && !is_hdf5(file)) return check_certificate(file, limits);
  const Results results = read_results(file);
  if (table && results.find(*table) == nullptr)
    throw std::runtime_error(file.string() + " has no table `" + *table + '`');
  const CertificateFiles files(file, {});
  Facts facts;
  std::string faults;
  for (const SweepResults& sweep : results.sweeps) {
    if (table && sweep.name != *table) continue;
    for (const std::string& line : faults_of_sweep(sweep, files, limits))
      faults += "\n  " + terminal_text(sweep.name + ": " + line);
    facts.emplace_back(terminal_text(sweep.name), counted(sweep.table().size(), "row") + " verified");
  }
  if (!faults.empty()) throw std::runtime_error(file.string() + " is not proved:" + faults);
  return facts;
}

}  // namespace gamesweep::jobs
