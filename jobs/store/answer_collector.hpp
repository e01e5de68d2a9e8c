#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <stdexcept>
#include <vector>

#include "jobs/game/game.hpp"
#include "jobs/store/job_index.hpp"
#include "jobs/store/results.hpp"

namespace gamesweep::jobs {

// Two solved rows of one job have different answers.
class Conflict : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Gathers what is known about a fixed list of jobs from files and journals. The order in which they come
// changes no answer: a solved row beats an unfinished one, and a longer attempt beats a shorter one.
class AnswerCollector {
 public:
  // What becomes of a solved job that none of the sweeps can hold.
  enum class Others : std::uint8_t { retain, ignore };

  explicit AnswerCollector(std::vector<SweepResults> sweeps);

  // Throws Conflict.
  void absorb(const SweepResults& source, Others others);
  void absorb(const Results& source, Others others);

  // Each row that repeats an earlier sweep's job, with the same columns, and that earlier row.
  [[nodiscard]] std::vector<std::pair<RowRef, RowRef>> repeated_jobs();
  // Fills `sweeps` and `retained`.
  void move_into(Results& results) &&;

 private:
  using Matches = std::map<std::uint32_t, ColumnMatch>;

  void build_index();
  const ColumnMatch& match_with(const SweepResults& source, std::uint32_t table, Matches& matches) const;
  bool offer(const SweepResults& source, std::size_t row, RowRef to, const ColumnMatch& match);
  RowRef add_retained_row(const SweepResults& source, std::size_t row);

  std::deque<SweepResults> tables_;  // The sweeps, then the retained. Matches point into it.
  std::size_t sweep_count_;
  JobIndex index_;
  bool indexed_ = false;  // A first run of one sweep never needs the index.
  std::multimap<std::size_t, const Array*> source_arrays_;
};

// Gives a row of `jobs` an array, unless the sweep has one of that name.
void keep_array(SweepResults& sweep, std::size_t row, Array array);

// Makes the summary and the derived arrays anew, and puts the arrays in a fixed order.
void refresh_derived(SweepResults& sweep, const Game& game);

}  // namespace gamesweep::jobs
