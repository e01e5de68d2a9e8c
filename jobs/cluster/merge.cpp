#include "jobs/cluster/merge.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>

#include "jobs/run/clock.hpp"
#include "jobs/run/excerpt.hpp"
#include "jobs/run/preparation.hpp"
#include "jobs/store/certificate_files.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/provenance.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/store/solved_positions.hpp"
#include "jobs/store/sweep_union.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

// For each number of shards that the inputs mention, which of the shards are there.
class ShardRoll {
 public:
  void note(const StoredOutput& input) {
    const auto shard = input.published() ? input.published()->shard : shard_in_name(input.path());
    if (!shard || (shard->count == 1 && input.exists())) return;
    std::vector<bool>& present = present_[shard->count];
    present.resize(shard->count);
    if (input.exists()) present[shard->index] = true;
  }

  [[nodiscard]] std::vector<std::string> missing() const {
    std::vector<std::string> texts;
    for (const auto& [count, present] : present_) {
      std::vector<std::size_t> absent;
      for (std::size_t index = 0; index < count; ++index) {
        if (!present[index]) absent.push_back(index);
      }
      if (!absent.empty()) texts.push_back(ranges_text(absent) + " of " + std::to_string(count));
    }
    return texts;
  }

  // Whether no number of shards is complete.
  [[nodiscard]] bool lacks_every_whole() const { return missing().size() == present_.size(); }

 private:
  std::map<std::size_t, std::vector<bool>> present_;
};

StoredOutput open_input(const std::filesystem::path& path, Reading reading) {
  StoredOutput input(path, reading);
  if (!input.exists() && !shard_in_name(path))
    throw std::runtime_error("cannot read " + path.string() + ": no such results file");
  return input;
}

// Different configs become documents of one YAML stream.
void add_config(Provenance& merged, const Provenance& input) {
  if (merged.config_text.find(input.config_text) != std::string::npos) return;
  if (merged.config_text.empty()) merged.config_name = input.config_name;
  merged.config_text += (merged.config_text.empty() ? "" : "\n---\n") + input.config_text;
}

// Nothing if the config's input files are gone or have changed.
std::optional<Plan> plan_again(const Results& shard, const Games& games) try {
  Place origin{.line = 1};
  if (!shard.excerpt->config_file.empty())
    origin.file = std::make_shared<const std::filesystem::path>(shard.excerpt->config_file);
  Plan plan = plan_from_text(shard.provenance.config_name, shard.provenance.config_text, origin, games);
  return plan_digest(plan) == shard.excerpt->plan_digest ? std::optional(std::move(plan)) : std::nullopt;
} catch (const ConfigError&) {
  return std::nullopt;
}

// The jobs that the inputs stand for. Shards of one large plan stand for the same, so only the first is
// asked.
class InputJobs {
 public:
  explicit InputJobs(const Games& games) : games_(&games) {}

  void add(const StoredOutput& input) {
    const Results& heading = *input.published();
    const PlanName name{heading.provenance.config_text, heading.excerpt ? heading.excerpt->plan_digest : 0};
    if (heading.shard.count > 1 && listed_.contains(name)) return;
    if (const auto plan =
            heading.excerpt && !unlisted_.contains(name) ? plan_again(heading, *games_) : std::nullopt) {
      for (SweepResults& sweep : blank_sweeps(*plan)) all_.add(std::move(sweep));
      listed_.insert(name);
      return;
    }
    Results results = read_results(input.path(), Reading::keys);
    std::size_t rows = 0;
    for (SweepResults& sweep : results.sweeps) {
      if (sweep.game == share_game_name) continue;
      rows += sweep.jobs.size();
      if (results.excerpt) sweep.claims = results.excerpt->claims[sweep.name];
      all_.add(std::move(sweep));
    }
    if (heading.excerpt) {
      unlisted_[name].note(input);
    } else if (heading.shard.count > 1 && rows > most_jobs_of_small_plan) {
      listed_.insert(name);
    }
  }

  // A table that lacked rows without a trace could make a false claim hold.
  std::vector<SweepResults> finish() && {
    for (const auto& [name, roll] : unlisted_) {
      if (!roll.lacks_every_whole()) continue;
      throw std::runtime_error("missing shards: " + roll.missing().front() +
                               ". Their jobs cannot be listed, since the config's input files have moved or "
                               "changed; give --config");
    }
    return std::move(all_).finish();
  }

 private:
  using PlanName = std::pair<std::string, std::uint64_t>;

