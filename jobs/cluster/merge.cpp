#include "jobs/cluster/merge.hpp"

#include <map>
#include <stdexcept>

#include "jobs/run/clock.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/provenance.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/store/sweep_union.hpp"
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

 private:
  std::map<std::size_t, std::vector<bool>> present_;
};

StoredOutput open_input(const std::filesystem::path& path) {
  StoredOutput input(path);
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

std::vector<SweepResults> wanted_jobs(const MergeRequest& request, Provenance& provenance) {
  if (request.plan != nullptr) {
    provenance.config_name = request.plan->name;
    provenance.config_text = request.plan->text;
    return blank_sweeps(*request.plan);
  }
  SweepUnion all;
  for (const auto& path : request.inputs) {
    const StoredOutput input = open_input(path);
    if (!input.published()) continue;
    add_config(provenance, input.published()->provenance);
    try {
      for (const SweepResults& sweep : input.published()->sweeps) all.add(sweep);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(path.string() + ": " + error.what());
    }
  }
  std::vector<SweepResults> sweeps = std::move(all).finish();
  if (sweeps.empty())
    throw std::runtime_error(
        "none of the results files exists yet; give --config to merge their journals alone");
  return sweeps;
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
  AnswerCollector collector(wanted_jobs(request, provenance));
  const std::filesystem::path output = resolve_output(request.output);
  const OutputLock lock(output);
  ShardRoll roll;
  for (const auto& path : request.inputs) {
    const StoredOutput input = open_input(path);
    roll.note(input);
    input.add_to(collector, AnswerCollector::Others::retain, provenance);
  }
  StoredOutput(output).add_to(collector, AnswerCollector::Others::retain, provenance);
  std::move(collector).move_into(merged.results);

  for (SweepResults& sweep : merged.results.sweeps) {
    refresh_derived(sweep, game_of(sweep, games));
    for (const std::int32_t status : sweep.jobs.codes(sweep.jobs.index("status")))
      ++merged.tally.counts[status];
  }
  merged.missing_shards = roll.missing();
  stamp(provenance, request.command);
  provenance.wall_seconds = seconds_since(started);
  write_results(merged.results, output);
  std::filesystem::remove(journal_of(output));
  return merged;
}

}  // namespace gamesweep::jobs
