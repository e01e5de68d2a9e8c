#include "jobs/store/diff.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "jobs/store/job_index.hpp"
#include "jobs/store/solved_positions.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

// Finds, for the rows of any sweep, the rows of the same job in one file.
class Counterparts {
 public:
  explicit Counterparts(const Results& results) : sweeps_(&results.sweeps) {
    for (std::uint32_t table = 0; table < sweeps_->size(); ++table)
      index_.add_all(results.sweeps[table], table);
  }

  // `visit` gets the other table, the row in it, and the match of their columns.
  template <typename Visit>
  void visit(const SweepResults& sweep, std::size_t row, std::uint32_t hash, Visit visit) {
    index_.for_candidates(hash, [&](RowRef candidate) {
      const SweepResults& other = (*sweeps_)[candidate.table];
      const ColumnMatch& match = matches_.try_emplace({&sweep, &other}, sweep, other).first->second;
      if (match.same_job(row, candidate.row)) visit(other.jobs, candidate.row, match);
    });
  }

 private:
  const std::vector<SweepResults>* sweeps_;
  JobIndex index_;
  std::map<std::pair<const SweepResults*, const SweepResults*>, ColumnMatch> matches_;
};

Difference difference_at(const SweepResults& sweep, std::size_t row, Difference::Kind kind,
                         const std::string& what) {
  return {kind, terminal_text(sweep.name) + ": " + describe_job(sweep.jobs.columns(), sweep.jobs.row(row)) +
                    ": " + what};
}

struct Comparison {
  std::optional<Status> other_status;
  std::string disagreement;
};

Comparison compare_row(const SweepResults& sweep, std::size_t row, std::uint32_t hash, Counterparts& others) {
  Comparison found;
  others.visit(sweep, row, hash, [&](const Table& other, std::size_t other_row, const ColumnMatch& match) {
    const Status status = status_of(other, other_row);
    if (found.other_status != Status::solved) found.other_status = status;
    if (status == Status::solved && status_of(sweep.jobs, row) == Status::solved &&
        found.disagreement.empty()) {
      found.disagreement = match.disagreement(row, other_row);
    }
  });
  return found;
}

using RowVerdicts = std::map<std::pair<const SweepResults*, std::size_t>, std::string>;

// For each solved row of the first file whose position the second has solved under any options: how they
// differ.
RowVerdicts compare_positions(const Results& first, const Results& second, const Games& games) {
  RowVerdicts verdicts;
  for (const Game& game : games) {
    SolvedPositions positions(game);
    const auto has_options = [&](const SweepResults& sweep) { return positions.has_options(sweep); };
    if (std::ranges::none_of(first.sweeps, has_options) && std::ranges::none_of(second.sweeps, has_options))
      continue;
    for (const SweepResults& sweep : second.sweeps) positions.add(sweep);
    for (const SweepResults& sweep : first.sweeps)
      positions.compare(sweep,
                        [&](std::size_t row, const std::string& text) { verdicts[{&sweep, row}] = text; });
  }
  return verdicts;
}

}  // namespace

std::size_t compare_results(const Results& first, const Results& second,
                            const std::function<void(const Difference&)>& report, const Games& games) {
  using enum Difference::Kind;
  const RowVerdicts by_position = compare_positions(first, second, games);
  std::size_t solved_in_both = 0;
  Counterparts in_second(second);
  for (const SweepResults& sweep : first.sweeps) {
    const JobHasher hash(sweep);
    for (std::size_t row = 0; row < sweep.jobs.size(); ++row) {
      auto [other, disagreement] = compare_row(sweep, row, hash(row), in_second);
      const Status own = status_of(sweep.jobs, row);
      if (!other) {
        report(difference_at(sweep, row, presence, "only in the first file"));
      } else if ((own == Status::solved) != (other == Status::solved)) {
        report(
            difference_at(sweep, row, progress,
                          "status is " + std::string(name(own)) + " against " + std::string(name(*other))));
      }
      const auto position = by_position.find({&sweep, row});
      if (position != by_position.end() || (own == Status::solved && other == Status::solved))
        ++solved_in_both;
      if (position != by_position.end() && disagreement.empty()) disagreement = position->second;
      if (!disagreement.empty()) report(difference_at(sweep, row, answer, disagreement));
    }
  }
  Counterparts in_first(first);
  for (const SweepResults& sweep : second.sweeps) {
    const JobHasher hash(sweep);
    for (std::size_t row = 0; row < sweep.jobs.size(); ++row) {
      if (!compare_row(sweep, row, hash(row), in_first).other_status)
        report(difference_at(sweep, row, presence, "only in the second file"));
    }
  }
  return solved_in_both;
}

}  // namespace gamesweep::jobs