  const Games* games_;
  SweepUnion all_;
  std::set<PlanName> listed_;
  std::map<PlanName, ShardRoll> unlisted_;  // Known only from excerpts.
};

std::vector<SweepResults> wanted_jobs(const MergeRequest& request, const Games& games,
                                      Provenance& provenance) {
  if (request.plan != nullptr) {
    provenance.config_name = request.plan->name;
    provenance.config_text = request.plan->text;
    return blank_sweeps(*request.plan);
  }
  InputJobs jobs(games);
  for (const auto& path : request.inputs) {
    const StoredOutput input = open_input(path, Reading::heading);
    if (!input.published()) continue;
    add_config(provenance, input.published()->provenance);
    try {
      jobs.add(input);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(path.string() + ": " + error.what());
    }
  }
  std::vector<SweepResults> sweeps = std::move(jobs).finish();
  if (sweeps.empty())
    throw std::runtime_error(
        "none of the results files exists yet; give --config to merge their journals alone");
  return sweeps;
}

// A log gets a line for each tenth of many files.
void report_merged(std::size_t done, std::size_t files) {
  const bool is_tenth = files >= 10 && done * 10 / files > (done - 1) * 10 / files;
  if (is_tenth || terminal_columns() > 0)
    log_progress("read " + std::to_string(done) + "/" + counted(files, "file"));
}

// Returns the missing shards.
std::vector<std::string> collect_inputs(const MergeRequest& request, AnswerCollector& collector,
                                        Provenance& provenance) {
  ShardRoll roll;
  std::size_t done = 0;
  for (const auto& path : request.inputs) {
    const StoredOutput input = open_input(path, Reading::answers);
    roll.note(input);
    input.add_to(collector, AnswerCollector::Others::retain, provenance);
    report_merged(++done, request.inputs.size());
    note_share_done(done, request.inputs.size());
  }
  log_progress("");
  return roll.missing();
}

const Game& game_of(const SweepResults& sweep, const Games& games) {
  const Game* game = find_game(sweep.game, games);
  if (game != nullptr && game->rules_version == sweep.rules_version) return *game;
  throw std::runtime_error("the sweep `" + sweep.name +
                           "` is of a game or rules that this version of gamesweep does not have");
}

}  // namespace

Merged merge_outputs(const MergeRequest& request, const Games& games) {
  const Instant started = Budget::Clock::now();
  Merged merged;
  Provenance& provenance = merged.results.provenance;
  const std::filesystem::path output = resolve_output(request.output);
  std::optional<OutputLock> lock;
  prepare_within({.resources = {.memory = request.memory}}, nullptr, "the merge", [&](MemoryAccount&) {
    AnswerCollector collector(wanted_jobs(request, games, provenance));
    lock.emplace(output);
    merged.missing_shards = collect_inputs(request, collector, provenance);
    StoredOutput(output).add_to(collector, AnswerCollector::Others::retain, provenance);
    std::move(collector).move_into(merged.results);
    for (const Game& game : games) check_options_agree(merged.results, game);
  });
  const CertificateFiles certificates(request.output, request.inputs);
  certificates.reopen_unproved(merged.results);
  certificates.bring_all(merged.results);

  for (SweepResults& sweep : merged.results.sweeps) {
    refresh_derived(sweep, game_of(sweep, games));
    for (const std::int32_t status : sweep.jobs.codes(sweep.jobs.index("status")))
      ++merged.tally.counts[status];
  }
  stamp(provenance, request.command);
  provenance.wall_seconds = seconds_since(started);
  write_results(merged.results, output);
  std::filesystem::remove(journal_of(output));
  return merged;
}

// The answers are in memory up to three times: the output's own, an input's, and the merged ones.
std::size_t memory_to_merge(const Plan& plan, const JobTracker& surveyed) {
  constexpr std::size_t program_bytes = std::size_t{96} << 20;
  constexpr std::size_t bytes_per_text = 400;
  std::size_t answers = resident_bytes();
  for (std::size_t table = 0; table < plan.sweeps.size(); ++table) {
    const Table& jobs = surveyed.results().sweeps[table].jobs;
    const auto texts =
        static_cast<std::size_t>(std::ranges::count_if(jobs.columns(), [](const Column& column) {
          return column.type == ColumnType::text && column.role != ColumnRole::key;
        }));
    for (std::size_t row = 0; row < jobs.size(); ++row) {
      if (status_of(jobs, row) != Status::solved)
        answers += texts * bytes_per_text + plan.sweeps[table].sweep->estimate(row).array_bytes;
    }
  }
  return program_bytes + 3 * answers;
}

}  // namespace gamesweep::jobs
