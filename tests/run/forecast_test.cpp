#include "jobs/run/forecast.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "jobs/cluster/advice.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/run/run.hpp"
#include "tests/run/toy_game.hpp"

namespace gamesweep::jobs {
namespace {

using testing::HasSubstr;

// Its clock moves only by the toy's imagined work.
class Forecasting : public testing::Test {
 protected:
  Forecasting() {
    toy.work = [this](std::int64_t n, ToyWorkspace&, JobContext&) {
      const bool fits = now + seconds(n) <= sampling.seconds;
      now = std::min(now + seconds(n), sampling.seconds);
      return fits;
    };
  }

  // Each job is twice as large as the last, and its estimate is wrong in scale and in slope.
  void grow() {
    toy.estimate = [](std::int64_t n) { return JobEstimate{"", 1e-3 * std::pow(1.8, n)}; };
    seconds = [](std::int64_t n) { return 0.1 * std::pow(2.0, n); };
  }

  void forecast(std::int64_t last, std::optional<double> time_per_job = {}) {
    now = 0;
    plan = toy.plan({{0, last}});
    plan.limits.time_per_job = time_per_job;
    tracker.emplace(survey(plan, {.resources = {1, sampling.memory}}));
    jobs = tracker->unsolved_jobs();
    made.emplace(plan, tracker->results(), jobs, sampling);
  }

  static void expect_near(const TimeRange& time, double truth) {
    EXPECT_TRUE(time.is_known());
    EXPECT_THAT(truth, testing::AllOf(testing::Ge(time.low), testing::Le(time.high)));
    EXPECT_NEAR(std::log2(time.likely / truth), 0, 1) << time.likely << " for " << truth;
  }

  Toy toy;
  double now = 0;
  std::function<double(std::int64_t)> seconds;
  Sampling sampling{.seconds = 1000, .memory = std::size_t{8} << 30, .clock = [this] { return now; }};
  Plan plan;
  std::optional<JobTracker> tracker;
  std::vector<Job> jobs;
  std::optional<Forecast> made;
};

TEST_F(Forecasting, TheTimingsCorrectTheEstimates) {
  grow();
  forecast(20);
  expect_near(made->time(jobs, 1), seconds(21));
  EXPECT_LE(std::ranges::max(toy.asked), 14);
}

TEST_F(Forecasting, FarBeyondTheTimingsItDoesNotKnowUnlessTheJobsAreLimited) {
  grow();
  forecast(45);
  EXPECT_FALSE(made->time(jobs, 1).is_known());
  forecast(45, 3600);
  expect_near(made->time(jobs, 1), seconds(16) + 30 * 3600);
  expect_near(made->time(jobs, 10), (seconds(16) + 30 * 3600) / 10);
  EXPECT_NEAR(static_cast<double>(made->over_budget(jobs, 1)), 30, 1);
}

TEST_F(Forecasting, AJobThatNeverEndsGivesOnlyALowerBound) {
  seconds = [](std::int64_t) { return 1e9; };
  forecast(0);
  EXPECT_EQ(time_text(made->time(jobs, 1)), "not known (likely over 17 min)");
}

TEST_F(Forecasting, ThreadsShareBatchesButNotAJobThatCannotUseThem) {
  seconds = [](std::int64_t) { return 100.0; };
  forecast(999);
  expect_near(made->time(jobs, 1), 1e5);
  expect_near(made->time(jobs, 50), 2000);
  EXPECT_NEAR(std::log10(static_cast<double>(made->solved_within(jobs, 2, 5000))), 2, 0.1);
  toy.estimate = [](std::int64_t) { return JobEstimate{"all"}; };
  forecast(999);
  expect_near(made->time(jobs, 50), 1e5);
}

TEST_F(Forecasting, ALimitCutsOnlyTheDearFewOfAnUnevenBatch) {
  toy.estimate = [](std::int64_t n) { return JobEstimate{std::to_string(n / 50), 1}; };
  seconds = [](std::int64_t n) { return n % 10 == 0 ? 30.0 : 1.0; };
  forecast(4999, 2);
  EXPECT_NEAR(static_cast<double>(made->over_budget(jobs, 1)), 500, 100);
  EXPECT_NEAR(made->time(jobs, 1).likely, 5500, 1500);
}

TEST_F(Forecasting, TheAdviceIsTheFewestShardsThatEndInTime) {
  seconds = [](std::int64_t) { return 100.0; };
  forecast(999);
  now = 0;
  EXPECT_THAT(
      advise(plan, *tracker, {.shards = 2, .threads = 2, .seconds = 3 * 3600}, sampling),
      testing::ElementsAre(HasSubstr("slowest of 2 shards on 2 threads: about 7 h"), HasSubstr("requeue"),
                           HasSubstr("--shards 16 and --time=1:"), HasSubstr("about 5")));
}

std::set<std::string> miniature_keys(std::string_view game, const std::vector<std::string>& words,
                                     const std::vector<std::string>& columns) {
  const Plan plan = plan_from_words(game, words, all_games());
  const Sweep& whole = *plan.sweeps[0].sweep;
  const std::unique_ptr<Sweep> small = whole.miniatures(std::vector<std::size_t>{0});
  std::set<std::string> keys;
  for (std::size_t job = 0; small && job < small->size(); ++job) {
    if (small->estimate(job).family != whole.estimate(0).family) continue;
    EXPECT_LT(small->estimate(job).seconds, whole.estimate(0).seconds);
    const std::vector<Column> all = small->columns();
    std::string key;
    for (const std::string& name : columns)
      key += to_text(small->key(job).at(std::ranges::find(all, name, &Column::name) - all.begin())) + ' ';
    keys.insert(key);
  }
  return keys;
}

TEST(Miniatures, KeepTheKindOfTheirJob) {
  using testing::IsSupersetOf;
  EXPECT_THAT(miniature_keys("zigzag", {"rows=13", "cols=13"}, {"shape", "start", "goal_b"}),
              IsSupersetOf({"11x11 5,5 10,10 ", "11x13 5,5 10,12 ", "9x9 4,4 8,8 "}));
  EXPECT_THAT(
      miniature_keys("zigzag", {"rows=4", "cols=4..9", "grid=king", "where=cols == 5"}, {"shape", "grid"}),
      IsSupersetOf({"4x4 king ", "3x5 king "}));
  // A mirror settles even sides, so those are of another family.
  EXPECT_THAT(miniature_keys("cram", {"rows=4", "cols=9"}, {"shape"}),
              testing::AllOf(IsSupersetOf({"4x7 ", "4x5 "}), testing::Not(testing::Contains("4x8 "))));
  EXPECT_THAT(miniature_keys("cram", {"board=..../.#../...."}, {}), testing::IsEmpty());
}

}  // namespace
}  // namespace gamesweep::jobs
