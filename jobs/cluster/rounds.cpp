#include "jobs/cluster/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "jobs/cluster/share_log.hpp"
#include "jobs/run/excerpt.hpp"
#include "jobs/store/certificate_files.hpp"
#include "jobs/store/checksum.hpp"
#include "jobs/store/output.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

using Paths = std::vector<std::filesystem::path>;

Paths progress_folders_of(const Paths& files) {
  Paths folders;
  for (const std::filesystem::path& file : files) folders.push_back(progress_folder_of(resolve_output(file)));
  return folders;
}

std::string title_of(const SplitRow& job) {
  return job.planned->name + ": " +
         describe_job(job.planned->sweep->columns(), job.planned->sweep->key(job.row));
}

// The shares of the latest rounds.
class ShareSweep final : public Sweep {
 public:
  ShareSweep(std::vector<SplitRow> jobs, Paths merged_folders)
      : jobs_(std::move(jobs)), merged_folders_(std::move(merged_folders)) {
    for (const SplitRow& job : jobs_) {
      for (std::size_t index = 0; index < job.rounds.count(); ++index) shares_.emplace_back(&job, index);
    }
  }

  [[nodiscard]] std::vector<Column> columns() const override { return share_game().columns; }
  [[nodiscard]] std::size_t size() const override { return shares_.size(); }

  [[nodiscard]] Row key(std::size_t share) const override {
    const auto [job, index] = shares_[share];
    return share_key(job->name, job->rounds.number(), job->rounds.count(), static_cast<std::int64_t>(index));
  }

  // A round is a small part of the whole.
  [[nodiscard]] JobEstimate estimate(std::size_t share) const override {
    const SplitRow& job = *shares_[share].first;
    return {.seconds =
                job.planned->sweep->estimate(job.row).seconds / 10 / static_cast<double>(job.rounds.count())};
  }

  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t share,
                                                          MemoryPool& memory) const override {
    const SplitRow& job = *shares_[share].first;
    std::unique_ptr<Workspace> workspace = job.planned->sweep->open_workspace(job.row, memory);
    for (const std::filesystem::path& folder : merged_folders_)
      SplitRow::restore(job.seed(folder), *workspace);
    return workspace;
  }

  [[nodiscard]] Answer solve(std::size_t number, JobContext& context) const override {
    const auto [job, index] = shares_[number];
    const std::string notes = job->rounds.notes(false);
    Share share{index, job->rounds.count(), notes, job->parcel(context.progress_folder, index)};
    for (const std::filesystem::path& folder : merged_folders_) {
      if (share.parcels.empty()) share.parcels = job->parcels(folder);
    }
    const ShareReport report = job->planned->sweep->split(job->row)->work(share, context);
    if (report.finished && report.effort.nodes > 0)
      job->save(job->findings(context.progress_folder, index), *context.workspace);
    return {share_values(report), report.finished};
  }

 private:
  std::vector<SplitRow> jobs_;
  Paths merged_folders_;
  std::vector<std::pair<const SplitRow*, std::size_t>> shares_;
};

SweepResults one_row(const Game& game, std::vector<Column> columns, Row row, const Row& values, Status status,
                     double seconds) {
  columns.insert(columns.end(), {status_column(), seconds_column()});
  SweepResults sweep{
      .game = game.name, .rules_version = game.rules_version, .jobs = Table(std::move(columns))};
  row.insert(row.end(), values.begin(), values.end());
  row.insert(row.end(), {std::string(name(status)), seconds});
  sweep.jobs.append(row);
  return sweep;
}

// The shards whose share of the job's latest round has failed.
Paths failed_shards(const SplitRow& job, const Paths& inputs) {
  Paths failed;
  for (const std::filesystem::path& input : inputs) {
    const StoredOutput shard(input);
    if (!shard.published()) continue;
    const auto has_failure = [&](const SweepResults& sweep) {
      for (std::size_t row = 0; sweep.game == share_game_name && row < sweep.jobs.size(); ++row) {
        if (status_of(sweep.jobs, row) == Status::failed &&
            sweep.jobs.text(row, sweep.jobs.index("job")) == job.name && job.rounds.awaits(sweep.jobs, row))
          return true;
      }
      return false;
    };
    if (std::ranges::any_of(shard.published()->sweeps, has_failure)) failed.push_back(input);
  }
  return failed;
}

// A job has failed for as long as one of its shares has.
void note_failures(const SplitRow& job, const Paths& inputs, Table& rows) {
  const Paths failed = job.rounds.done() < job.rounds.count() ? failed_shards(job, inputs) : Paths();
  for (const std::filesystem::path& shard : failed) {
    log_error(fmt::format("{} failed: a share of round {} did, and the log of {} says why", title_of(job),
                          job.rounds.number() + 1, shard.string()));
  }
  if (failed.empty() && status_of(rows, job.row) != Status::failed) return;
  rows.set(job.row, rows.index("status"),
           std::string(name(failed.empty() ? Status::pending : Status::failed)));
}

