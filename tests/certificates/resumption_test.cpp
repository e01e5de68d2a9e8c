#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "jobs/game/parameters.hpp"
#include "jobs/games/zigzag/certificates/checker.hpp"
#include "jobs/games/zigzag/plan/keys.hpp"
#include "jobs/games/zigzag/solve/sweep.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t plenty = std::size_t{256} << 20U;

fs::path sample(const char* name) { return fs::path(GAMESWEEP_TEST_DATA "/formats") / name; }

// The sample has four short parts. Each has one poll when it is listed, and one when it begins.
int parts_begun(std::uint64_t checksum, const fs::path& bookmark, int most = 4) {
  int begun = -4;
  check_from_bookmark(sample("certificate-2.proof"), checksum, bookmark,
                      {plenty, 1, [&] { return ++begun > most; }});
  return begun;
}

TEST(Bookmark, ServesOnlyUnchangedAndForTheSameCertificate) {
  const ScratchFolder folder;
  const fs::path bookmark = folder.path() / "bookmark";
  EXPECT_THROW(parts_begun(1, bookmark, 3), verify::Stopped);
  EXPECT_THROW(parts_begun(1, bookmark, -2), verify::Stopped);  // Too soon to have anything to save.
  EXPECT_EQ(parts_begun(1, bookmark), 1);
  EXPECT_EQ(parts_begun(2, bookmark), 4);
  std::fstream(bookmark, std::ios::binary | std::ios::in | std::ios::out).seekp(40).put('\x7f');
  EXPECT_EQ(parts_begun(1, bookmark), 4);
}

TEST(Bookmark, TheSampleIsRead) {
  const ScratchFolder folder;
  fs::copy_file(sample("check-1.bookmark"), folder.path() / "bookmark");
  EXPECT_EQ(parts_begun(1, folder.path() / "bookmark"), 1);
}

// The first job of a sweep, in a workspace that begins with some saved progress.
struct OneRun {
  OneRun(const std::vector<std::string>& words, std::size_t bytes, ProgressBuffer progress = {})
      : sweep(plan_zigzag_sweep(Parameters::from_words(words, zigzag_keys()))),
        memory(bytes),
        workspace(sweep->open_workspace(0, memory)) {
    workspace->restore(progress);
  }

  bool solve(const Sweep& own) {
    JobContext context{workspace.get(), budget, memory, folder.path()};
    return own.solve(0, context).finished;
  }
  bool solve() { return solve(*sweep); }

  [[nodiscard]] ProgressBuffer saved() const {
    ProgressBuffer progress;
    workspace->save(progress);
    return progress;
  }
  [[nodiscard]] std::uintmax_t certificate_bytes() const {
    return fs::directory_iterator(folder.path() / "certificates")->file_size();
  }

  ScratchFolder folder;
  Budget budget;
  std::unique_ptr<Sweep> sweep;
  MemoryPool memory;
  std::unique_ptr<Workspace> workspace;
};

TEST(Certified, ATableThatWasThereBeforeDoesNotStarveTheWriter) {
  constexpr std::size_t tight = std::size_t{6} << 20U;
  const std::vector<std::string> certified{"rows=11", "cols=11", "certificates=true"};
  OneRun unstopped(certified, tight);
  ASSERT_TRUE(unstopped.solve());
  OneRun search({"rows=11", "cols=11"}, tight);
  ASSERT_TRUE(search.solve());
  ASSERT_LT(search.memory.available(), tight / 4 * 3);

  OneRun resumed(certified, tight, search.saved());
  ASSERT_TRUE(resumed.solve());
  EXPECT_LT(resumed.certificate_bytes(), unstopped.certificate_bytes() * 11 / 10);
  // So the runner gives the job a workspace of its own.
  EXPECT_THROW(search.solve(*unstopped.sweep), OutOfBudget);
}

TEST(Certified, AStripIsCheckedAndTheSampleSparesThat) {
  OneRun plain({"rows=3", "cols=all"}, plenty);
  ASSERT_TRUE(plain.solve());
  const std::vector<std::string> certified{"rows=3", "cols=all", "certificates=true"};
  OneRun unchecked(certified, plenty, plain.saved());
  ASSERT_TRUE(unchecked.solve());
  EXPECT_GT(unchecked.budget.work(), 1000U);
  for (const ProgressBuffer& progress : {unchecked.saved(), sample_progress("zigzag-strips-checks-1.bin")}) {
    OneRun checked(certified, plenty, progress);
    ASSERT_TRUE(checked.solve());
    EXPECT_EQ(checked.budget.work(), 0U);
  }
}

}  // namespace
}  // namespace gamesweep::jobs
