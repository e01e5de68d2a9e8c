#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "jobs/table/table.hpp"
#include "solver/core/budget.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/core/progress.hpp"

// What a game tells the rest of the program. The runner, the store and the views name no game.
namespace gamesweep::jobs {

class Parameters;  // jobs/game/parameters.hpp
class Figures;     // jobs/game/figures.hpp
class Match;       // jobs/game/match.hpp
class Helpers;     // jobs/game/helpers.hpp
struct Errand;

// A config key, declared once for configs, the command line and `gamesweep games`.
struct Key {
  std::string name;
  std::string fallback;  // The default, as it would be typed; empty if there is none.
  std::string help;
};

// What the jobs of one batch share: a transposition table, a sequence of values, a labelled graph.
class Workspace {
 public:
  virtual ~Workspace() = default;

  // Whether `save` writes anything, so that an unfinished job can go on in a later run.
  [[nodiscard]] virtual bool resumable() const { return false; }
  // Also after a job has run out of memory, so whatever allocation fails, what it writes must be true.
  virtual void save(ProgressWriter& /*writer*/) const {}
  // Whether it never forgets. Then `restore` is called once, before any job, and takes all or throws.
  [[nodiscard]] virtual bool keeps_all() const { return false; }
  // Else it may be called for several saves, oldest first, if a later one is smaller because memory was
  // short, and adds each to what it holds.
  virtual void restore(ProgressReader& /*reader*/) {}
};

struct JobEstimate {
  // Jobs of one game with the same batch share a workspace, even across sweeps, and run one after another,
  // cheapest first. The text must name all that the workspace depends on. Empty: the job shares nothing.
  std::string batch;
  double seconds = 0;           // Rough, and the same on every machine, since shards are cut by it.
  std::size_t array_bytes = 0;  // Of the answer's arrays, if they are large. The merge's memory is set by it.
  // The jobs of one sweep and *family* differ in size but not in kind, so their estimates err alike.
  std::uint16_t family = 0;
  bool uses_threads = false;
  double writing_factor = 1;  // Its time over that of a rehearsal.
};

struct JobContext {
  Workspace* workspace = nullptr;  // From `Sweep::open_workspace` of some job of the same batch.
  Budget& budget;
  MemoryPool& memory;
  std::filesystem::path output_folder;  // For files that a job writes beside the results. May not exist yet.
  std::filesystem::path certificate;    // `solve --certificate`, or empty.
  // For files by which the job goes on in a later run; empty if there is none. May not exist yet.
  std::filesystem::path progress_folder;
  Helpers* helpers = nullptr;  // In a run over MPI, if the job may have several ranks.
  bool is_rehearsal = false;   // The job is only being timed, and must write no file.
};

struct Answer {
  Row values;                 // One for each column that is not a key, in order.
  bool finished = true;       // False if the budget ended first; `values` then holds only what is proved.
  std::vector<Array> arrays;  // Too large for a row. Kept with it; names must differ between jobs.
};

// A validated sweep: a list of distinct jobs in a fixed order, one for each row. Safe to share among threads.
class Sweep {
 public:
  virtual ~Sweep() = default;

  // Keys first. The runner adds `status` and `seconds`.
  [[nodiscard]] virtual std::vector<Column> columns() const = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;
  // Impossible combinations that were left out.
  [[nodiscard]] virtual std::size_t skipped() const { return 0; }

  // The key entries. They are canonical and complete: two jobs with equal keys have equal answers.
  [[nodiscard]] virtual Row key(std::size_t job) const = 0;
  [[nodiscard]] virtual JobEstimate estimate(std::size_t job) const = 0;
  // These jobs on smaller boards, with families and estimates as here, for a dry run to time. Null if none.
  [[nodiscard]] virtual std::unique_ptr<Sweep> miniatures(std::span<const std::size_t> /*jobs*/) const {
    return nullptr;
  }
  [[nodiscard]] virtual std::unique_ptr<Workspace> open_workspace(std::size_t /*job*/,
                                                                  MemoryPool& /*memory*/) const {
    return nullptr;
  }
  // May use oneTBB. An exception fails this job alone.
  [[nodiscard]] virtual Answer solve(std::size_t job, JobContext& context) const = 0;

  // How many ranks may work on the job at once. With more than one, its workspace is resumable and forgets.
  [[nodiscard]] virtual std::size_t most_ranks(std::size_t /*job*/) const { return 1; }
  // What the others do while one solves it. False if the budget ends first.
  virtual bool help(std::size_t /*job*/, JobContext& /*context*/, const Errand& /*errand*/) const {
    return false;
  }
};

// What follows from a table of jobs alone. It is made anew at each publication and after a merge.
struct Derived {
  // For a game whose jobs are pieces of a row: the table that users see, `status` and `seconds` included.
  std::optional<Table> summary;
  std::vector<Array> arrays;
};

// What a certificate proves, as names and values in the order in which they are printed.
using Facts = std::vector<std::pair<std::string, std::string>>;

// What checking a certificate may use.
struct CheckLimits {
  std::size_t memory = 0;
  std::size_t threads = 1;
  const Budget* budget = nullptr;
  std::filesystem::path progress_folder;  // Where a stopped check keeps its place; empty if nowhere.
};

// A key column that chooses what is computed or written, and leaves the position as it is. Rows that differ
// only in such columns must agree in the answers that both have.
struct OptionColumn {
  std::string name;
  std::vector<std::string> dependent_answers;  // Those that do change with it.
};

struct Game {
  std::string name;
  std::string summary;    // One line.
  std::string rules;      // A paragraph.
  int rules_version = 1;  // Raised when stored answers no longer hold.
  std::vector<Key> keys;
  std::vector<Column> columns;  // Every column that some sweep of the game has.

  // Throws ConfigError.
  std::function<std::unique_ptr<Sweep>(const Parameters& parameters)> plan;
  // The rest may be null.
  Derived (*derive)(const Table& jobs) = nullptr;
  void (*draw)(const Table& table, const std::vector<Array>& arrays, Figures& figures) = nullptr;
  std::function<std::unique_ptr<Match>(const Parameters& parameters, MemoryPool& memory, Budget& budget)>
      start_match;
  // Set if its jobs obey `JobContext::certificate`. Empty if the file is no certificate of this game; throws
  // if it is one that does not hold.
  std::optional<Facts> (*check_certificate)(const std::filesystem::path& file,
                                            const CheckLimits& limits) = nullptr;
  std::vector<OptionColumn> option_columns;
  // Set if a row of its jobs may name a file in a column `certificate`. Throws std::runtime_error unless the
  // file holds, and proves that row.
  void (*check_row)(const Table& jobs, std::size_t row, const std::filesystem::path& file,
                    const CheckLimits& limits) = nullptr;
};

using Games = std::vector<Game>;

// By the exact name, as a file stores it. Null if there is none.
inline const Game* find_game(std::string_view name, const Games& games) {
  const auto found = std::ranges::find(games, name, &Game::name);
  return found == games.end() ? nullptr : &*found;
}

}  // namespace gamesweep::jobs
