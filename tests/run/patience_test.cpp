#include "jobs/run/patience.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <thread>

#include "jobs/run/executor.hpp"
#include "jobs/text/log.hpp"
#include "tests/run/toy_game.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

struct ImaginedJob {
  JobEstimate estimate;
  double seconds = 0;
  std::uint16_t family = 0;
};

// One worker's night, in imagined time.
struct Night {
  Night(std::vector<ImaginedJob> jobs, double limit) {
    Toy toy;
    toy.estimate = [&](std::int64_t n) { return jobs[n].estimate; };
    std::vector<Job> listed = list_jobs(toy.plan({{0, jobs.size() - 1}}), {});
    for (Job& job : listed) job.family = jobs[job.place.row].family;
    BatchQueue queue(listed, 1);
    Pace pace;
    for (auto batch = queue.take(0); !batch.empty() && now < limit; batch = queue.take(0)) {
      for (Lineup lineup(batch, pace); !lineup.empty() && now < limit;) {
        const Lineup::Step step = lineup.next_step(queue.next(), least_slice(limit));
        if (step.rank) {
          queue.put_back(lineup.rest(), *step.rank);
          break;
        }
        double& needed = jobs[lineup.front().place.row].seconds;
        EXPECT_GT(needed, 0) << "it was solved before";
        const double seconds = std::min(needed, step.slice.value_or(needed));
        pace.note(lineup.front(), seconds, seconds < needed);
        now += seconds;
        needed -= seconds;
        needed == 0 ? lineup.remove_front(seconds) : lineup.set_front_aside(seconds);
        if (now <= limit) ++(needed == 0 ? solved : stops);
      }
    }
  }

  double now = 0;
  std::size_t solved = 0;
  std::size_t stops = 0;
};

std::size_t solved_in_best_order(std::vector<ImaginedJob> jobs, double limit) {
  std::ranges::sort(jobs, {}, &ImaginedJob::seconds);
  const auto is_late = [&](const ImaginedJob& job) { return (limit -= job.seconds) < 0; };
  return static_cast<std::size_t>(std::ranges::find_if(jobs, is_late) - jobs.begin());
}

// Boards over eight decades, whose starts differ a hundredfold. Some are hopeless.
std::vector<ImaginedJob> wide_range(std::mt19937& random, double bias) {
  const auto between = [&](double least, double most) {
    return std::pow(10.0, least + (most - least) * static_cast<double>(random() % 1000) / 1000);
  };
  std::vector<ImaginedJob> jobs;
  for (int board = 0; board < 40; ++board) {
    const double size = between(-2, 6);
    for (int start = 0; start < 15; ++start)
      jobs.push_back(
          {{std::to_string(board % 25), size * bias}, random() % 50 == 0 ? 1e9 : size * between(-1, 1)});
  }
  return jobs;
}

TEST(Patience, ANightEndsWithNearlyTheRowsOfTheBestOrder) {
  constexpr double night = 8 * 3600;
  std::mt19937 random(1992);
  for (const double bias : {0.01, 0.1, 1.0, 10.0, 100.0}) {
    const std::vector<ImaginedJob> jobs = wide_range(random, bias);
    EXPECT_GE(Night(jobs, night).solved * 100, solved_in_best_order(jobs, night) * 75) << bias;
  }
}

TEST(Patience, WithoutALimitEveryJobIsSolvedOnceAndSeldomStopped) {
  std::mt19937 random(1993);
  const std::vector<ImaginedJob> jobs = wide_range(random, 0.1);
  const Night night(jobs, 1e15);
  EXPECT_EQ(night.solved, jobs.size());
  EXPECT_LT(night.stops, jobs.size());
}

