#include "jobs/cluster/share_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/store/checksum.hpp"
#include "jobs/store/output.hpp"
#include "jobs/text/log.hpp"

namespace gamesweep::jobs {
namespace {

std::string full_name(const PlannedSweep& planned, const std::vector<Column>& columns, std::size_t row) {
  std::string name = planned.game->name + ' ' + std::to_string(planned.game->rules_version);
  const Row key = planned.sweep->key(row);
  for (std::size_t column = 0; column < key.size(); ++column) {
    if (const std::string entry = to_text(key[column]); !entry.empty())
      name += ' ' + columns[column].name + '=' + entry;
  }
  return name;
}

std::size_t count_in(const Table& table, std::size_t row, std::string_view column) {
  return static_cast<std::size_t>(std::max<std::int64_t>(table.integers(table.index(column))[row], 0));
}

std::string parcel_prefix(const std::string& job) { return fmt::format("{:016x}.parcel-", checksum_of(job)); }

// Saves only the costliest results of another workspace.
class Abridged final : public Workspace {
 public:
  Abridged(const Workspace& whole, std::size_t bytes) : whole_(whole), bytes_(bytes) {}

  void save(ProgressWriter& writer) const override {
    Writer brief(writer, bytes_);
    whole_.save(brief);
  }

 private:
  class Writer final : public ProgressWriter {
   public:
    Writer(ProgressWriter& file, std::size_t bytes) : file_(file), bytes_(bytes) {}
    void write(std::span<const std::byte> bytes) override { file_.write(bytes); }
    [[nodiscard]] std::size_t most_bytes() const override { return std::min(bytes_, file_.most_bytes()); }

   private:
    ProgressWriter& file_;
    std::size_t bytes_;
  };

  const Workspace& whole_;
  std::size_t bytes_;
};

}  // namespace

const Game& share_game() {
  using enum ColumnType;
  using enum ColumnRole;
  static const Game game{
      .name = std::string(share_game_name),
      .columns = {{"job", text, key, "The game, the version of its rules, and the job's keys"},
                  {"round", integer, key, "Counted from 0"},
                  {"shares", integer, key, "How many shares the round has"},
                  {"share", integer, key, "Counted from 0; empty in the row that opens the round"},
                  {"notes", text, witness, "The subproblems that were decided, or cut again"},
                  {"nodes", integer, statistic, "Positions searched"},
                  {"table_hits", integer, statistic, "Positions found in the transposition table"}}};
  return game;
}

Row share_key(const std::string& job, std::size_t round, std::size_t count, const Value& index) {
  return {job, static_cast<std::int64_t>(round), static_cast<std::int64_t>(count), index};
}

Row share_values(const ShareReport& report) {
  return {report.notes.empty() ? Value() : Value(report.notes),
          static_cast<std::int64_t>(report.effort.nodes),
          static_cast<std::int64_t>(report.effort.table_hits)};
}

Rounds::Place Rounds::place_of(const Table& table, std::size_t row) {
  return {count_in(table, row, "round"), table.integers(table.index("share"))[row],
          count_in(table, row, "shares")};
}

bool Rounds::awaits(const Table& table, std::size_t row) const {
  const Place place = place_of(table, row);
  return place.round == number_ && place.count == count_ && !entries_.contains(place);
}

void Rounds::add(const Table& table, std::size_t row) {
  const Place place = place_of(table, row);
  entries_[place] = {std::string(table.text(row, table.index("notes"))),
                     {count_in(table, row, "nodes"), count_in(table, row, "table_hits")},
                     seconds_of(table, row)};
  if (place.index < 0 && place.round >= number_) {
    number_ = place.round;
    count_ = std::max<std::size_t>(place.count, 1);
  }
}

std::size_t Rounds::done() const {
  return static_cast<std::size_t>(std::ranges::count_if(entries_, [&](const auto& entry) {
    return entry.first.round == number_ && entry.first.count == count_ && entry.first.index >= 0;
  }));
}

std::string Rounds::notes(bool with_latest) const {
  std::string text;
  for (const auto& [place, entry] : entries_) {
    if (with_latest || place.round < number_ || place.index < 0) text += entry.notes;
  }
  return text;
}

Effort Rounds::effort() const {
  Effort total;
  for (const auto& [place, entry] : entries_) {
    total.nodes += entry.effort.nodes;
    total.table_hits += entry.effort.table_hits;
  }
  return total;
}

double Rounds::seconds() const {
  double total = 0;
  for (const auto& [place, entry] : entries_) total += entry.seconds;
  return total;
}

// The job's own saved progress, so that a plain run and the rounds can go on from each other.
SavedProgress SplitRow::seed(const std::filesystem::path& folder) const { return {folder, *planned, row}; }

SavedProgress SplitRow::findings(const std::filesystem::path& folder, std::size_t index) const {
  return {folder, share_game(), fmt::format("findings {} {}", index, name)};
}

std::filesystem::path SplitRow::parcel(const std::filesystem::path& folder, std::size_t index) const {
  return folder / (parcel_prefix(name) + std::to_string(index));
}

std::vector<std::filesystem::path> SplitRow::parcels(const std::filesystem::path& folder) const {
  std::vector<std::filesystem::path> files;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
    if (entry.path().filename().string().starts_with(parcel_prefix(name))) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

// Every share reads and writes this much, so it grows with the work that a share does.
void SplitRow::save(SavedProgress file, const Workspace& workspace, std::size_t least_bytes) const {
  constexpr std::size_t bytes_per_node = 64;
  const std::size_t bytes = std::max({least_bytes, std::size_t{32} << 20U,
                                      bytes_per_node * rounds.effort().nodes / planned->sweep->shares()});
  file.disown();
  file.save(Abridged(workspace, bytes));
}

void SplitRow::restore(SavedProgress file, Workspace& workspace) try {
  file.restore(workspace);
} catch (const DamagedProgress& error) {
  log_warning("the saved progress in " + file.path().string() + " is not used: " + error.what());
}

bool has_split_jobs(const Plan& plan) {
  return std::ranges::any_of(plan.sweeps,
                             [](const PlannedSweep& planned) { return planned.sweep->shares() > 1; });
}

std::vector<SplitRow> open_split_jobs(const Plan& plan, const Results& results,
                                      const std::vector<const Results*>& merged) {
  std::vector<SplitRow> jobs;
  std::map<std::string, std::size_t, std::less<>> places;
  for (std::size_t table = 0; table < plan.sweeps.size(); ++table) {
    const PlannedSweep& planned = plan.sweeps[table];
    const Table& rows = results.sweeps[table].jobs;
    for (std::size_t row = 0; planned.sweep->shares() > 1 && row < rows.size(); ++row) {
      if (status_of(rows, row) == Status::solved) continue;
      std::string name = full_name(planned, rows.columns(), row);
      if (places.emplace(name, jobs.size()).second)
        jobs.push_back({&planned, row, std::move(name), Rounds(planned.sweep->shares())});
    }
  }
  for (const Results* file : merged) {
    for (const SweepResults& sweep : file->retained) {
      if (sweep.game != share_game().name || sweep.rules_version != share_game().rules_version) continue;
      for (std::size_t row = 0; row < sweep.jobs.size(); ++row) {
        const auto place = places.find(sweep.jobs.text(row, sweep.jobs.index("job")));
        if (place != places.end() && status_of(sweep.jobs, row) == Status::solved)
          jobs[place->second].rounds.add(sweep.jobs, row);
      }
    }
  }
  return jobs;
}

}  // namespace gamesweep::jobs
