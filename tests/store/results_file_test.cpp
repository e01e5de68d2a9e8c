#include "jobs/store/results_file.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "jobs/store/answer_collector.hpp"
#include "jobs/store/durable_file.hpp"
#include "solver/core/budget.hpp"
#include "tests/support/sample_results.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

void expect_equal_sweeps(const SweepResults& read, const SweepResults& written) {
  EXPECT_EQ(
      std::tie(read.game, read.rules_version, read.skipped, read.claims, read.array_rows),
      std::tie(written.game, written.rules_version, written.skipped, written.claims, written.array_rows));
  EXPECT_EQ(read.jobs.columns(), written.jobs.columns());
  EXPECT_EQ(rows_of(read.jobs), rows_of(written.jobs));
  EXPECT_EQ(rows_of(read.table()), rows_of(written.table()));
  EXPECT_THAT(read.arrays, testing::UnorderedElementsAreArray(written.arrays));
}

TEST(ResultsFile, GivesBackAllThatWasWritten) {
  Results results{.provenance = {.config_text = "sweeps: []\n", .threads = 3}, .shard = {1, 4}};
  SweepResults& sweep = results.sweeps.emplace_back(sample_sweep({3, -1, 2}));
  sweep.skipped = 7;
  sweep.claims = {{"A claim", "n > 0", "square > 0", true}};
  sweep.summary = sample_sweep({9}, Status::pending).jobs;
  keep_array(sweep, 2, {"tables/deep/a", {"row", "col"}, {2, 1}, std::vector<std::uint16_t>{65535, 1}});
  keep_array(sweep, 0, {"square/like a column", {"n"}, {0}, std::vector<std::int64_t>()});
  sweep.arrays.push_back({"plain", {"n"}, {700}, std::vector<std::int32_t>(700, -5)});
  sweep.arrays.push_back({"maps/2", {"row"}, {2}, std::vector<std::int8_t>{0, 1}, {"no", "yes"}});
  results.retained.push_back(sample_sweep({8}));
  SweepResults& large = results.sweeps.emplace_back(sample_sweep({}));
  large.name = "large";
  large.arrays.push_back({"plain", {"n"}, {70000}, std::vector<std::int32_t>(70000, -5)});
  for (int number = 0; number < 12; ++number) {
    std::vector<std::int64_t> numbers(number);
    std::iota(numbers.begin(), numbers.end(), -3);
    results.sweeps.emplace_back(sample_sweep(numbers)).name = "é" + std::to_string(number);
  }

  const ScratchFolder folder;
  write_results(results, folder.path() / "a.h5");
  const Results read = read_results(folder.path() / "a.h5");
  EXPECT_EQ(read.shard, results.shard);
  EXPECT_EQ(read.provenance.config_text, "sweeps: []\n");
  EXPECT_EQ(read.provenance.threads, 3);
  const Results answers = read_results(folder.path() / "a.h5", Reading::answers);
  for (std::size_t at = 0; at < results.sweeps.size(); ++at) {
    EXPECT_EQ(read.sweeps.at(at).name, results.sweeps[at].name);
    expect_equal_sweeps(read.sweeps[at], results.sweeps[at]);
    EXPECT_EQ(rows_of(answers.sweeps.at(at).jobs), rows_of(results.sweeps[at].jobs));
    EXPECT_EQ(answers.sweeps[at].array_rows, results.sweeps[at].array_rows);
  }
  expect_equal_sweeps(read.retained.at(0), results.retained[0]);
}

TEST(ResultsFile, AStopWaitsForSmallArraysAlone) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder.path() / "out.h5";
  const std::atomic<bool> stop = true;
  Results results;
  SweepResults& sweep = results.sweeps.emplace_back(sample_sweep({1}));
  std::vector<std::uint16_t> values(std::size_t{1201} * 999);  // Three pieces.
  std::iota(values.begin(), values.end(), 0);
  sweep.arrays.push_back({"tables/small", {"row", "col"}, {1201, 999}, values});
  write_results(results, file, &stop);
  const std::vector<Array> written = sweep.arrays;
  sweep.arrays.push_back({"tables/large", {"n"}, {5'100'000}, std::vector<std::int64_t>(5'100'000)});
  EXPECT_THROW(write_results(results, file, &stop), Interrupted);
  EXPECT_TRUE(read_results(file).sweeps.at(0).arrays == written);
}

// Long columns are chunked, and their equal texts are stored once.
TEST(ResultsFile, GivesBackALongTable) {
  std::vector<std::int64_t> numbers(20001);
  std::iota(numbers.begin(), numbers.end(), 0);
  Results results{.sweeps = {with_column(sample_sweep(numbers), {"repeats", ColumnType::text}, {})}};
  Table& table = results.sweeps[0].jobs;
  for (std::size_t row = 0; row < table.size(); row += 2) table.set(row, 1, std::to_string(row % 1000));
  const ScratchFolder folder;
  write_results(results, folder.path() / "a.h5");
  expect_equal_sweeps(read_results(folder.path() / "a.h5").sweeps.at(0), results.sweeps[0]);
}

TEST(ResultsFile, PicksOutAFewTriedRowsWithTheirArrays) {
  std::vector<std::int64_t> numbers(3000);
  std::iota(numbers.begin(), numbers.end(), 0);
  Results results{.sweeps = {sample_sweep(numbers, Status::pending)}};
  Table& table = results.sweeps[0].jobs;
  for (const std::size_t row : {5, 2999}) table.set(row, table.index("status"), "solved");
  table.set(2999, table.index("note"), "last");
  table.set(77, table.index("seconds"), 0.5);
  keep_array(results.sweeps[0], 2999, {"maps/last", {"n"}, {1}, std::vector<std::int8_t>{1}});
  const ScratchFolder folder;
  write_results(results, folder.path() / "a.h5");
  const SweepResults read = read_results(folder.path() / "a.h5", Reading::answers).sweeps.at(0);
  EXPECT_EQ(rows_of(read.jobs), (std::vector{table.row(5), table.row(77), table.row(2999)}));
  EXPECT_EQ(read.array_rows.at("maps/last"), 2);
}

TEST(ResultsFile, DamageAnywhereIsAnErrorAndNotAnAnswer) {
  ScratchFolder folder;
  write_results({.sweeps = {sample_sweep({1, 2})}}, folder.path() / "a.h5");
  const std::string sound = contents_of(folder.path() / "a.h5");
  for (std::size_t at = 0; at + 16 < sound.size(); at += 97) {
    std::string damaged = sound;
    damaged[at] ^= 1;
    EXPECT_THROW(read_results(folder.write("b.h5", damaged)), DamagedFile) << at;
  }
  EXPECT_THROW(read_results(folder.write("b.h5", sound.substr(0, sound.size() / 2))), DamagedFile);
  EXPECT_THROW(read_results(folder.write("b.h5", "notes")), ForeignFile);
}

}  // namespace
}  // namespace gamesweep::jobs
