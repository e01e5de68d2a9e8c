#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <tuple>

#include "solver/verify/frames.hpp"
#include "solver/zigzag/certificate/write_proof.hpp"
#include "tests/support/random_games.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/verify/support.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

using testing::HasSubstr;

verify::Source source_of(const std::string& bytes) {
  return {bytes.size(), [&](std::uint64_t offset, std::size_t count) { return bytes.substr(offset, count); }};
}

std::string encoded_draft(const Draft& draft) {
  std::string bytes;
  draft.encode([&](std::string_view piece) { bytes += piece; });
  return bytes;
}

// A solved position, to be certified in very short parts.
struct InParts {
  InParts(const Rules& rules, Position start, std::size_t table_bytes = test_memory)
      : table_memory(table_bytes),
        solver(rules, table_memory),
        position(std::move(start)),
        outcome(solver.solve(position, unlimited).outcome),
        claim(graph_claim(rules, position, outcome)) {}

  void write(Draft& draft, Budget& budget, Portion portion = {}) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    PartWriter writer{draft, solver.rules().board.size(), {}, budget, memory, portion, part_facts};
    tbb::task_arena(static_cast<int>(threads)).execute([&] {
      write_proof(solver, position, outcome, writer);
    });
  }

  std::string certificate() {
    Draft draft(folder.path() / "draft", claim);
    draft.discard();
    write(draft, unlimited);
    return encoded_draft(draft);
  }

  ScratchFolder folder;
  Budget unlimited;
  MemoryPool table_memory;
  Solver solver;
  Position position;
  Outcome outcome;
  verify::Claim claim;
  std::size_t threads = 1;
  std::size_t memory = test_memory;
  std::size_t part_facts = 1;
};

const Position centre_of_nine{{cell_at(40)}};
const Position drawn_start{{cell_at(27)}};

TEST(Parts, ASmallProofIsWhole) {
  for (const auto& [start, format] : {std::pair(Position{{cell_at(28)}}, 1), std::pair(drawn_start, 3)}) {
    InParts game(diagonal_rules({8, 8}), start);
    game.part_facts = 1U << 20U;
    const std::string bytes = game.certificate();
    EXPECT_EQ(bytes[verify::magic.size()], format);
    EXPECT_EQ(rejection_of(bytes), "");
    EXPECT_TRUE(std::filesystem::is_empty(game.folder.path()));
  }
}

TEST(Parts, RandomGamesAreCertifiedOnAnyThreads) {
  std::size_t in_parts = 0;
  for (unsigned seed = 0; seed < 120 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGames games(seed);
    const Rules rules = seed % 3 == 0
                            ? games.with_goals(make_lattice({games.between(7, 8), games.between(7, 9)}))
                            : games.rules(48, all_stuck_rules[seed % 4]);
    const std::vector<Position> positions = games.positions(rules);
    if (positions.empty()) continue;
    InParts game(rules, positions[positions.size() / 2], seed % 2 == 0 ? 0 : test_memory);
    game.threads = 1 + seed % 5;
    const std::string bytes = game.certificate();
    in_parts += verify::check_certificate(source_of(bytes), {test_memory, game.threads}).parts > 2 ? 1 : 0;
  }
  EXPECT_GT(in_parts, 10U);
}

