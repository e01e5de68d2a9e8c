#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "jobs/game/figures.hpp"
#include "jobs/game/game.hpp"
#include "jobs/store/results.hpp"

// What the terminal and the page both say about a sweep.
namespace gamesweep::jobs {

// The part of a results file that was asked for.
struct Selection {
  Results results;
  std::string condition;      // That the rows were chosen by; empty for all.
  std::string notice;         // Says what is left out; empty if nothing is.
  std::size_t open_rows = 0;  // Left out, but unfinished, so that they might meet the condition.
};

// Asks the sweep's game. If that fails, as it may with a file from another version, a note says so.
Figures figures_of(const SweepResults& sweep, const Games& games, const FigureRequest& request);

struct OutcomeCount {
  std::string label;
  std::int64_t rows = 0;
  Mark mark = Mark::unknown;
};

struct OutcomeCounts {
  std::string heading;
  std::vector<OutcomeCount> counts;  // None is zero.
};

// The game's own totals, or else those of the main outcome.
std::vector<OutcomeCounts> outcome_counts(const Statistics& statistics, const Figures& figures);

// Whether the column holds only the least value of each row's class, and its companions give the others.
bool is_stepped(const Table& table, std::size_t column);
// Says what a row of a table of classes stands for. Empty for any other table.
std::string classes_notice(const Table& table);

// A table is easier to read when the columns that never change are stated once.
struct ColumnSplit {
  std::vector<std::size_t> varying;
  // An empty column is in neither list, nor is a constant `status`, which the statistics give.
  std::vector<std::size_t> constant;
};

ColumnSplit split_columns(const Table& table);

// Such as `rows=8 cols=8`.
std::string entries_text(const Table& table, std::size_t row, const std::vector<std::size_t>& columns);

// The first rows, with long texts cut short.
Table excerpt(const Table& table, std::size_t most_rows);
// The slowest first. Jobs that took under a millisecond are left out.
Table slowest_jobs(const Table& jobs, std::size_t most_rows);
// For those: the time, then what names a job, its outcome and its other statistics.
std::vector<std::size_t> cost_columns(const Table& jobs);

// Which shard the file is and how much of it is unfinished; empty for a whole, finished file.
std::string completeness_text(const Results& results);

}  // namespace gamesweep::jobs