// The merge's side of the rounds.
class RoundCloser {
 public:
  RoundCloser(const Paths& inputs, const std::filesystem::path& output, std::size_t memory)
      : folder_(progress_folder_of(resolve_output(output))),
        shard_folders_(progress_folders_of(inputs)),
        certificates_(output, inputs),
        memory_(memory) {
    std::erase(shard_folders_, folder_);
    std::error_code no_folder;
    for (const std::filesystem::path& folder : shard_folders_) {
      for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder))
        shard_files_.emplace(entry.path().filename(), entry.path());
    }
  }

  void close(const SplitRow& job) {
    const Rounds& rounds = job.rounds;
    if (rounds.done() < rounds.count()) {
      log_warning(fmt::format(
          "{}: round {} has {} of its {}. Each shard must read the merged file: by default it does, "
          "and with an --output of its own it needs --reuse",
          title_of(job), rounds.number() + 1, rounds.done(), counted(rounds.count(), "share")));
      return;
    }
    const Sweep& sweep = *job.planned->sweep;
    const std::unique_ptr<Workspace> workspace = sweep.open_workspace(job.row, memory_);
    gather(job, *workspace);
    const RoundEnd end =
        sweep.split(job.row)->close(rounds.notes(true), rounds.effort(), *workspace,
                                    [&](std::string_view name) { return certificates_.bring(name); });
    rows.push_back(one_row(*job.planned->game, sweep.columns(), sweep.key(job.row), end.answer.values,
                           end.answer.finished ? Status::solved : Status::pending, rounds.seconds()));
    const std::string done = fmt::format("{}: round {} is done, with {} nodes in all", title_of(job),
                                         rounds.number() + 1, rounds.effort().nodes);
    if (end.answer.finished) {
      std::ranges::copy(job.parcels(folder_), std::back_inserter(spent));
      spent.push_back(job.seed(folder_).path());
      return log_info(done + "; the job is solved");
    }
    std::error_code absent;
    const std::uintmax_t old_bytes = file_size(job.seed(folder_).path(), absent);
    job.save(job.seed(folder_), *workspace, absent ? 0 : old_bytes);
    rows.push_back(one_row(share_game(), share_game().columns,
                           share_key(job.name, rounds.number() + 1, end.shares, {}),
                           share_values({true, end.notes}), Status::solved, 0));
    log_info(done + "; the next has " + counted(end.shares, "share"));
  }

  [[nodiscard]] Paths folders() const {
    Paths all = shard_folders_;
    all.push_back(folder_);
    return all;
  }

  std::vector<SweepResults> rows;
  Paths spent;

 private:
  // Takes in what the shares left in their shards' progress folders.
  void gather(const SplitRow& job, Workspace& workspace) {
    SplitRow::restore(job.seed(folder_), workspace);
    for (std::size_t index = 0; index < job.rounds.count(); ++index) {
      for (auto [file, end] = shard_files_.equal_range(job.findings(folder_, index).path().filename());
           file != end; ++file) {
        SplitRow::restore(job.findings(file->second.parent_path(), index), workspace);
        spent.push_back(file->second);
      }
      for (auto [file, end] = shard_files_.equal_range(job.parcel(folder_, index).filename()); file != end;
           ++file) {
        copy_certificate(file->second, job.parcel(folder_, index));
        spent.push_back(file->second);
      }
    }
  }

  std::filesystem::path folder_;
  Paths shard_folders_;
  std::multimap<std::filesystem::path, std::filesystem::path> shard_files_;  // By their last names.
  CertificateFiles certificates_;
  MemoryPool memory_;
};

}  // namespace

RoundPlan plan_round(const Plan& plan, const RunSettings& settings, const Paths& merged) {
  RoundPlan round{plan};
  if (settings.shard.count == 1 || !has_split_jobs(plan)) return round;
  if (is_large(plan)) {
    throw ConfigError("`split` is for a few hard jobs, and this config has more than " +
                      counted(most_jobs_of_small_plan, "job") + ": give the hard ones a config of their own");
  }
  std::deque<StoredOutput> files;
  std::vector<const Results*> published;
  for (const std::filesystem::path& file : merged) {
    if (const auto& results = files.emplace_back(file).published()) published.push_back(&*results);
  }
  std::vector<SplitRow> jobs = open_split_jobs(plan, survey(plan, settings).results(), published);
  for (const SplitRow& job : jobs) {
    round.stage = fmt::format(
        "{:016x}", checksum_of(fmt::format("{} {} {}", round.stage, job.name, job.rounds.number())));
    round.lines.push_back(fmt::format("{}: in round {}, of {}, after {} nodes", title_of(job),
                                      job.rounds.number() + 1, counted(job.rounds.count(), "share"),
                                      job.rounds.effort().nodes));
  }
  for (PlannedSweep& planned : round.plan.sweeps) {
    if (planned.sweep->shares() > 1) planned.placing = Placing::nowhere;
  }
  if (jobs.empty()) return round;
  std::string name = "shares";
  while (std::ranges::count(plan.sweeps, name, &PlannedSweep::name) != 0) name += '_';
  round.plan.sweeps.push_back(
      {.name = name,
       .game = &share_game(),
       .sweep = std::make_shared<ShareSweep>(std::move(jobs), progress_folders_of(merged)),
       .placing = Placing::in_turn});
  return round;
}

std::vector<std::string> describe_rounds(const Plan& plan, RunSettings settings) {
  if (settings.reuse.empty() || is_large(plan)) return {};
  settings.shard = {0, 2};
  return plan_round(plan, settings, {settings.output}).lines;
}

Paths close_rounds(const Plan& plan, Results& results, const Paths& inputs,
                   const std::filesystem::path& output, std::size_t memory) {
  if (!has_split_jobs(plan)) return {};
  RoundCloser closer(inputs, output, memory);
  for (const SplitRow& job : open_split_jobs(plan, results, {&results})) {
    note_failures(job, inputs,
                  results.sweeps[static_cast<std::size_t>(job.planned - plan.sweeps.data())].jobs);
    closer.close(job);
  }
  AnswerCollector collector(std::move(results.sweeps));
  for (const auto* sweeps : {&results.retained, &closer.rows}) {
    for (const SweepResults& sweep : *sweeps) collector.absorb(sweep, AnswerCollector::Others::retain);
  }
  std::move(collector).move_into(results);
  // A folder goes only if it is empty by then.
  std::ranges::copy(closer.folders(), std::back_inserter(closer.spent));
  return closer.spent;
}

}  // namespace gamesweep::jobs
