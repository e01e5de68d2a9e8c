// Every kind of long job goes on where it was stopped. The slices are cut by work done, not by the clock.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "jobs/games/registry.hpp"
#include "jobs/run/run.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/store/saved_progress.hpp"
#include "jobs/text/log.hpp"
#include "solver/impartial/subtraction.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/support/sample_results.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

// What one run may use, and what it did.
struct Ration {
  std::uint64_t most_work = UINT64_MAX;
  std::size_t bytes = std::size_t{64} << 20;
  MemoryPool memory{bytes};
  std::uint64_t work = 0;
  std::atomic<bool> stop{false};
};

class RationedSweep final : public Sweep {
 public:
  RationedSweep(const Sweep& sweep, Ration& ration) : sweep_(&sweep), ration_(&ration) {}

  [[nodiscard]] std::vector<Column> columns() const override { return sweep_->columns(); }
  [[nodiscard]] std::size_t size() const override { return sweep_->size(); }
  [[nodiscard]] Row key(std::size_t job) const override { return sweep_->key(job); }
  [[nodiscard]] JobEstimate estimate(std::size_t job) const override { return sweep_->estimate(job); }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& /*memory*/) const override {
    return sweep_->open_workspace(job, ration_->memory);
  }
  [[nodiscard]] Answer solve(std::size_t job, JobContext& context) const override {
    Budget slice(context.budget, ration_->most_work - ration_->work);
    JobContext inner{context.workspace,   slice,
                     ration_->memory,     context.output_folder,
                     context.certificate, context.progress_folder};
    const auto count_work = [&] {
      ration_->work += slice.work();
      ration_->stop = slice.exhausted();
    };
    try {
      Answer answer = sweep_->solve(job, inner);
      count_work();
      return answer;
    } catch (...) {
      count_work();
      throw;
    }
  }

 private:
  const Sweep* sweep_;
  Ration* ration_;
};

// One sweep of tests/data/long-jobs.yaml, with an output of its own.
class LongJob {
 public:
  explicit LongJob(const PlannedSweep& planned) : planned_(&planned) {}

  JobCounts run(Ration&& ration) {
    Plan plan{.name = "long", .sweeps = {*planned_}};
    plan.sweeps[0].sweep = std::make_shared<RationedSweep>(*planned_->sweep, ration);
    const JobCounts tally =
        run_plan(plan, {.resources = {1, std::size_t{8} << 30}, .output = output_}, ration.stop).tally();
    work_ += ration.work;
    return tally;
  }

  [[nodiscard]] std::uint64_t work() const { return work_; }

  void expect_answers_of(const LongJob& whole) const {
    const SweepResults own = read_results(output_).sweeps.at(0);
    const SweepResults expected = read_results(whole.output_).sweeps.at(0);
    for (const Column& column : expected.jobs.columns()) {
      if (column.role != ColumnRole::answer) continue;
      EXPECT_EQ(texts_of(own.jobs, column.name), texts_of(expected.jobs, column.name)) << column.name;
    }
    ASSERT_EQ(own.arrays.size(), expected.arrays.size());
    for (std::size_t array = 0; array < own.arrays.size(); ++array)
      EXPECT_TRUE(own.arrays[array].values == expected.arrays[array].values) << own.arrays[array].name;
    EXPECT_FALSE(std::filesystem::exists(progress_folder_of(output_)));
  }

 private:
  const PlannedSweep* planned_;
  ScratchFolder folder_;
  std::filesystem::path output_ = folder_.path() / "out.h5";
  std::uint64_t work_ = 0;
};

// A job that started anew each time would do 1.8 times the work. A search of Zigzag takes another path after
// a stop, and is held to the promised 1.5. The other jobs repeat next to nothing.
void expect_five_slices_to_finish(const PlannedSweep& planned, const LongJob& whole) {
  LongJob sliced(planned);
  for (int stop = 0; stop < 4; ++stop)
    ASSERT_GT(sliced.run({.most_work = whole.work() / 5}).count(Status::pending), 0) << "stop " << stop;
  ASSERT_EQ(sliced.run({}).unsolved(), 0);
  sliced.expect_answers_of(whole);
  EXPECT_LT(sliced.work(), whole.work() * (planned.game->name == "zigzag" ? 15 : 12) / 10);
}

// The steps are so small that the last failure comes late.
void expect_more_memory_to_finish(const PlannedSweep& planned, const LongJob& whole) {
  LongJob starved(planned);
  std::size_t bytes = 1 << 16;
  ASSERT_EQ(starved.run({.bytes = bytes}).count(Status::failed), 1);
  while (starved.run({.bytes = bytes += bytes / 2}).unsolved() > 0) ASSERT_LT(bytes, 1U << 30U);
  starved.expect_answers_of(whole);
  EXPECT_LT(starved.work(), whole.work() * 11 / 10);
}

