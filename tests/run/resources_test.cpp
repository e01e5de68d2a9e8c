#include "jobs/run/resources.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

class DefaultResources : public testing::Test {
 protected:
  void SetUp() override { TearDown(); }
  void TearDown() override {
    for (const char* name :
         {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU"})
      ::unsetenv(name);
  }
  [[nodiscard]] std::size_t threads() const { return default_threads(root.path()); }
  [[nodiscard]] double mebibytes() const {
    return static_cast<double>(default_memory(root.path())) / (1 << 20);
  }

  ScratchFolder root;
};

TEST_F(DefaultResources, ObeyAnAncestorInCgroupsVersion2) {
  root.write("proc/self/cgroup", "0::/user/job\n");
  root.write("sys/fs/cgroup/user/job/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/user/job/memory.max", "max\n");
  EXPECT_EQ(threads(), default_threads(root.path() / "nothing"));
  root.write("sys/fs/cgroup/user/cpu.max", "50000 100000\n");
  root.write("sys/fs/cgroup/user/memory.max", "104857600\n");
  EXPECT_EQ(threads(), 1);
  EXPECT_NEAR(mebibytes(), 85, 0.01);
}

TEST_F(DefaultResources, ObeyCgroupsVersion1) {
  root.write("proc/self/cgroup", "4:memory:/job\n3:cpu,cpuacct:/job\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "209715200\n");
  EXPECT_EQ(threads(), 1);
  EXPECT_NEAR(mebibytes(), 170, 0.01);
}

TEST_F(DefaultResources, ObeySlurm) {
  ::setenv("SLURM_CPUS_PER_TASK", "3", 1);
  ::setenv("SLURM_MEM_PER_CPU", "100", 1);
  EXPECT_NEAR(mebibytes(), 255, 0.01);
  ::setenv("SLURM_CPUS_PER_TASK", "1", 1);
  ::setenv("SLURM_MEM_PER_NODE", "40", 1);
  EXPECT_EQ(threads(), 1);
  EXPECT_NEAR(mebibytes(), 34, 0.01);
}

TEST_F(DefaultResources, RanksDivideWhatIsTheNodesButNotWhatIsATasks) {
  EXPECT_EQ(default_threads(root.path(), 4096), 1);
  EXPECT_NEAR(static_cast<double>(default_memory(root.path(), 4)) / (1 << 20), mebibytes() / 4, 0.01);
  ::setenv("SLURM_CPUS_PER_TASK", "1", 1);
  ::setenv("SLURM_MEM_PER_CPU", "20", 1);
  EXPECT_EQ(default_memory(root.path(), 4), default_memory(root.path()));
  ::setenv("SLURM_MEM_PER_NODE", "40", 1);
  EXPECT_NEAR(static_cast<double>(default_memory(root.path(), 4)) / (1 << 20), 8.5, 0.01);
}

// As when the last hard job of a sweep is on a worker, and the main thread has run out of batches.
TEST(WithThreads, AWaitingMainThreadHelpsAWorker) {
  // It offers work again and again, since oneTBB may sleep through a single task.
  const auto comes_true = [](tbb::task_group& group, const std::atomic<bool>& flag) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    for (; !flag && std::chrono::steady_clock::now() < deadline; group.run([] {}))
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return flag.load();
  };
  with_threads(2, [&] {
    std::atomic<bool> started = false;
    std::atomic<bool> helped = false;
    tbb::task_group jobs;
    jobs.run([&] {
      started = true;
      tbb::task_group helpers;
      helpers.run([&] { helped = true; });
      EXPECT_TRUE(comes_true(helpers, helped));
      helpers.wait();
    });
    EXPECT_TRUE(comes_true(jobs, started));
    jobs.wait();
  });
}

}  // namespace
}  // namespace gamesweep::jobs
