#include "jobs/store/journal/journal.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <random>

#include "jobs/store/answer_collector.hpp"
#include "jobs/store/journal/frame.hpp"
#include "jobs/store/results_file.hpp"
#include "tests/support/sample_results.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

const Array journal_array{"tables/t", {"row", "col"}, {1, 2}, std::vector<std::uint16_t>{7, 300}, {"a b"}};

std::string payload_for(std::int64_t n) {
  const SweepResults sweep = sample_sweep({n});
  std::string payload = encode_heading(sweep);
  encode_row(sweep.jobs, 0, {Status::solved, 0.5, sample_values(n), {journal_array}}, payload);
  return payload;
}

std::string journal_for(const std::vector<std::int64_t>& numbers) {
  std::string journal;
  for (const std::int64_t n : numbers) append_frame(payload_for(n), journal);
  return journal;
}

struct Replay {
  std::vector<Row> rows;
  JournalState state;
};

Replay replay(std::string_view journal) {
  Replay read;
  read.state = decode_journal(journal, [&](const SweepResults& sweep) {
    for (const Row& row : rows_of(sweep.jobs)) read.rows.push_back(row);
  });
  return read;
}

TEST(Journal, HoldsWhatWasSynced) {
  const ScratchFolder folder;
  const std::vector<SweepResults> sweeps{sample_sweep({-1, 2}, Status::pending)};
  Journal journal(folder.path() / "j", sweeps);
  journal.add({0, 1}, {Status::solved, 0.5, sample_values(2)});
  journal.add({0, 0}, {Status::solved, 0.5, sample_values(-1), {journal_array}});
  journal.sync();
  const std::string bytes = contents_of(folder.path() / "j");
  EXPECT_EQ(replay(bytes).rows, rows_of(sample_sweep({2, -1}).jobs));
  SweepResults last;
  decode_journal(bytes, [&](const SweepResults& sweep) { last = sweep; });
  EXPECT_THAT(last.arrays, testing::ElementsAre(journal_array));
  EXPECT_EQ(last.array_rows.at(journal_array.name), 1);
}

TEST(Journal, HoldsALongArrayBetweenShortRows) {
  const ScratchFolder folder;
  const std::vector sweeps{sample_sweep({1, 2, 3}, Status::pending)};
  const Array large{"large", {"n"}, {100'000}, std::vector<std::int64_t>(100'000, 7)};
  Journal journal(folder.path() / "j", sweeps);
  journal.add({0, 0}, {Status::solved, 0.5, sample_values(1)});
  journal.add({0, 1}, {Status::solved, 0.5, sample_values(2), {large, journal_array}});
  journal.add({0, 2}, {Status::solved, 0.5, sample_values(3)});
  journal.sync();
  std::vector<Array> arrays;
  const JournalState state = read_journal(File(folder.path() / "j", O_RDONLY), [&](const SweepResults& rows) {
    arrays.insert(arrays.end(), rows.arrays.begin(), rows.arrays.end());
  });
  EXPECT_EQ(std::tuple(state.rows, state.damaged_bytes, state.torn_bytes), std::tuple(3, 0, 0));
  EXPECT_TRUE(arrays == (std::vector{large, journal_array}));
}

TEST(Journal, ACutAnywhereDropsOnlyTheTornFrame) {
  const std::string journal = journal_for({1, 3, 5});
  const std::size_t frame = journal.size() / 3;
  const std::vector<Row> rows = rows_of(sample_sweep({1, 3, 5}).jobs);
  for (std::size_t size = 0; size <= journal.size(); ++size) {
    const Replay read = replay(journal.substr(0, size));
    ASSERT_EQ(read.rows, std::vector(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(size / frame)));
    ASSERT_EQ(read.state.damaged_bytes, 0);
    ASSERT_EQ(read.state.torn_bytes, size % frame);
  }
  EXPECT_EQ(replay(journal + std::string(4096, '\0')).state.torn_bytes, 4096);
}

TEST(Journal, DamageAnywhereIsReportedAndCostsOneFrame) {
  const std::string journal = journal_for({1, 3, 5});
  const std::size_t frame = journal.size() / 3;
  for (std::size_t at = 0; at < journal.size(); ++at) {
    std::string damaged = journal;
    damaged[at] = static_cast<char>(damaged[at] ^ (1 << at % 8));
    std::vector<std::int64_t> survivors{1, 3, 5};
    survivors.erase(survivors.begin() + static_cast<std::ptrdiff_t>(at / frame));
    const Replay read = replay(damaged);
    ASSERT_EQ(read.rows, rows_of(sample_sweep(survivors).jobs)) << at;
    ASSERT_EQ(read.state.damaged_bytes, frame) << at;
  }
}

TEST(Journal, ALaterVersionIsRefusedAndNotSkipped) {
  std::string journal;
  append_frame(std::string(1, journal_format_version + 1), journal);
  EXPECT_THROW(replay(journal), ForeignFile);
}

// Keeps the first byte, which is the version.
void mutate(std::string& bytes, std::mt19937& random) {
  for (std::size_t edits = 1 + random() % 3; edits > 0 && bytes.size() > 1; --edits) {
    const std::size_t at = 1 + random() % (bytes.size() - 1);
    const auto byte = static_cast<char>(random() % 2 == 0 ? random() % 5 : random());
    const auto kind = random() % 8;
    if (kind == 0) bytes.erase(at, random() % 16);
    if (kind == 1) bytes.insert(at, random() % 12, byte);
    if (kind == 2) bytes.insert(at, bytes.substr(random() % bytes.size(), random() % 32));
    if (kind > 2) bytes[at] = byte;
  }
}

// The checksums are made right, so that the damage reaches the parser and the collector behind it.
TEST(Journal, SurvivesSeededFuzz) {
  std::mt19937 random(1992);
  const std::string sound = payload_for(3);
  const SweepResults wanted = sample_sweep({3}, Status::pending);
  std::array<int, 2> verdicts{};
  for (int round = 0; round < 20000; ++round) {
    std::string payload = sound;
    mutate(payload, random);
    std::string journal;
    append_frame(payload, journal);
    if (round % 8 == 0) mutate(journal, random);
    AnswerCollector collector({wanted});
    bool accepted = false;
    const JournalState state = decode_journal(journal, [&](const SweepResults& sweep) {
      accepted = true;
      collector.absorb(sweep, AnswerCollector::Others::retain);
    });
    if (!accepted) {
      ASSERT_EQ(state.damaged_bytes + state.torn_bytes, journal.size());
    }
    ++verdicts[accepted ? 1 : 0];
  }
  EXPECT_THAT(verdicts, testing::Each(testing::Gt(500)));
}

}  // namespace
}  // namespace gamesweep::jobs