// Each vertex has an arrow to every lower one, and the lowest few lead round in a circle or end.
std::string dense_graph(int vertices) {
  std::string text = "from,to\n3,4\n";
  for (int from = 3; from < vertices; ++from) {
    for (int to = 0; to < from; ++to) text += fmt::format("{},{}\n", from, to);
  }
  return text;
}

TEST(Slices, EveryKindOfLongJobGoesOn) {
  set_verbosity(Verbosity::warnings);
  ScratchFolder folder;
  folder.write("dense.csv", dense_graph(300));
  const Plan plan =
      load_plan(folder.write("long.yaml", contents_of(GAMESWEEP_TEST_DATA "/long-jobs.yaml")), all_games());
  for (const PlannedSweep& planned : plan.sweeps) {
    SCOPED_TRACE(planned.name);
    LongJob whole(planned);
    ASSERT_EQ(whole.run({}).unsolved(), 0);
    SCOPED_TRACE(fmt::format("{} steps unstopped", whole.work()));
    expect_five_slices_to_finish(planned, whole);
    if (planned.name.ends_with("-growing")) expect_more_memory_to_finish(planned, whole);
  }
}

TEST(Slices, AnUnknownLayoutIsRefused) {
  struct Newer : Workspace {
    void save(ProgressWriter& writer) const override {
      writer.put(std::array<std::uint64_t, 8>{0x7777'0009});
    }
  };
  for (const PlannedSweep& planned : load_plan(GAMESWEEP_TEST_DATA "/short-jobs.yaml", all_games()).sweeps) {
    const ScratchFolder folder;
    SavedProgress(folder.path(), planned, 0).save(Newer());
    const std::unique_ptr<Workspace> workspace = planned.sweep->open_workspace(0, MemoryPool::unlimited());
    EXPECT_THAT([&] { SavedProgress(folder.path(), planned, 0).restore(*workspace); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("newer gamesweep")))
        << planned.name;
  }
}

Row answer_of(const Sweep& sweep, Workspace& workspace, Budget& budget) {
  JobContext context{&workspace, budget, MemoryPool::unlimited()};
  const Answer answer = sweep.solve(0, context);
  EXPECT_TRUE(answer.finished);
  return answer.values;
}

Row fresh_answer_of(const Sweep& sweep) {
  Budget budget;
  return answer_of(sweep, *sweep.open_workspace(0, MemoryPool::unlimited()), budget);
}

TEST(Slices, EachSolverTakesUpTheSampleOfItsLayout) {
  struct Counter : ProgressWriter {
    void write(std::span<const std::byte> written) override { bytes += written.size(); }
    std::size_t bytes = 0;
  } saved_again;
  ProgressBuffer sample = sample_progress("workspaces-2.bin");
  for (const PlannedSweep& planned :
       load_plan(GAMESWEEP_TEST_DATA "/formats/workspaces-2.yaml", all_games()).sweeps) {
    const std::unique_ptr<Workspace> workspace = planned.sweep->open_workspace(0, MemoryPool::unlimited());
    workspace->restore(sample);
    workspace->save(saved_again);
    Budget budget;
    EXPECT_EQ(answer_of(*planned.sweep, *workspace, budget), fresh_answer_of(*planned.sweep)) << planned.name;
  }
  EXPECT_GE(saved_again.bytes, std::filesystem::file_size(GAMESWEEP_TEST_DATA "/formats/workspaces-2.bin"));
}

// Version 0.1 saved two sequences for a subtraction game, and nothing for a piece or a hexadecimal code.
TEST(Slices, EachPartOfASumFindsWhatAnEarlierReleaseSavedForIt) {
  using namespace impartial;
  const Plan plan = plan_from_words(
      "sum",
      {"parts=[{game: octal, code: 0.3F, heap: 9}, {game: subtraction, moves: [2, 6], heap: 9},"
       "{game: wythoff, square: F5}, {game: subtraction, moves: primes, heap: 9000}]"},
      all_games());
  ProgressBuffer saved;
  for (const SubtractionSet& set :
       {SubtractionSet{.moves = {2, 6}}, SubtractionSet{SubtractionSet::Kind::primes}}) {
    for (const ValueKind kind : {ValueKind::outcome, ValueKind::grundy}) {
      SubtractionSequence sequence(set, kind, MemoryPool::unlimited());
      Budget budget;
      sequence.reach(9000, budget);
      sequence.save(saved);
    }
  }
  const Sweep& sweep = *plan.sweeps[0].sweep;
  const std::unique_ptr<Workspace> workspace = sweep.open_workspace(0, MemoryPool::unlimited());
  workspace->restore(saved);
  const std::atomic<bool> stop{true};
  Budget stopped(&stop);
  EXPECT_EQ(answer_of(sweep, *workspace, stopped), fresh_answer_of(sweep));
}

}  // namespace
}  // namespace gamesweep::jobs
