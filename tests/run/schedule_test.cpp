#include "jobs/run/schedule.hpp"

#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "tests/run/toy_game.hpp"

namespace gamesweep::jobs {
namespace {

TEST(Shards, AreBalancedAndSplitOnlyOversizedBatches) {
  std::mt19937 random(1992);
  for (int round = 0; round < 200; ++round) {
    std::vector<JobEstimate> estimates(1 + random() % 200);
    const std::size_t batches = 1 + random() % 30;
    for (JobEstimate& estimate : estimates)
      estimate = {std::to_string(random() % batches), 1.0 + static_cast<double>(random() % 50)};
    Toy toy;
    toy.estimate = [&](std::int64_t n) { return estimates[n]; };
    std::vector<Job> jobs = list_jobs(toy.plan({{0, estimates.size() - 1}}), {});
    std::vector<double> loads(1 + random() % 9);
    assign_shards(jobs, loads.size());

    ASSERT_EQ(jobs.size(), estimates.size());
    std::map<std::string, double> costs;
    std::map<std::string, std::set<std::size_t>> homes;
    for (const Job& job : jobs) {
      loads.at(job.shard) += job.seconds;
      costs[estimates[job.place.row].batch] += job.seconds;
      homes[estimates[job.place.row].batch].insert(job.shard);
    }
    const double share = std::reduce(loads.begin(), loads.end()) / static_cast<double>(loads.size());
    double largest_piece = 50;
    for (const auto& [batch, cost] : costs) {
      ASSERT_TRUE(cost > share || homes[batch].size() == 1);
      largest_piece = std::max(largest_piece, std::min(cost, share));
    }
    ASSERT_LE(std::ranges::max(loads) - std::ranges::min(loads), largest_piece);
  }
}

std::vector<std::uint32_t> order_of_taking(const std::vector<double>& seconds, std::size_t workers,
                                           const std::function<bool(const Job&)>& is_solitary = {}) {
  Toy toy;
  toy.estimate = [&](std::int64_t n) { return JobEstimate{"", seconds[n]}; };
  BatchQueue queue(list_jobs(toy.plan({{0, seconds.size() - 1}}), {}), workers, is_solitary);
  std::vector<std::uint32_t> rows;
  while (rows.size() < seconds.size()) rows.push_back(queue.take(rows.size() % workers).front().place.row);
  EXPECT_TRUE(queue.take(0).empty());
  return rows;
}

TEST(BatchQueue, CheapJobsComeFirst) {
  EXPECT_THAT(order_of_taking({0.3, 0.1, 0.2}, 1), testing::ElementsAre(1, 2, 0));
  EXPECT_THAT(order_of_taking({1e9, 0.1, 500, 0.2}, 2), testing::ElementsAre(1, 3, 2, 0));
}

TEST(BatchQueue, ABatchThatWouldBeTheTailStartsEarly) {
  EXPECT_THAT(order_of_taking({0.01, 0.5, 0.02, 0.4}, 2), testing::ElementsAre(1, 3, 2, 0));
  EXPECT_THAT(order_of_taking({2, 3, 30, 4}, 2), testing::ElementsAre(0, 2, 1, 3));
}

TEST(BatchQueue, ABatchThatNobodyCanHelpWithStartsBeforeACostlierOne) {
  const auto is_solitary = [](const Job& job) { return job.place.row == 0; };
  EXPECT_THAT(order_of_taking({0.2, 0.5, 0.02, 0.4}, 2, is_solitary), testing::ElementsAre(0, 1, 3, 2));
}

}  // namespace
}  // namespace gamesweep::jobs
