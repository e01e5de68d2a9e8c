#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "jobs/claims/claim.hpp"
#include "jobs/table/status.hpp"
#include "jobs/table/table.hpp"

// The contents of a results file, in memory.
namespace gamesweep::jobs {

struct SweepResults {
  std::string name;
  std::string game;
  int rules_version = 1;
  std::size_t skipped = 0;
  std::vector<Claim> claims;  // Verdicts are not stored: they follow from the table.

  Table jobs;                    // One row for each job: keys first, `status` and `seconds` last.
  std::optional<Table> summary;  // From `Game::derive`.
  std::vector<Array> arrays;     // Those that jobs returned, and those from `Game::derive`.
  // The row of `jobs` that returned an array, by the array's name. Derived arrays are not listed.
  std::map<std::string, std::size_t> array_rows;

  // The table that users see.
  [[nodiscard]] const Table& table() const { return summary ? *summary : jobs; }
};

struct Provenance {
  std::string program_version;
  std::string commit;
  std::string config_name;
  std::string config_text;
  std::string command;  // The command line that wrote the file.
  std::string host;
  std::string written;  // UTC, as 2026-01-31T23:59:59Z.
  std::string vector_level;
  std::string history;  // One line for each run that worked on these jobs, oldest first.
  std::int64_t threads = 0;
  std::int64_t memory_bytes = 0;
  double wall_seconds = 0;  // Of the run that wrote the file.
};

// Which part of a plan a file holds. The whole plan is shard 0 of 1.
struct Shard {
  static constexpr std::size_t largest_count = 100'000;

  std::size_t index = 0;
  std::size_t count = 1;

  bool operator==(const Shard&) const = default;
};

// Marks a shard of a large plan, whose tables list only its own jobs.
struct Excerpt {
  std::string config_file;  // Absolute, or empty.
  std::uint64_t plan_digest = 0;
  // As read from a file, by sweep. They are kept from the sweeps, since some rows cannot show that one holds.
  std::map<std::string, std::vector<Claim>> claims;
};

struct Results {
  Provenance provenance;
  Shard shard;
  std::vector<SweepResults> sweeps;  // In the config's order.
  // Solved jobs that the config no longer asks for. They come back when a config does.
  std::vector<SweepResults> retained;
  std::optional<Excerpt> excerpt;

  [[nodiscard]] const SweepResults* find(std::string_view sweep_name) const;
};

// Totals over a table that ends with `status` and `seconds`.
struct Statistics {
  using Counts = std::vector<std::pair<std::string, std::int64_t>>;

  std::size_t rows = 0;
  Counts statuses;  // Every label, in the order of `Status`.
  Counts outcomes;  // Every label of the main outcome, if there is one.
  Counts totals;    // The sum of each integer statistic, such as `nodes` and `table_hits`.
  double seconds = 0;

  [[nodiscard]] std::int64_t count(Status status) const {
    return statuses[static_cast<std::size_t>(status)].second;
  }
};

Statistics statistics_of(const Table& table);

}  // namespace gamesweep::jobs
