#include "jobs/store/solved_positions.hpp"

#include <algorithm>
#include <optional>

#include "jobs/store/answer_collector.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {

SolvedPositions::SolvedPositions(const Game& game) : game_(&game) {
  for (const OptionColumn& option : game.option_columns) {
    ignored_.push_back(option.name);
    ignored_.insert(ignored_.end(), option.dependent_answers.begin(), option.dependent_answers.end());
  }
}

bool SolvedPositions::has_options(const SweepResults& sweep) const {
  return sweep.game == game_->name &&
         std::ranges::any_of(game_->option_columns, [&](const OptionColumn& option) {
           return sweep.jobs.find(option.name).has_value();
         });
}

const ColumnMatch& SolvedPositions::match_of(const SweepResults& sweep, std::uint32_t table) {
  return matches_.try_emplace({&sweep, table}, sweep, *tables_[table], ignored_).first->second;
}

std::string SolvedPositions::options_of(RowRef place) const {
  const Table& table = tables_[place.table]->jobs;
  std::string text;
  for (const OptionColumn& option : game_->option_columns) {
    const std::string entry = table.find(option.name) ? to_text(table.at(place.row, option.name)) : "";
    if (!entry.empty()) text += " " + option.name + "=" + terminal_text(entry);
  }
  return text.empty() ? " without options" : " with" + text;
}

void SolvedPositions::add(const SweepResults& sweep) {
  if (sweep.game != game_->name) return;
  const auto table = static_cast<std::uint32_t>(tables_.size());
  tables_.push_back(&sweep);
  const JobHasher hasher(sweep, ignored_);
  for (std::uint32_t row = 0; row < sweep.jobs.size(); ++row) {
    if (status_of(sweep.jobs, row) != Status::solved) continue;
    const std::uint32_t hash = hasher(row);
    bool is_known = false;
    index_.for_candidates(hash, [&](RowRef other) {
      is_known = is_known || (other.table == table && match_of(sweep, table).same_job(row, other.row));
    });
    if (!is_known) index_.add(hash, {table, row});
  }
}

void SolvedPositions::compare(const SweepResults& sweep,
                              const std::function<void(std::size_t, const std::string&)>& report) {
  if (sweep.game != game_->name) return;
  const JobHasher hash(sweep, ignored_);
  for (std::size_t row = 0; row < sweep.jobs.size(); ++row) {
    if (status_of(sweep.jobs, row) != Status::solved) continue;
    std::optional<std::string> verdict;
    index_.for_candidates(hash(row), [&](RowRef other) {
      const ColumnMatch& match = match_of(sweep, other.table);
      if ((verdict && !verdict->empty()) || !match.same_job(row, other.row)) return;
      verdict = match.disagreement(row, other.row);
      if (!verdict->empty()) *verdict += options_of(other);
    });
    if (verdict) report(row, *verdict);
  }
}

void check_options_agree(const Results& results, const Game& game) {
  SolvedPositions positions(game);
  const auto has_options = [&](const SweepResults& sweep) { return positions.has_options(sweep); };
  if (std::ranges::none_of(results.sweeps, has_options) &&
      std::ranges::none_of(results.retained, has_options))
    return;
  for (const auto* sweeps : {&results.sweeps, &results.retained}) {
    for (const SweepResults& sweep : *sweeps) {
      positions.add(sweep);
      positions.compare(sweep, [&](std::size_t row, const std::string& difference) {
        if (difference.empty()) return;
        throw Conflict("conflicting answers for " + sweep.game + " " +
                       describe_job(sweep.jobs.columns(), sweep.jobs.row(row)) + ": " + difference);
      });
    }
  }
}

}  // namespace gamesweep::jobs
