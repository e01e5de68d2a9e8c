#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <random>
#include <set>

#include "tests/support/reference_zigzag.hpp"
#include "tests/verify/support.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

using ::testing::HasSubstr;
using verify::Step;

// Places in the numbers of a certificate for a start on a plane board without holes.
constexpr std::size_t stuck_place = 6;
constexpr std::size_t start_place = 10;
constexpr std::size_t outcome_place = 11;
constexpr std::size_t first_step_place = 12;

// Where the steps with this code stand.
std::vector<std::size_t> places_of(Step wanted, const Numbers& numbers) {
  std::vector<std::size_t> places;
  for (std::size_t place = first_step_place; place < numbers.size(); ++place) {
    const auto code = static_cast<Step>(numbers[place] % verify::step_codes);
    const std::size_t operand = numbers[place] / verify::step_codes;
    if (code == wanted) places.push_back(place);
    if (code == Step::pairs) place += 2 * operand;
    if (code == Step::seal) place += operand + 1 + numbers[place + operand + 1];
    if (code == Step::dead_end || code == Step::detour) place += 1;
    if (code == Step::mirror) place += numbers[3] * numbers[4];
  }
  return places;
}

// Wins for either player and draws, under every rule. Between them they use every step.
const std::vector<std::string>& samples() {
  static const std::vector<std::string> certificates{
      certificate_of({{5, 5}}, Stuck::draw, {2, 2}),
      certificate_of({{4, 5}}, Stuck::draw, {2, 2}),
      certificate_of({{4, 4}, Grid::hex}, Stuck::draw, {0, 2}),
      certificate_of({{4, 5}, Grid::hex_acute}, Stuck::keep_reachable, {2, 2}),
      certificate_of({{4, 4}, Grid::king}, Stuck::loses, {0, 2}),
      certificate_of({{4, 5}}, Stuck::loses, {1, 2}),
      certificate_of({{4, 4}}, Stuck::wins, {2, 2}),
  };
  return certificates;
}

