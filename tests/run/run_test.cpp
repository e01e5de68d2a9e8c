#include "jobs/run/run.hpp"

#include <gmock/gmock.h>
#include <oneapi/tbb/task_group.h>

#include <set>
#include <thread>

#include "jobs/run/executor.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/store/saved_progress.hpp"
#include "jobs/text/log.hpp"
#include "tests/run/toy_game.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

void wait_until(const std::function<bool()>& condition) {
  const Instant start = Budget::Clock::now();
  while (!condition()) {
    ASSERT_LT(seconds_since(start), 120) << "the wait would never end";
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

class Running : public testing::Test {
 protected:
  Running() { set_verbosity(Verbosity::warnings); }

  // Returns the jobs that were tried.
  std::vector<std::int64_t> run(const Plan& plan) {
    stop = false;
    run_plan(plan, settings, stop);
    return std::exchange(toy.asked, {});
  }
  [[nodiscard]] std::vector<std::string> stored(const std::string& column, std::size_t sweep = 0) const {
    return texts_of(read_results(settings.output).sweeps.at(sweep).jobs, column);
  }
  void share_one_batch() {
    toy.estimate = [](std::int64_t) { return JobEstimate{"all"}; };
  }

  ScratchFolder folder;
  RunSettings settings{.resources = {1, std::size_t{8} << 30}, .output = folder.path() / "out.h5"};
  std::atomic<bool> stop;
  Toy toy;
};

TEST_F(Running, SolvesOnlyWhatIsNewAndLosesNothing) {
  EXPECT_THAT(run(toy.plan({{2, 3}})), ElementsAre(2, 3));
  EXPECT_THAT(run(toy.plan({{1, 4}})), ElementsAre(1, 4));
  EXPECT_THAT(run(toy.plan({{9, 9}})), ElementsAre(9));
  EXPECT_THAT(run(toy.plan({{9, 9}, {1, 4}})), IsEmpty());
  EXPECT_THAT(stored("square", 1), ElementsAre("1", "4", "9", "16"));
  EXPECT_EQ(read_results(settings.output).sweeps[1].array_rows.at("copies/3"), 2);
  EXPECT_THAT(read_results(settings.output).retained, IsEmpty());
}

TEST_F(Running, NewRulesOrAFreshRunSolveAgain) {
  run(toy.plan({{1, 2}}));
  ++toy.game.rules_version;
  EXPECT_THAT(run(toy.plan({{1, 1}})), ElementsAre(1));
  settings.fresh = true;
  EXPECT_THAT(run(toy.plan({{1, 1}})), ElementsAre(1));
  EXPECT_THAT(read_results(settings.output).retained, IsEmpty());
}

TEST_F(Running, AJobOfTwoSweepsIsSolvedOnce) {
  EXPECT_THAT(run(toy.plan({{1, 2}, {2, 3}})), ElementsAre(1, 2, 3));
  EXPECT_THAT(stored("square", 1), ElementsAre("4", "9"));
}

TEST_F(Running, AFailedJobStopsNoOtherAndSpoilsNoWorkspace) {
  share_one_batch();
  toy.work = [](std::int64_t n, ToyWorkspace& space, JobContext&) {
    EXPECT_EQ(space.steps, 0);
    if (n != 2) return true;
    space.steps = -1;
    throw std::runtime_error("a planted fault");
  };
  run(toy.plan({{1, 3}}));
  EXPECT_THAT(stored("status"), ElementsAre("solved", "failed", "solved"));
  EXPECT_THAT(stored("outcome"), ElementsAre("odd one", "unknown", "odd one"));
  EXPECT_THAT(run(toy.plan({{1, 3}})), ElementsAre(2));
}

TEST_F(Running, AJobOverItsBudgetKeepsWhatItProvedAndComesLastNextTime) {
  toy.work = [](std::int64_t n, ToyWorkspace&, JobContext& context) {
    if (n == 1) wait_until([&] { return context.budget.exhausted(); });
    return n != 1;
  };
  Plan plan = toy.plan({{1, 2}});
  plan.limits.time_per_job = 0.001;
  run(plan);
  EXPECT_THAT(stored("status"), ElementsAre("over-budget", "solved"));
  EXPECT_EQ(stored("note")[0], "not zero");
  toy.work = [](auto&&...) { return true; };
  EXPECT_THAT(run(toy.plan({{1, 3}})), ElementsAre(3, 1));
  EXPECT_THAT(stored("nodes"), ElementsAre("2", "1", "1"));
}

TEST_F(Running, AnInterruptedJobHasNotFailedAndKeepsItsProgress) {
  toy.work = [&](std::int64_t n, ToyWorkspace& space, JobContext&) -> bool {
    space.steps = 10 * n;
    stop = n == 2;
    throw Interrupted();
  };
  run(toy.plan({{1, 2}}));
  EXPECT_THAT(stored("status"), ElementsAre("over-budget", "pending"));
  toy.work = [](std::int64_t n, ToyWorkspace& space, JobContext&) { return space.steps == 10 * n; };
  run(toy.plan({{1, 2}}));
  EXPECT_THAT(stored("status"), ElementsAre("solved", "solved"));
}

TEST_F(Running, AJobThatWasCrowdedOutIsTriedAlone) {
  settings.resources.threads = 2;
  std::atomic<int> holders = 0;
  std::atomic<int> refusals = 0;
  toy.work = [&](std::int64_t n, ToyWorkspace& space, JobContext& context) {
    if (n == 2) wait_until([&] { return holders > 0; });
    const std::size_t wanted = context.memory.capacity() + (n == 3 ? 1 : 0);
    if (!space.memory.try_resize(wanted)) {
      ++refusals;
      throw OutOfBudget(wanted);
    }
    ++holders;
    wait_until([&] { return refusals >= 2; });
    return true;
  };
  run(toy.plan({{1, 3}}));
  EXPECT_THAT(stored("status"), ElementsAre("solved", "solved", "failed"));
}

TEST_F(Running, AJobThatFailsForMemoryGoesOnWithMoreAndBurdensNoOther) {
  share_one_batch();
  std::int64_t room = 10;
  std::vector<std::int64_t> found;
  // Job 2 needs 15 steps in memory, and each other job 6 beside what is there.
  toy.work = [&](std::int64_t n, ToyWorkspace& space, JobContext&) {
    found.push_back(space.steps);
    space.steps = std::min(n == 2 ? 15 : space.steps + 6, room);
    if (space.steps == room) throw OutOfBudget(1);
    return true;
  };
  const Plan plan = toy.plan({{2, 4}});
  EXPECT_THAT(run(plan), ElementsAre(2, 3, 4, 4));
  EXPECT_THAT(stored("status"), ElementsAre("failed", "solved", "solved"));
  EXPECT_THAT(run(plan), ElementsAre(2));
  room = 20;
  run(plan);
  EXPECT_THAT(found, ElementsAre(0, 0, 6, 0, 10, 10));
  EXPECT_FALSE(std::filesystem::exists(progress_folder_of(settings.output)));
}

TEST_F(Running, AStopMakesNoJobFailForWhatAnotherLeftInMemory) {
  share_one_batch();
  toy.work = [&](std::int64_t n, ToyWorkspace& space, JobContext&) {
    if (space.steps > 0) throw OutOfBudget(1);
    space.steps = 1;
    stop = n == 1;
    return true;
  };
  EXPECT_THAT(run(toy.plan({{1, 2}})), ElementsAre(1));
  EXPECT_THAT(run(toy.plan({{1, 2}})), ElementsAre(2, 2));
  EXPECT_THAT(stored("status"), ElementsAre("solved", "solved"));
}

TEST_F(Running, AnAnswerThatCannotBeRecordedStopsAndSavesTheOtherJobs) {
  std::atomic<bool> started = false;
  toy.estimate = [](std::int64_t n) { return JobEstimate{std::to_string(n)}; };
  toy.work = [&](std::int64_t n, ToyWorkspace& space, JobContext& context) {
    if (n == 2) started = true;
    wait_until([&] { return n == 1 ? started.load() : context.budget.exhausted(); });
    EXPECT_FALSE(tbb::is_current_task_group_canceling());
    space.steps = 42;
    return n == 1;
  };
  const Plan plan = toy.plan({{1, 2}});
  MemoryAccount memory(std::size_t{8} << 30);
  ToyWorkspace copy(memory.open_pool(1 << 20));
  const auto record = [](RowRef place, const Attempt&) {
    if (place.row == 0) throw std::length_error("a planted fault");
  };
  EXPECT_THROW(execute(plan, list_jobs(plan, {}), memory,
                       {.threads = 2, .stop = &stop, .progress_folder = folder.path(), .record = record}),
               std::length_error);
  EXPECT_TRUE(SavedProgress(folder.path(), toy.game, "2").restore(copy));
  EXPECT_EQ(copy.steps, 42);
}

TEST_F(Running, ASaveThatFailsStopsTheRun) {
  settings.save_every = 0.001;
  toy.work = [&](std::int64_t, ToyWorkspace&, JobContext& context) {
    folder.write(progress_folder_of(settings.output), "a file in the way");
    wait_until([&] { return context.budget.save_due(); });
    context.budget.save_if_due();
    return !context.budget.exhausted();
  };
  EXPECT_THROW(run(toy.plan({{1, 2}})), std::runtime_error);
  EXPECT_THAT(stored("status"), ElementsAre("pending", "pending"));
}

TEST_F(Running, ProgressThatIsSoundButOfNoUseIsLeftAlone) {
  share_one_batch();
  MemoryPool memory(0);
  const std::filesystem::path file =
      SavedProgress(progress_folder_of(settings.output), toy.game, "all").path();
  SavedProgress other(folder.path(), toy.game, "any");
  other.save(ToyWorkspace(memory));
  folder.write(file, contents_of(other.path()));
  EXPECT_THAT(run(toy.plan({{1, 1}})), IsEmpty());
  EXPECT_THAT(stored("status"), ElementsAre("failed"));
  EXPECT_EQ(contents_of(file), contents_of(other.path()));
  folder.write(file, "damaged, and so of no use to anyone");
  EXPECT_THAT(run(toy.plan({{1, 1}})), ElementsAre(1));
}

TEST_F(Running, ProgressIsRefusedOnceForAWholeBatch) {
  share_one_batch();
  MemoryPool memory(0);
  SavedProgress(progress_folder_of(settings.output), toy.game, "all").save(ToyWorkspace(memory));
  int tries = 0;
  toy.while_restoring = [&] { throw std::runtime_error("try " + std::to_string(++tries)); };
  EXPECT_THAT(run(toy.plan({{1, 3}})), IsEmpty());
  EXPECT_THAT(stored("status"), ElementsAre("failed", "failed", "failed"));
  EXPECT_EQ(tries, 1);
}

TEST_F(Running, AStopWhileRestoringChangesNoFile) {
  toy.work = [&](std::int64_t, ToyWorkspace& space, JobContext&) {
    space.steps = 42;
    space.ballast = 1 << 20;
    return !(stop = true);
  };
  share_one_batch();
  run(toy.plan({{1, 1}}));
  const std::filesystem::path file =
      SavedProgress(progress_folder_of(settings.output), toy.game, "all").path();
  const std::string saved = contents_of(file);
  toy.while_restoring = [&] { stop = true; };
  EXPECT_THAT(run(toy.plan({{1, 1}})), IsEmpty());
  EXPECT_THAT(stored("status"), ElementsAre("pending"));
  EXPECT_TRUE(contents_of(file) == saved);
}

TEST_F(Running, AFaultOfTheConfigStopsTheRunAndKeepsItsAnswers) {
  toy.work = [](std::int64_t n, ToyWorkspace&, JobContext&) {
    if (n == 2) throw ConfigError("the rule loops");
    return true;
  };
  EXPECT_THROW(run(toy.plan({{1, 3}})), ConfigError);
  EXPECT_THAT(stored("status"), ElementsAre("solved", "failed", "pending"));
}

TEST_F(Running, AWorkerWithoutABatchHelpsASearch) {
  settings.resources.threads = 2;
  std::atomic<bool> helped = false;
  toy.work = [&](std::int64_t n, ToyWorkspace&, JobContext&) {
    if (n == 1) return true;
    tbb::task_group search;
    wait_until([&] {
      search.run([&] { helped = true; });  // Again and again, since oneTBB may sleep through a single task.
      return helped.load();
    });
    search.wait();
    return true;
  };
  run(toy.plan({{1, 2}}));
  EXPECT_TRUE(helped);
}

TEST_F(Running, ALongSearchGoesOnAfterEachStop) {
  toy.work = [&](std::int64_t, ToyWorkspace& space, JobContext&) { return !(stop = ++space.steps < 3); };
  for (const char* status : {"pending", "pending", "solved"}) {
    run(toy.plan({{5, 5}}));
    EXPECT_THAT(stored("status"), ElementsAre(status));
  }
  EXPECT_FALSE(std::filesystem::exists(progress_folder_of(settings.output)));
}

TEST_F(Running, ProgressAndAnswersReachTheDiskDuringAJob) {
  share_one_batch();
  settings.save_every = 0.001;
  const Plan plan = toy.plan({{1, 2}});
  toy.work = [&](std::int64_t n, ToyWorkspace& space, JobContext& context) {
    if (n == 1) return true;
    space.steps = 42;
    wait_until([&] { return context.budget.save_due(); });
    context.budget.save_if_due();
    ToyWorkspace copy(context.memory);
    EXPECT_TRUE(SavedProgress(progress_folder_of(settings.output), toy.game, "all").restore(copy));
    EXPECT_EQ(copy.steps, 42);
    EXPECT_TRUE(OutputLock::is_held(settings.output));
    wait_until([&] { return contents_of(journal_of(settings.output)).find("é1") != std::string::npos; });
    wait_until([&] { return std::filesystem::exists(settings.output); });
    return true;
  };
  EXPECT_THAT(run(plan), ElementsAre(1, 2));
  EXPECT_FALSE(OutputLock::is_held(settings.output));
}

TEST_F(Running, DamagedProgressNeverReachesAWorkspace) {
  MemoryPool memory(0);
  ToyWorkspace space(memory);
  SavedProgress progress(folder.path(), toy.game, "all");
  space.steps = 42;
  progress.save(space);
  const std::string sound = contents_of(progress.path());
  space.steps = 0;
  for (std::size_t at = 0; at < sound.size(); ++at) {
    std::string flipped = sound;
    flipped[at] ^= 1;
    for (const std::string& damaged : {flipped, sound.substr(0, at)}) {
      folder.write(progress.path(), damaged);
      EXPECT_THROW(progress.restore(space), std::runtime_error);
    }
  }
  SavedProgress other(folder.path(), toy.game, "any");
  folder.write(other.path(), sound);
  EXPECT_THROW(other.restore(space), std::runtime_error);
  EXPECT_EQ(space.steps, 0);
}

// Holds as many numbers as it has room for.
struct ForgetfulWorkspace : Workspace {
  using Entry = std::array<int, 256>;  // So that they outweigh the file's header, as a table does.

  explicit ForgetfulWorkspace(std::size_t most) : room(most) {}
  void save(ProgressWriter& writer) const override {
    for (const int number : numbers) writer.put(Entry{number});
  }
  void restore(ProgressReader& reader) override {
    for (Entry entry; reader.get(entry);) learn(entry[0]);
  }
  void learn(int number) {
    numbers.insert(number);
    if (numbers.size() > room) numbers.erase(numbers.begin());
  }

  std::size_t room;
  std::set<int> numbers;
};

TEST(SavedProgress, OutlivesRunsWithLessMemory) {
  ScratchFolder folder;
  const auto run = [&](std::size_t room, const std::vector<int>& learnt) {
    ForgetfulWorkspace space(room);
    SavedProgress progress(folder.path(), {.name = "toy"}, "all");
    progress.restore(space);
    progress.note_free_memory(space.numbers.size() < room ? 1 << 20 : 0);
    for (const int number : learnt) {
      space.learn(number);
      progress.save(space);
    }
    return space.numbers;
  };
  run(9, {1, 2, 3, 4, 5});
  run(3, {6, 7});
  run(1, {8});
  run(1, {9});
  EXPECT_THAT(run(20, {10}), ElementsAre(1, 2, 3, 4, 5, 6, 7, 9, 10));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(SavedProgress, KeepsNoSecondFileForATableThatIsALittleSmaller) {
  ScratchFolder folder;
  for (const std::size_t room : {100, 90}) {
    ForgetfulWorkspace space(room);
    SavedProgress progress(folder.path(), {.name = "toy"}, "all");
    progress.restore(space);
    progress.note_free_memory(0);
    for (int number = 0; number < 100; ++number) space.learn(number);
    progress.save(space);
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(SavedProgress, ReadsEachFormatVersion) {
  for (const auto& [sample, founder] : {std::pair("progress-v1.bin", 0U), std::pair("progress-v2.bin", 7U)}) {
    ScratchFolder folder;
    MemoryPool memory(0);
    ToyWorkspace space(memory);
    SavedProgress progress(folder.path(), {.name = "toy"}, "all");
    folder.write(progress.path(), contents_of(GAMESWEEP_TEST_DATA "/formats/" + std::string(sample)));
    EXPECT_TRUE(progress.restore(space));
    EXPECT_EQ(space.steps, 42);
    EXPECT_EQ(progress.founder(), founder);
  }
}

}  // namespace
}  // namespace gamesweep::jobs