TEST(Patience, EqualJobsAreNotTakenInTurnsForBeingUnderestimated) {
  std::vector<ImaginedJob> jobs(30);
  for (std::size_t job = 0; job < jobs.size(); ++job) jobs[job] = {{std::to_string(job), 1}, 1000};
  EXPECT_GE(Night(jobs, 20'500).solved, 18);
}

TEST(Patience, AJobThatKeepsNoOtherWaitingIsNeverStopped) {
  EXPECT_EQ(Night({{{"a", 1e-3}, 1e6}}, 1e9).stops, 0);
  EXPECT_EQ(Night({{{"a", 1}, 1}, {{"b", 2}, 1e6}}, 1e9).stops, 0);
}

TEST(Patience, ABatchWhoseJobsShareOneComputationGivesWayToo) {
  std::vector<ImaginedJob> jobs(1000, {{"shared", 1e-6}, 1e9});
  jobs.push_back({{"other", 10}, 10, 1});
  EXPECT_EQ(Night(jobs, 3600).solved, 1);
}

// Job 1 seems the cheapest, and ends only after the others, however often it is asked.
class SettingAside : public testing::TestWithParam<bool> {
 protected:
  SettingAside() {
    set_verbosity(Verbosity::warnings);
    toy.estimate = [](std::int64_t n) {
      return JobEstimate{GetParam() ? "all" : std::to_string(n), n == 1 ? 1e-6 : 2e-6};
    };
    toy.work = [this](std::int64_t n, ToyWorkspace& space, JobContext& context) {
      if (n != 1) return true;
      EXPECT_EQ(space.steps++, tries++) << "its work is lost";
      if (std::ranges::count(toy.asked, 3) > 0 && !execution.time_per_job) return true;
      const Instant start = Budget::Clock::now();
      while (!context.budget.exhausted() && seconds_since(start) < 120)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      return false;
    };
  }

  // What is recorded of job 1.
  std::vector<Status> run() {
    const Plan plan = toy.plan({{1, 3}});
    MemoryAccount memory(std::size_t{8} << 30);
    memory.open_pool(1 << 20);
    std::vector<Status> statuses;
    execution.record = [&](RowRef place, const Attempt& attempt) {
      if (place.row == 0) statuses.push_back(attempt.status);
    };
    EXPECT_FALSE(execute(plan, list_jobs(plan, {}), memory, execution));
    return statuses;
  }

  ScratchFolder folder;
  Execution execution{.least_slice = 1e-3, .progress_folder = folder.path()};
  Toy toy;
  std::int64_t tries = 0;
};

TEST_P(SettingAside, TheJobGoesOnLaterWithItsWork) {
  std::vector<Status> statuses = run();
  ASSERT_GE(statuses.size(), 2);
  EXPECT_EQ(statuses.back(), Status::solved);
  statuses.pop_back();
  EXPECT_THAT(statuses, testing::Each(Status::pending));
}

TEST_P(SettingAside, TheTimePerJobStillEndsIt) {
  execution.time_per_job = 0.05;
  const std::vector<Status> statuses = run();
  EXPECT_EQ(std::ranges::count(statuses, Status::over_budget), 1);
  EXPECT_EQ(statuses.back(), Status::over_budget);
}

TEST_P(SettingAside, NotAfterATenthOfTheTimePerJob) {
  execution.time_per_job = 9 * execution.least_slice;
  EXPECT_THAT(run(), testing::ElementsAre(Status::over_budget));
}

TEST(Patience, ABatchThatCannotBeSavedIsLeftBeforeAHopelessJob) {
  Toy toy;
  toy.estimate = [](std::int64_t n) {
    return JobEstimate{n < 2 ? "first" : "second", std::array{1e-6, 1e15, 2e-6, 3e-6}.at(n)};
  };
  const Plan plan = toy.plan({{0, 3}});
  MemoryAccount memory(std::size_t{8} << 30);
  memory.open_pool(1 << 20);
  EXPECT_FALSE(execute(plan, list_jobs(plan, {}), memory, {.record = [](RowRef, const Attempt&) {}}));
  EXPECT_THAT(toy.asked, testing::ElementsAre(0, 2, 3, 1));
}

TEST(Patience, ABatchThatReturnsDoesNotRestoreWhatFilledTheMemory) {
  set_verbosity(Verbosity::warnings);
  Toy toy;
  toy.estimate = [](std::int64_t n) {
    return JobEstimate{n < 3 ? "first" : "second", std::array{1e-6, 2e-6, 1e15, 1e6}.at(n)};
  };
  toy.work = [](std::int64_t n, ToyWorkspace& space, JobContext& /*context*/) {
    EXPECT_EQ(space.ballast, 0) << n;
    if (n != 0) return true;
    space.ballast = 1000;
    space.memory.resize(std::size_t{1} << 30U);
    return true;
  };
  const Plan plan = toy.plan({{0, 3}});
  const ScratchFolder folder;
  MemoryAccount memory(std::size_t{8} << 30);
  memory.open_pool(1 << 20);
  EXPECT_FALSE(execute(plan, list_jobs(plan, {}), memory,
                       {.progress_folder = folder.path(), .record = [](RowRef, const Attempt&) {}}));
  EXPECT_THAT(toy.asked, testing::ElementsAre(0, 1, 3, 2));
}

INSTANTIATE_TEST_SUITE_P(InOneBatchOrSeveral, SettingAside, testing::Bool());

}  // namespace
}  // namespace gamesweep::jobs