// For the centre of 7x7. Unlike the samples, it does not change when the search is tuned.
std::string stored_certificate() {
  std::ifstream file(GAMESWEEP_TEST_DATA "/formats/certificate-1.proof", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// The value of the claimed position by plain minimax. Nothing if the board is too large for that.
std::optional<Outcome> true_outcome(const verify::Claim& claim) {
  const auto cells_of = [](const auto& numbers) {
    std::vector<Cell> cells(numbers.size());
    std::ranges::transform(numbers, cells.begin(), [](verify::Cell number) { return cell_at(number); });
    return cells;
  };
  const Shape shape(claim.shape.begin(), claim.shape.end());
  if (claim.grid == verify::Grid::graph || cell_count(shape) > 25) return std::nullopt;
  return ReferenceSolver({make_lattice(shape, static_cast<Grid>(claim.grid), cells_of(claim.holes)),
                          {cell_at(claim.goals[0]), cell_at(claim.goals[1])},
                          static_cast<Stuck>(claim.stuck)})
      .outcome(Position{cells_of(claim.path)});
}

// A changed certificate may still be a proof, but only of the truth. Returns whether it is.
bool expect_rejected_or_true(const std::string& bytes) {
  if (!rejection_of(bytes, std::size_t{4} << 20U).empty()) return false;
  const verify::Claim claim = verify::check_certificate(bytes, test_memory).claim;
  EXPECT_EQ(true_outcome(claim).value_or(outcome_of(claim)), outcome_of(claim));
  return true;
}

TEST(Checker, AcceptsTheSamplesAsReEncoded) {
  std::set<int> codes;
  for (const std::string& sample : samples()) {
    ASSERT_EQ(bytes_of(numbers_of(sample)), sample);
    EXPECT_TRUE(expect_rejected_or_true(sample)) << rejection_of(sample);
    for (int code = 0; code <= static_cast<int>(Step::mirror); ++code) {
      if (!places_of(static_cast<Step>(code), numbers_of(sample)).empty()) codes.insert(code);
    }
  }
  EXPECT_THAT(codes, ::testing::ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12));
}

TEST(Checker, RejectsEveryOtherOutcome) {
  for (const std::string& sample : samples()) {
    Numbers numbers = numbers_of(sample);
    for (int change = 0; change < 2; ++change) {
      numbers[outcome_place] = (numbers[outcome_place] + 1) % 3;
      EXPECT_NE(rejection_of(bytes_of(numbers)), "");
    }
  }
}

TEST(Checker, RejectsHalfADrawAsAWin) {
  const Numbers draw = numbers_of(samples()[2]);
  ASSERT_EQ(draw[outcome_place], static_cast<unsigned>(verify::Outcome::draw));
  const auto second_proof =
      draw.begin() + static_cast<std::ptrdiff_t>(places_of(Step::end, draw).front() + 1);
  Numbers first(draw.begin(), second_proof);
  EXPECT_THAT(rejection_of(bytes_of(first)), HasSubstr("ends too soon"));
  first[outcome_place] = static_cast<unsigned>(verify::Outcome::first);
  EXPECT_NE(rejection_of(bytes_of(first)), "");
}

TEST(Checker, RejectsAnotherStartOrRule) {
  Numbers numbers = numbers_of(samples()[0]);
  numbers[start_place] += 1;
  EXPECT_THAT(rejection_of(bytes_of(numbers)), HasSubstr("another position"));
  numbers = numbers_of(samples()[5]);
  numbers[stuck_place] = static_cast<unsigned>(Stuck::wins);
  EXPECT_THAT(rejection_of(bytes_of(numbers)), HasSubstr("pairing does not help"));
}

TEST(Checker, RejectsAWrongMove) {
  const Numbers valid = numbers_of(stored_certificate());
  const std::vector<std::size_t> moves = places_of(Step::move, valid);
  ASSERT_GT(moves.size(), 50U);
  for (std::size_t which = 0; which < moves.size(); which += moves.size() / 50) {
    for (std::uint64_t cell = 0; cell < 49; ++cell) {
      Numbers numbers = valid;
      numbers[moves[which]] = step(Step::move, cell);
      // A move that nothing follows can have an equal: the other way to the goal.
      if (numbers == valid || numbers[moves[which] - 1] == step(Step::join, 0)) continue;
      EXPECT_NE(rejection_of(bytes_of(numbers)), "") << "move " << which << " to " << cell;
    }
  }
}

TEST(Checker, RejectsAMissingReply) {
  const Numbers valid = numbers_of(stored_certificate());
  int dropped = 0;
  for (const std::size_t place : places_of(Step::recall, valid)) {
    // The last reply of a join is a recalled fact: leave it out, and join one fewer.
    if (static_cast<Step>(valid[place + 1] % verify::step_codes) != Step::join) continue;
    if (valid[place + 1] == step(Step::join, 0)) continue;
    Numbers numbers = valid;
    numbers[place + 1] -= verify::step_codes;
    numbers.erase(numbers.begin() + static_cast<std::ptrdiff_t>(place));
    EXPECT_THAT(rejection_of(bytes_of(numbers)), HasSubstr("a reply has no answer"));
    ++dropped;
  }
  EXPECT_GT(dropped, 0);
}

Numbers claim_of_sample() {
  Numbers numbers = numbers_of(samples()[0]);
  numbers.resize(first_step_place);
  return numbers;
}

TEST(Checker, RejectsAFactThatRestsOnItself) {
  Numbers numbers = claim_of_sample();
  numbers.insert(numbers.end(), {step(Step::recall), step(Step::keep), step(Step::end)});
  EXPECT_THAT(rejection_of(bytes_of(numbers)), HasSubstr("not yet proved"));
}

TEST(Checker, RejectsALineThatComesBackToACell) {
  Numbers numbers = claim_of_sample();
  numbers.insert(numbers.end(), {step(Step::join), step(Step::move, 12), step(Step::reply, 13),
                                 step(Step::move, 12), step(Step::end)});
  EXPECT_THAT(rejection_of(bytes_of(numbers)), HasSubstr("needed later"));
}

TEST(Checker, KeepsToItsMemory) {
  for (const Step hoarding : {Step::keep, Step::join}) {
    Numbers numbers = claim_of_sample();
    numbers.push_back(step(Step::join));
    numbers.resize(100'000, step(hoarding));
    EXPECT_THAT(rejection_of(bytes_of(numbers), 1'000'000), HasSubstr("more memory"));
  }
  Numbers hypercube{1, static_cast<unsigned>(Grid::king), 14};
  hypercube.resize(17, 2);
  hypercube.push_back(0);
  EXPECT_THAT(rejection_of(bytes_of(hypercube), 2'000'000), HasSubstr("more memory"));
}

TEST(Checker, RejectsEveryTruncationAndFlippedBit) {
  const std::string& sample = samples()[0];
  for (std::size_t length = 0; length < sample.size(); ++length) {
    EXPECT_NE(rejection_of(sample.substr(0, length)), "");
    if (length + 4 < sample.size()) {
      EXPECT_NE(rejection_of(with_checksum(sample.substr(0, length))), "");
    }
    std::string damaged = sample;
    damaged[length] = static_cast<char>(damaged[length] ^ (1U << length % 8));
    EXPECT_NE(rejection_of(damaged), "");
  }
}

TEST(Checker, ReadsTheFirstFormatAndNoLaterOne) {
  const std::string bytes = stored_certificate();
  const verify::Claim claim = verify::check_certificate(bytes, test_memory).claim;
  EXPECT_THAT(claim.shape, ::testing::ElementsAre(7, 7));
  EXPECT_THAT(claim.path, ::testing::ElementsAre(24));
  EXPECT_EQ(claim.outcome, verify::Outcome::second);
  Numbers numbers = numbers_of(bytes);
  numbers[0] = verify::latest_version + 1;
  EXPECT_THAT(rejection_of(bytes_of(numbers)), HasSubstr("format"));
}

void mutate(Numbers& numbers, std::mt19937_64& random) {
  const auto any_place = [&] { return static_cast<std::ptrdiff_t>(random() % numbers.size()); };
  const auto place = numbers.begin() + (random() % 4 == 0 ? any_place() % 12 : any_place());
  switch (random() % 6) {
    case 0:
      *place = random() % 26;
      break;
    case 1:
      *place = *place % verify::step_codes + random() % 26 * verify::step_codes;
      break;
    case 2:
      *place = random() >> (random() % 64);
      break;
    case 3:
      std::iter_swap(place, numbers.begin() + any_place());
      break;
    case 4:
      numbers.insert(place, std::uint64_t{*(numbers.begin() + any_place())});
      break;
    default:
      numbers.erase(place);
  }
}

// The checksums are right, so every mutant reaches the parser. Run under the sanitizers too.
TEST(Checker, SurvivesFuzzingAndAcceptsOnlyTheTruth) {
  std::mt19937_64 random(1992);
  const Rules line{
      make_graph(
          5,
          std::vector<Edge>{{Cell{0}, Cell{1}}, {Cell{1}, Cell{2}}, {Cell{2}, Cell{3}}, {Cell{3}, Cell{4}}}),
      {Cell{0}, Cell{4}}};
  MemoryPool memory(test_memory);
  Solver solver(line, memory);
  const Proof proof(solver, {{Cell{2}}});
  std::vector<Numbers> seeds{
      numbers_of(encoded(proof.log, graph_claim(line, proof.position, proof.outcome)))};
  std::ranges::transform(samples(), std::back_inserter(seeds), numbers_of);

  std::set<Numbers> claims_seen;  // Minimax once for each.
  int rejected = 0;
  for (int round = 0; round < 10'000; ++round) {
    Numbers numbers = seeds[random() % seeds.size()];
    for (auto changes = 1 + random() % 3; changes > 0; --changes) mutate(numbers, random);
    const std::string bytes = bytes_of(numbers);
    numbers.resize(first_step_place);
    if (!rejection_of(bytes, std::size_t{1} << 20U).empty()) {
      ++rejected;
    } else if (claims_seen.insert(numbers).second) {
      expect_rejected_or_true(bytes);
    }
  }
  EXPECT_GT(rejected, 7'500);
  EXPECT_GT(claims_seen.size(), samples().size());
}

}  // namespace
}  // namespace gamesweep::zigzag::certificate
