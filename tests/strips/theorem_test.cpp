#include "solver/verify/strips/theorem.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "solver/verify/verify.hpp"
#include "solver/zigzag/strips/certificate.hpp"
#include "tests/strips/support.hpp"

namespace gamesweep::zigzag::strips {
namespace {

using verify::strips::check_theorem;
using verify::strips::Theorem;

std::string certificate_of(const Strip& strip, StripSolver& solver) {
  Budget unlimited;
  return certify_strip(solver, strip, solver.solve_all(strip, unlimited).value(), {}, unlimited).value();
}

// With the checksum of its present bytes, so that only the logic can reject it.
std::string resealed(std::string bytes) {
  bytes.resize(bytes.size() - 4);
  const std::uint32_t checksum = verify::crc32(bytes);
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(checksum >> shift);
  return bytes;
}

bool is_true(const Theorem& theorem, StripSolver& solver) {
  Strip strip{static_cast<int>(theorem.rows), static_cast<Grid>(theorem.grid), theorem.upright,
              static_cast<Stuck>(theorem.stuck)};
  for (const std::size_t player : {0U, 1U})
    strip.goals[player] = {static_cast<int>(theorem.goals[player].row), theorem.goals[player].col == 1};
  Budget unlimited;
  const OutcomeTable table = solver.solve_all(strip, unlimited).value();
  return std::ranges::all_of(
      OutcomeTable{strip.rows, {16, 2}, {16, 2}}.least_starts(), [&](const Start& start) {
        const auto outcome = theorem.outcome(static_cast<std::int64_t>(start.cols),
                                             {start.place.row, static_cast<std::int64_t>(start.place.col)});
        return (outcome ? static_cast<Outcome>(static_cast<int>(*outcome) + 1) : Outcome::unknown) ==
               table.at(start);
      });
}

TEST(StripTheorem, EveryCertificateIsAccepted) {
  std::mt19937 random(5);
  MemoryPool memory(plenty);
  StripSolver solver(memory);
  for (int trial = 0; trial < 60; ++trial) {
    const Strip strip = random_strip(random);
    SCOPED_TRACE(described(strip));
    EXPECT_TRUE(is_true(check_theorem(certificate_of(strip, solver), plenty), solver));
  }
}

TEST(StripTheorem, AStoppedCheckGoesOnAndLeavesOutNoTest) {
  MemoryPool memory(plenty);
  StripSolver solver(memory);
  Budget unlimited;
  const Strip strip = diagonal_strip(3);
  OutcomeTable table = solver.solve_all(strip, unlimited).value();
  const std::string bytes = certificate_of(strip, solver);
  std::uint64_t all_tests = 0;
  check_theorem(bytes, {plenty}, all_tests);

  std::uint64_t made = 0;
  const auto check_in_slices = [&](const std::string& certificate) {
    for (std::uint64_t passed = 0;;) {
      try {
        return check_theorem(
            certificate, {plenty, 1, [&, end = made + 7] { return made == end; }, [&] { ++made; }}, passed);
      } catch (const verify::Stopped&) {
        EXPECT_GT(passed, 0U);
      }
    }
  };
  check_in_slices(bytes);
  EXPECT_EQ(made, all_tests);
  EXPECT_GT(made, 70U);

  const std::string with_example =
      certify_strip(solver, strip, table, Start{1001, {1, 500}}, unlimited).value();
  EXPECT_EQ(verify::strips::without_example(with_example), verify::strips::without_example(bytes));
  table.outcomes.back() = table.outcomes.back() == Outcome::first ? Outcome::second : Outcome::first;
  const std::string wrong = certify_strip(solver, strip, table, {}, unlimited).value();
  EXPECT_NE(verify::strips::without_example(wrong), verify::strips::without_example(bytes));
  EXPECT_THROW(check_in_slices(wrong), verify::Rejected);
}

TEST(StripTheorem, NoOtherOutcomeIsAcceptedForAnyClass) {
  MemoryPool memory(plenty);
  StripSolver solver(memory);
  Budget unlimited;
  for (const Strip& strip :
       {diagonal_strip(3), diagonal_strip(3, Grid::honeycomb), diagonal_strip(2, Grid::hex)}) {
    const OutcomeTable table = solver.solve_all(strip, unlimited).value();
    for (std::size_t place = 0; place < table.outcomes.size(); ++place) {
      // The writer supplies whichever ends the false table would rest on.
      OutcomeTable wrong = table;
      wrong.outcomes[place] = static_cast<Outcome>((number(table.outcomes[place]) + 1 + place % 3) % 4);
      EXPECT_THROW(check_theorem(certify_strip(solver, strip, wrong, {}, unlimited).value(), plenty),
                   verify::Rejected);
    }
  }
}

// The ends of another rule or grid make its table come out, so only the check of the layers can object.
TEST(StripTheorem, TheEndsOfAnotherGameAreRejected) {
  MemoryPool memory(plenty);
  StripSolver solver(memory);
  std::string bytes = certificate_of(diagonal_strip(3), solver);
  bytes[verify::strips::magic.size() + 2] = static_cast<char>(Grid::honeycomb);
  try {
    check_theorem(resealed(bytes), plenty);
    ADD_FAILURE() << "accepted";
  } catch (const verify::Rejected& rejection) {
    EXPECT_STREQ(rejection.what(), "an end promises more than its cells can keep");
  }
}

TEST(StripTheorem, AnAlteredCertificateIsRejectedOrStillTrue) {
  std::mt19937 random(11);
  MemoryPool memory(plenty);
  StripSolver solver(memory);
  int rejected = 0;
  constexpr int trials = 600;
  for (int trial = 0; trial < trials; ++trial) {
    std::string bytes =
        certificate_of(diagonal_strip(3, trial % 2 == 0 ? Grid::square : Grid::honeycomb), solver);
    char& byte = bytes[random() % (bytes.size() - 4)];
    byte = static_cast<char>(byte + (random() % 2 == 0 ? 1 : -1));
    EXPECT_THROW(check_theorem(bytes, plenty), verify::Rejected);
    try {
      EXPECT_TRUE(is_true(check_theorem(resealed(bytes), plenty), solver));
    } catch (const verify::Rejected&) {
      ++rejected;
    }
  }
  EXPECT_GT(rejected, trials * 3 / 4);
}

TEST(StripTheorem, ReadsTheSampleWithinItsMemory) {
  std::ostringstream sample;
  sample << std::ifstream(GAMESWEEP_TEST_DATA "/formats/strip-certificate-1.proof", std::ios::binary).rdbuf();
  EXPECT_EQ(check_theorem(sample.str(), plenty).outcome(7, {1, 3}), verify::Outcome::second);
  EXPECT_THROW(check_theorem(sample.str(), 1000), verify::Rejected);
  EXPECT_THROW(check_theorem(resealed(sample.str().substr(0, sample.str().size() - 1)), plenty),
               verify::Rejected);
}

}  // namespace
}  // namespace gamesweep::zigzag::strips