TEST(Parts, LittleMemoryServesTheWriterAndTheChecker) {
  InParts game(diagonal_rules({9, 11}), {{cell_at(49)}});
  game.part_facts = 1U << 20U;
  EXPECT_THAT(rejection_of(game.certificate(), 150'000), HasSubstr("more memory"));
  game.memory = 100'000;
  EXPECT_EQ(rejection_of(game.certificate(), 150'000), "");
}

TEST(Parts, AnInterruptedWriterGoesOnFromADamagedDraft) {
  for (const std::size_t threads : {1U, 3U}) {
    InParts game(diagonal_rules({9, 13}), {{cell_at(58)}});
    game.part_facts = 65536;
    const std::filesystem::path file = game.folder.path() / "draft";
    int runs = 0;
    for (bool done = false; !done; ++runs) {
      ASSERT_LT(runs, 200);
      Draft draft(file, game.claim);
      Budget brief(game.unlimited, 2048);
      game.threads = runs == 0 ? 1 : threads;  // Only a lone writer is sure to stop at the same place.
      try {
        game.write(draft, brief);
        done = true;
      } catch (const Interrupted&) {
        std::ofstream(file, std::ios::app) << std::string(runs % 2 == 0 ? 40 : 3, runs % 2 == 0 ? '\0' : 'x');
      }
      if (done) {
        EXPECT_EQ(rejection_of(encoded_draft(draft)), "");
      }
    }
    EXPECT_GT(runs, 1);
  }
}

TEST(Parts, StopsAddLittleToTheCertificate) {
  InParts game(diagonal_rules({9, 13}), {{cell_at(58)}});
  game.part_facts = 1U << 20U;
  const std::size_t unstopped = game.certificate().size();
  for (int stops = 0;; ++stops) {
    ASSERT_LT(stops, 100);
    Draft draft(game.folder.path() / "draft", game.claim);
    Budget brief(game.unlimited, 1024);
    try {
      game.write(draft, brief);
    } catch (const Interrupted&) {
      continue;
    }
    EXPECT_GE(stops, 4);
    EXPECT_EQ(rejection_of(encoded_draft(draft)), "");
    EXPECT_LT(encoded_draft(draft).size(), unstopped * 3 / 2);
    draft.discard();
    break;
  }
  EXPECT_TRUE(std::filesystem::is_empty(game.folder.path()));
}

TEST(Parts, TheLemmasOfLostPartsAreNotCited) {
  InParts game(diagonal_rules({9, 13}), {{cell_at(58)}});
  game.part_facts = 1U << 20U;
  const std::filesystem::path file = game.folder.path() / "draft";
  for (int stop = 0; stop < 2; ++stop) {
    Draft draft(file, game.claim);
    Budget brief(game.unlimited, 1024);
    EXPECT_THROW(game.write(draft, brief), Interrupted);
  }
  std::filesystem::resize_file(file, std::filesystem::file_size(file) - 1);
  Draft draft(file, game.claim);
  game.write(draft, game.unlimited);
  EXPECT_EQ(rejection_of(encoded_draft(draft)), "");
}

TEST(Parts, PortionsLeaveLittleToTheWriterThatJoinsThem) {
  const Position draw{{cell_at(33)}};
  for (const auto& [side, start, threads] : {std::tuple(10, draw, 1U), std::tuple(9, centre_of_nine, 1U),
                                             std::tuple(10, draw, 3U), std::tuple(9, centre_of_nine, 2U)}) {
    InParts game(diagonal_rules({side, side}), start);
    game.part_facts = 1U << 20U;
    game.threads = threads;
    Draft joined(game.folder.path() / "joined", game.claim);
    for (std::size_t index = 0; index < 3; ++index) {
      Draft portion(game.folder.path() / "portion", game.claim);
      game.write(portion, game.unlimited, {index, 3});
      portion.store();
      joined.adopt(game.folder.path() / "portion");
      portion.discard();
    }
    const std::string lemmas = encoded_draft(joined);
    EXPECT_THAT(rejection_of(lemmas), HasSubstr("no part concludes"));
    game.write(joined, game.unlimited);
    EXPECT_EQ(rejection_of(encoded_draft(joined)), "");
    if (threads > 1) continue;  // The sizes then depend on which walker gets where first.
    EXPECT_LT(encoded_draft(joined).size(), lemmas.size() * 3 / 2);
  }
}

// The claim, and then the header and the steps of each part.
std::vector<std::string> frames_of(const std::string& bytes) {
  std::vector<std::string> frames;
  for (std::uint64_t offset = verify::magic.size() + 1; offset < bytes.size();) {
    const verify::Frame frame = verify::Frame::at(source_of(bytes), offset);
    frames.push_back(frame.read(source_of(bytes)));
    offset = frame.end();
  }
  return frames;
}

std::string joined_frames(const std::vector<std::string>& frames) {
  std::string bytes = std::string(verify::magic) + '\2';
  for (const std::string& frame : frames)
    encode_frame(frame, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

TEST(Parts, AlteredPartsAreRejected) {
  const std::string bytes = InParts(diagonal_rules({9, 9}), centre_of_nine).certificate();
  const std::vector<std::string> frames = frames_of(bytes);
  ASSERT_EQ(joined_frames(frames), bytes);
  const auto rejection_after = [&](const auto& alter) {
    std::vector<std::string> altered = frames;
    alter(altered);
    return rejection_of(joined_frames(altered));
  };
  EXPECT_THAT(rejection_after([](auto& all) { all.resize(all.size() - 2); }), HasSubstr("no part concludes"));
  EXPECT_THAT(rejection_after([](auto& all) { all[0].back() = 0; }), HasSubstr("no part concludes"));
  EXPECT_THAT(rejection_after([](auto& all) { all[1][0] ^= 1; }), HasSubstr("other player"));
  EXPECT_THAT(rejection_after([](auto& all) { all[1][0] ^= 2; }), HasSubstr("in part 1"));
  EXPECT_THAT(rejection_after([](auto& all) { ++all[1][1]; }), HasSubstr("miscounts"));
  EXPECT_THAT(rejection_after([](auto& all) { all[1][1] = 0; }), HasSubstr("not kept"));
  EXPECT_THAT(rejection_after([](auto& all) { all.erase(all.begin() + 1, all.end() - 2); }),
              HasSubstr("not before it"));
  // The other player claims the win, with the winner's proof.
  EXPECT_THAT(rejection_after([](auto& all) {
                all[0].back() = 0;
                for (std::size_t header = 1; header < all.size(); header += 2) all[header][0] ^= 1;
              }),
              HasSubstr("(step "));
  for (std::size_t place = verify::magic.size(); place < bytes.size(); place += bytes.size() / 97) {
    std::string damaged = bytes;
    damaged[place] ^= 4;
    EXPECT_NE(rejection_of(damaged), "");
    EXPECT_NE(rejection_of(bytes.substr(0, place)), "");
  }
}

TEST(Parts, AnEmptyGroupMayNotNameTheOtherPlayersPart) {
  std::vector<std::string> frames = frames_of(InParts(diagonal_rules({9, 9}), centre_of_nine).certificate());
  // A last part that keeps nothing and has no steps. Its one group cites no fact of the part before it.
  frames.push_back({static_cast<char>(Side::b), 0, 1, 0, 0});
  frames.push_back({static_cast<char>(verify::Step::end)});
  EXPECT_EQ(rejection_of(joined_frames(frames)), "");
  frames[frames.size() - 2][0] = static_cast<char>(Side::a);
  EXPECT_THAT(rejection_of(joined_frames(frames)), HasSubstr("other player"));
}

TEST(Parts, APartKeepsNoMoreFactsThanCanBeNumbered) {
  const std::string claim = claim_bytes(graph_claim(diagonal_rules({9, 9}), centre_of_nine, Outcome::second));
  std::string header(1, static_cast<char>(Side::b));
  put_number(header, std::uint64_t{1} << 32U);
  put_number(header, 0);
  std::string bytes = joined_frames({claim, header});
  constexpr std::uint64_t steps = std::uint64_t{1} << 33U;  // Zeros, which the source makes up.
  put_number(bytes, steps);
  const verify::Source source{bytes.size() + steps + verify::checksum_bytes,
                              [&](std::uint64_t offset, std::size_t count) {
                                std::string piece = bytes.substr(offset, count);
                                piece.resize(count);
                                return piece;
                              }};
  EXPECT_THAT([&] { verify::check_certificate(source, {test_memory}); },
              testing::ThrowsMessage<verify::Rejected>(HasSubstr("out of range")));
}

TEST(Parts, TooLittleMemoryHasItsOwnErrorWhereverItShows) {
  InParts game(diagonal_rules({9, 9}), centre_of_nine);
  std::string messages;
  for (const std::size_t part_facts : {1U << 9U, 1U << 20U}) {
    game.part_facts = part_facts;
    const std::string bytes = game.certificate();
    for (std::size_t memory = 100;; memory += memory / 4) {
      ASSERT_LT(memory, test_memory);
      try {
        verify::check_certificate(bytes, memory);
        break;
      } catch (const verify::TooLittleMemory& error) {
        messages += error.what();
      }
    }
  }
  for (const char* place : {"its board", "(step ", " in part "}) EXPECT_THAT(messages, HasSubstr(place));
}

TEST(Parts, ACheckCanBeStopped) {
  const std::string bytes = InParts(diagonal_rules({9, 9}), centre_of_nine).certificate();
  EXPECT_THROW(verify::check_certificate(source_of(bytes), {test_memory, 2, [] { return true; }}),
               verify::Stopped);
}

// Each slice ends after so many polls. Counts the stops.
verify::Verified check_in_slices(const std::string& bytes, int polls, int& stops) {
  for (std::string bookmark; stops < 1000; ++stops) {
    std::atomic<int> left = polls;
    std::istringstream earlier(bookmark);
    std::ostringstream later;
    try {
      return verify::check_certificate(source_of(bytes), {.memory = test_memory,
                                                          .threads = 1U + static_cast<unsigned>(stops) % 3,
                                                          .should_stop = [&] { return --left < 0; },
                                                          .new_bookmark = &later,
                                                          .bookmark = bookmark.empty() ? nullptr : &earlier});
    } catch (const verify::Stopped&) {
      if (!later.view().empty()) bookmark = later.str();
    }
  }
  return {};
}

TEST(Parts, AStoppedCheckGoesOnAndLeavesOutNoStep) {
  InParts game(diagonal_rules({9, 13}), {{cell_at(58)}});
  for (const std::size_t part_facts : {1U << 9U, 1U << 12U}) {
    game.part_facts = part_facts;
    const std::string bytes = game.certificate();
    const verify::Verified whole = verify::check_certificate(bytes, test_memory);
    int stops = 0;
    const int polls = static_cast<int>(whole.parts) + 2;  // Each has one when it is listed.
    EXPECT_EQ(check_in_slices(bytes, polls, stops).steps, whole.steps);
    EXPECT_GE(stops, 3);

    std::vector<std::string> frames = frames_of(bytes);
    frames.back().insert(frames.back().size() - 1, 1, static_cast<char>(verify::Step::join));
    EXPECT_THROW(check_in_slices(joined_frames(frames), polls, stops = 0), verify::Rejected);
  }
}

const std::filesystem::path sample_folder = GAMESWEEP_TEST_DATA "/formats";

std::string sample_of_format(int format) {
  std::ifstream file(sample_folder / ("certificate-" + std::to_string(format) + ".proof"), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST(Parts, TheSamplesOfDrawsWithWaitsAreRead) {
  for (const int format : {3, 4}) {
    const std::string bytes = sample_of_format(format);
    EXPECT_EQ(bytes.at(verify::magic.size()), format);
    EXPECT_EQ(verify::check_certificate(bytes, test_memory).claim.outcome, verify::Outcome::draw);
  }
}

TEST(Parts, TheSamplesOfFormatTwoAndOfADraftAreRead) {
  const std::string bytes = sample_of_format(2);
  const verify::Verified verified = verify::check_certificate(bytes, test_memory);
  EXPECT_EQ(verified.claim.outcome, verify::Outcome::draw);
  EXPECT_EQ(verified.parts, 4U);
  const ScratchFolder folder;
  Draft draft(folder.path() / "draft", verified.claim);
  draft.adopt(sample_folder / "draft-1.parts");
  EXPECT_EQ(encoded_draft(draft), std::string(bytes).replace(verify::magic.size(), 1, "\4"));

  const auto keys_of_b = [&] {
    std::string all;
    draft.for_each_keys(Side::b, [&](std::size_t /*part*/, std::string_view keys) { all += keys; });
    return all;
  };
  const std::string in_parts = keys_of_b();
  ASSERT_NE(in_parts, "");
  std::filesystem::copy_file(sample_folder / "lemmas-1.bin", folder.path() / "draft.lemmas-b");
  EXPECT_EQ(keys_of_b(), in_parts + in_parts);
}

}  // namespace
}  // namespace gamesweep::zigzag::certificate
