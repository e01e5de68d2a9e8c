#include "jobs/run/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>
#include <optional>
#include <ranges>
#include <tuple>

#include "jobs/budget/memory_account.hpp"
#include "jobs/run/clock.hpp"
#include "jobs/run/resources.hpp"

// A *cohort* is the jobs of one family whose estimates agree to a factor of two. A *probe* solves a cohort's
// next batch, or several if they are short. The cheapest probe always comes next, so each family's timings
// climb in size until the time is up, and no probe is begun blindly.
namespace gamesweep::jobs {
namespace {

// So many of a batch's jobs show what the others take.
constexpr std::size_t enough_jobs = 256;

int size_class(const Job& job) { return std::ilogb(job.seconds); }

// Spreads the first few of a range over all of it.
std::uint32_t scattered(std::uint32_t number) { return (number + 1) * 0x9e37'79b9U; }

std::span<const Job> first_batch(std::span<const Job> jobs) {
  return {jobs.begin(),
          std::ranges::partition_point(jobs, [&](const Job& job) { return job.batch == jobs[0].batch; })};
}

// Of a job, if several have ended. It is a median, since any of the first few may do the work of all.
std::optional<double> usual_seconds(std::span<const double> ends) {
  constexpr std::size_t several = 8;
  if (ends.size() < several) return std::nullopt;
  std::vector<double> times;
  for (std::size_t job = 1; job < ends.size(); ++job) times.push_back(ends[job] - ends[job - 1]);
  std::ranges::sort(times);
  return times[times.size() / 2];
}

struct Cohort {
  std::shared_ptr<const Sweep> sweep;
  bool is_miniature = false;
  std::vector<Job> jobs;  // In the order of probing.
  double estimate = 0;    // Of all of them.

  std::size_t probed = 0;
  double probed_estimate = 0;
  double probed_seconds = 0;  // What those would take, as far as a probe could tell.
  bool is_exact = true;       // They were all solved.
  double spent = 0;
  double spent_in_vain = 0;  // The most on a batch that was cut off at its first jobs.
  TimeRange per_job;         // By the family's timings.

  [[nodiscard]] double mean_estimate() const { return estimate / static_cast<double>(jobs.size()); }
  [[nodiscard]] bool is_open() const { return probed < jobs.size(); }

  [[nodiscard]] std::span<const Job> next_batch() const {
    return first_batch(std::span(jobs).subspan(probed));
  }
  [[nodiscard]] double next_probe_seconds() const {
    return std::max(per_job.likely * static_cast<double>(std::min(next_batch().size(), enough_jobs)),
                    spent_in_vain);
  }

  [[nodiscard]] TimeRange total() const {
    constexpr double exact_doubt = 1.5;
    constexpr double partial_doubt = 3;
    const double doubt = is_exact ? exact_doubt : partial_doubt;
    const TimeRange rest = per_job * (std::max(estimate - probed_estimate, 0.0) / mean_estimate());
    return {probed_seconds / doubt + std::max(rest.low, spent_in_vain),
            probed_seconds + std::max(rest.likely, 2 * spent_in_vain),
            probed_seconds * doubt + std::max(rest.high, 20 * spent_in_vain)};
  }
};

struct Family {
  std::map<int, Cohort> cohorts;
  std::vector<Timing> timings;
  Unevenness unevenness;
  bool was_probed = false;
  double seconds = 0;  // That its own jobs are likely to take.
};

class Sampler {
 public:
  Sampler(const Plan& plan, std::span<const Job> jobs, const Sampling& sampling)
      : sampling_(sampling), time_per_job_(plan.limits.time_per_job), memory_(sampling.memory) {
    for (const Job& job : jobs) {
      Cohort& cohort = families_[{job.place.table, job.family}].cohorts[size_class(job)];
      if (!cohort.sweep) cohort.sweep = plan.sweeps[job.place.table].sweep;
      cohort.jobs.push_back(job);
    }
    // Planning the miniatures of very many families would outlast the sampling.
    const double latest = sampling.clock() + std::max(sampling.seconds, 1.0);
    for (auto& [name, family] : families_) {
      if (Budget(sampling.stop).exhausted()) throw Interrupted();
      for (auto& [size, cohort] : family.cohorts) arrange(cohort);
      if (sampling.clock() < latest) add_miniatures(family, plan.sweeps[name.first], name.second);
      refit(family);
    }
    memory_.open_pool(memory_for_solvers({1, sampling.memory}));
  }

  void run() {
    const double end = sampling_.clock() + sampling_.seconds;
    while (probe_cheapest(end - sampling_.clock())) {
      if (Budget(sampling_.stop).exhausted()) throw Interrupted();
    }
  }

  void report(const TimeListener& listener) const {
    for (const auto& [name, family] : families_) {
      for (const auto& [size, cohort] : family.cohorts) {
        if (cohort.is_miniature) continue;
        const double writing_factor = cohort.sweep->estimate(cohort.jobs[0].place.row).writing_factor;
        const TimeRange per_estimate = cohort.total() * (writing_factor / cohort.estimate);
        for (std::span<const Job> rest = cohort.jobs; !rest.empty();) {
          const std::span<const Job> batch = first_batch(rest);
          for (std::size_t place = 0; place < batch.size(); ++place) {
            const Job& job = batch[place];
            listener(job, per_estimate * (job.seconds * family.unevenness.factor(place, batch.size())));
          }
          rest = rest.subspan(batch.size());
        }
      }
    }
  }

 private:
  static void arrange(Cohort& cohort) {
    std::ranges::sort(cohort.jobs, {}, [](const Job& job) {
      return std::pair(scattered(job.batch), scattered(job.place.row));
    });
    cohort.estimate = total_seconds(cohort.jobs);
  }

  // Of its dearest jobs, in the sizes in which it has none of its own.
  static void add_miniatures(Family& family, PlannedSweep planned, std::uint16_t kind) {
    std::vector<std::size_t> dearest;
    for (const auto& [size, cohort] : std::views::reverse(family.cohorts)) {
      for (const Job& job : cohort.jobs | std::views::take(2 * enough_jobs - dearest.size()))
        dearest.push_back(job.place.row);
    }
    planned.sweep = planned.sweep->miniatures(dearest);
    if (!planned.sweep) return;
    for (const Job& job : list_jobs({.sweeps = {planned}}, {})) {
      if (job.family != kind) continue;
      Cohort& cohort = family.cohorts.try_emplace(size_class(job), Cohort{planned.sweep, true}).first->second;
      if (cohort.is_miniature) cohort.jobs.push_back(job);
    }
    for (auto& [size, cohort] : family.cohorts) {
      if (cohort.is_miniature) arrange(cohort);
    }
  }

  void refit(Family& family) const {
    family.seconds = 0;
    for (auto& [size, cohort] : family.cohorts) {
      cohort.per_job = predict_seconds(family.timings, cohort.mean_estimate());
      const double most =
          time_per_job_.value_or(TimeRange::endless) * static_cast<double>(cohort.jobs.size());
      if (!cohort.is_miniature) family.seconds += std::min(cohort.total().likely, most);
    }
  }

  // A family gets time by its share of the whole, and each is tried once, whatever its estimates say.
  bool probe_cheapest(double left) {
    constexpr double least_share = 0.03;
    constexpr double most_surprise = 10;
    double whole = 1e-9;
    for (const auto& [name, family] : families_) whole += family.seconds;
    std::vector<std::tuple<double, Family*, Cohort*>> choices;
    for (auto& [name, family] : families_) {
      const auto is_wanted = [](const auto& entry) {
        return !entry.second.is_miniature && entry.second.is_open();
      };
      if (std::ranges::none_of(family.cohorts, is_wanted)) continue;
      Cohort* cheapest = nullptr;
      const auto price = [](const Cohort& cohort) { return cohort.spent + cohort.next_probe_seconds(); };
      for (auto& [size, cohort] : family.cohorts) {
        if (!cohort.is_open() || 2 * cohort.spent_in_vain > left) continue;
        if (family.was_probed && cohort.next_probe_seconds() > most_surprise * left) continue;
        if (cheapest == nullptr || price(cohort) < price(*cheapest)) cheapest = &cohort;
      }
      if (cheapest == nullptr) continue;
      const double share = family.timings.empty() ? 1 : std::max(family.seconds / whole, least_share);
      const double rank =
          family.was_probed ? price(*cheapest) / share : std::min(price(*cheapest), sampling_.seconds / 10);
      choices.emplace_back(rank, &family, cheapest);
    }
    if (choices.empty() || left < sampling_.seconds / 100) return false;
    const auto [rank, family, cohort] =
        std::ranges::min(choices, {}, [](const auto& choice) { return std::get<0>(choice); });
    const double patience = std::max(most_surprise * cohort->next_probe_seconds(), sampling_.seconds / 10);
    probe(*family, *cohort, std::min(patience, choices.size() > 1 ? left / 2 : left));
    refit(*family);
    return true;
  }

  void probe(Family& family, Cohort& cohort, double most_seconds) {
    const double least_seconds = sampling_.seconds / 500;
    const double start = sampling_.clock();
    double estimate = 0;
    double seconds = 0;
    std::size_t count = 0;
    do {
      const std::span<const Job> batch = cohort.next_batch();
      cohort.probed += batch.size();
      const double before = sampling_.clock();
      const std::vector<double> ends = solve_some(*cohort.sweep, batch, start + most_seconds);
      const double taken = sampling_.clock() - before;
      if (ends.size() < batch.size() &&
          ends.size() < std::clamp<std::size_t>(batch.size() / 16, 4, enough_jobs)) {
        // It may tell only that the batch takes longer, which is news if the family's line says otherwise.
        const double least = 2 * taken / static_cast<double>(batch.size());
        if (const std::optional<double> usual = usual_seconds(ends)) {
          family.timings.push_back({cohort.mean_estimate(), std::max(least, *usual)});
        } else if (!family.timings.empty() && least > cohort.per_job.likely) {
          family.timings.push_back({cohort.mean_estimate(), least});
        }
        cohort.spent_in_vain = std::max(cohort.spent_in_vain, taken);
        // With no other batch to learn from, it may get more time later.
        if (!cohort.is_open() && taken >= most_seconds / 2) cohort.probed -= batch.size();
        break;
      }
      family.unevenness.note(before, ends);
      // The first jobs fill the workspace, so the later half tells what the rest would take.
      const std::size_t half = ends.size() / 2;
      const double pace =
          half == 0 ? 0 : (before + taken - ends[half - 1]) / static_cast<double>(ends.size() - half);
      seconds += taken + pace * static_cast<double>(batch.size() - ends.size());
      estimate += total_seconds(batch);
      count += batch.size();
      cohort.is_exact = cohort.is_exact && ends.size() == batch.size();
    } while (cohort.is_open() && sampling_.clock() - start < least_seconds);
    family.was_probed = true;
    cohort.spent += sampling_.clock() - start;
    if (count == 0) return;
    cohort.probed_estimate += estimate;
    cohort.probed_seconds += seconds;
    family.timings.push_back(
        {estimate / static_cast<double>(count), std::max(seconds / static_cast<double>(count), 1e-8)});
  }

  // Returns when each job ended, up to the first that did not.
  std::vector<double> solve_some(const Sweep& sweep, std::span<const Job> batch, double end) {
    const double start = sampling_.clock();
    std::vector<double> ends;
    const auto solve = [&] {
      const std::unique_ptr<Workspace> workspace = sweep.open_workspace(batch[0].place.row, memory_.pool());
      for (const Job& job : batch) {
        if (!solve_job(sweep, job, workspace.get(), end)) return;
        ends.push_back(sampling_.clock());
        if (ends.size() >= enough_jobs && ends.back() - start > sampling_.seconds / 20) return;
      }
    };
    try {
      memory_.watch(std::ref(solve),
                    [&] { return Budget(sampling_.stop).exhausted() || sampling_.clock() > end; });
    } catch (const std::exception&) {
      // A job that fails, for memory or otherwise, gives no timing. The run will say why.
      ends.clear();
    }
    memory_.settle();
    return ends;
  }

  // A budget goes by the wall clock, so on a busy machine the job is asked again.
  bool solve_job(const Sweep& sweep, const Job& job, Workspace* workspace, double end) {
    while (!Budget(sampling_.stop).exhausted()) {
      const double left = end - sampling_.clock();
      if (left <= 0) break;
      Budget budget(sampling_.stop, deadline_after(Budget::Clock::now(), left));
      JobContext context{
          .workspace = workspace, .budget = budget, .memory = memory_.pool(), .is_rehearsal = true};
      if (sweep.solve(job.place.row, context).finished) return true;
      if (!budget.exhausted() || workspace == nullptr || !workspace->resumable()) break;
    }
    return false;
  }

  const Sampling& sampling_;
  std::optional<double> time_per_job_;
  MemoryAccount memory_;
  std::map<std::pair<std::uint32_t, std::uint16_t>, Family> families_;
};

}  // namespace

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

void sample_times(const Plan& plan, std::span<const Job> jobs, const Sampling& sampling,
                  const TimeListener& listener) {
  Sampler sampler(plan, jobs, sampling);
  with_threads(1, [&] { sampler.run(); });
  sampler.report(listener);
}

}  // namespace gamesweep::jobs
