// Misère sums, the genus, and the theorems that stand in for a search.
#include <atomic>
#include <map>

#include "solver/impartial/census.hpp"
#include "solver/impartial/misere/forms.hpp"
#include "solver/impartial/nim.hpp"
#include "solver/impartial/piece_position.hpp"
#include "solver/impartial/wythoff.hpp"
#include "tests/impartial/solved.hpp"
#include "tests/support/trials.hpp"

namespace gamesweep::impartial {
namespace {

// Some games side by side, each a vertex of one graph, in misère play. Nothing is simplified.
class PlainSums {
 public:
  // Vertices 0, 1 and 2 are Nim heaps.
  std::vector<std::vector<std::vector<int>>> options{{}, {{0}}, {{0}, {1}}};

  std::uint64_t value(std::vector<int> parts) {
    std::erase(parts, 0);
    std::ranges::sort(parts);
    if (const auto known = values_.find(parts); known != values_.end()) return known->second;
    std::set<std::uint64_t> seen;
    for (std::size_t place = 0; place < parts.size(); ++place) {
      for (const std::vector<int>& left : options[parts[place]]) {
        std::vector<int> after = parts;
        after[place] = 0;
        after.insert(after.end(), left.begin(), left.end());
        seen.insert(value(after));
      }
    }
    std::uint64_t least = seen.empty() ? 1 : 0;
    while (seen.contains(least)) ++least;
    return values_[parts] = least;
  }

 private:
  std::map<std::vector<int>, std::uint64_t> values_;
};

TEST(Misere, FormsHaveTheGenusOfTheirGamesInEverySum) {
  rules::Random random(5);
  Pace pace(endless());
  int simplified = 0;
  int wild = 0;
  for (int round = 0; round < trials(200); ++round) {
    Forms forms(test_memory());
    PlainSums plain;
    std::vector<Form> known{forms.nim_heap(0, pace), forms.nim_heap(1, pace), forms.nim_heap(2, pace)};
    for (int game = 3; game < 10; ++game) {
      std::vector<Form> options;
      plain.options.emplace_back();
      for (int count = rules::pick(random, 1, 4); count > 0; --count) {
        const int one = rules::pick(random, 0, game - 1);
        const int other = rules::pick(random, 0, 2) == 0 ? rules::pick(random, 0, std::min(game - 1, 3)) : 0;
        plain.options.back().push_back({one, other});
        options.push_back(forms.sum(known[one], known[other]));
      }
      const Form form = forms.with_options(options, pace);
      simplified += form.atoms != 0 && form.small != 0 ? 1 : 0;
      const Genus own = forms.genus(form, pace);
      wild += number(own.misere()) > 1 && own.misere() != own.normal() ? 1 : 0;
      known.push_back(form);
      const int beside = rules::pick(random, 0, game);
      const Genus genus = forms.genus(forms.sum(form, known[beside]), pace);
      std::vector<int> parts{game, beside};
      for (std::size_t twos = 0; twos < 5; ++twos, parts.push_back(2)) {
        ASSERT_EQ(number(genus.misere(twos)), plain.value(parts)) << round << ": " << genus.text();
      }
    }
  }
  EXPECT_GT(simplified, 0);
  EXPECT_GT(wild, 0);
}

TEST(Misere, AMoveIsReversibleToNothingOnlyInAGameThatIsWon) {
  Forms forms(test_memory());
  Pace pace(endless());
  const auto heap = [&](Heap size) { return forms.nim_heap(size, pace); };
  EXPECT_EQ(forms.with_options({heap(1), heap(2)}, pace), heap(0));
  EXPECT_NE(forms.with_options({heap(2)}, pace), heap(0));
  EXPECT_EQ(forms.with_options({heap(0), heap(1), heap(2), heap(3), heap(6)}, pace), heap(4));
  EXPECT_EQ(forms.sum(heap(4), heap(1)), heap(5));
}

TEST(Misere, TheGenusIsWrittenAsInTheLiterature) {
  const std::vector<std::string> kayles{"1^031", "2^20", "3^31", "1^031", "4^146",
                                        "3^31",  "2^20", "1^13", "4^046"};
  for (Heap heap = 1; heap <= kayles.size(); ++heap) {
    EXPECT_EQ(misere_of(solved_code("kayles", {heap}))->genus().text(), kayles[heap - 1]);
  }
  EXPECT_EQ(misere_of(nim_position({1, 1}))->genus().text(), "0^120");
  EXPECT_EQ(misere_of(nim_position({8}))->genus().text(), "8^8(10)");
}

TEST(Misere, LargerHeapsAgreeWithASearchOverPartitions) {
  for (const auto& [code, digits] : std::map<std::string, std::vector<int>>{
           {"0.77", {0, 7, 7}}, {"0.6", {0, 6}}, {"0.07", {0, 0, 7}}, {"0.3122", {0, 3, 1, 2, 2}}}) {
    auto brute = rules::octal(digits).in_misere_play();
    const auto values = solved_octal(OctalCode(code), 17);
    const auto search = make_misere_search(test_memory());
    for (Heap heap = 1; heap <= 17; ++heap) {
      brute.expect_same(MiserePosition(octal_position(values, {heap}), search, endless()), {heap}, 0);
    }
  }
}

TEST(Misere, SumsOfTameAndWildGames) {
  const auto queen = std::make_shared<const Piece>(Piece::Kind::queen);
  const auto table = std::make_shared<const PieceTable>(*queen, Square{4, 4}, test_memory(), endless());
  const auto queens = rules::piece({}, {{-1, 0}, {0, -1}, {-1, -1}});
  auto beside_nim = rules::sum(queens, rules::nim_heap()).in_misere_play();
  auto beside_kayles = rules::sum(queens, rules::octal({0, 7, 7})).in_misere_play();
  for (Heap index = 0; index < 25; ++index) {
    const Square square{index / 5, index % 5};
    for (Heap heap = 0; heap < 4; ++heap) {
      const PositionPtr part = piece_position(queen, table, square);
      beside_nim.expect_same(*misere_of(sum_of({part, nim_position({heap})})), {square, heap}, 0);
      beside_kayles.expect_same(*misere_of(sum_of({part, solved_code("0.77", {heap + 3})})),
                                {square, {heap + 3}}, 0);
    }
  }
}

TEST(Misere, SumsOfTokensOnDifferentGraphs) {
  rules::Random random(6);
  for (int round = 0; round < 40; ++round) {
    const std::array arrows{rules::random_arrows(random), rules::random_arrows(random)};
    const PositionPtr sum = sum_of({solved_token(23, arrows[0], 16), solved_token(23, arrows[1], 16)});
    rules::sum(rules::one_way(arrows[0]), rules::one_way(arrows[1]))
        .in_misere_play()
        .expect_same(*misere_of(sum), {16, 16}, 0);
  }
}

TEST(Misere, HugeHeapsNeedNoSearch) {
  const auto nim = misere_of(nim_position({largest_heap, 1, 1}));
  EXPECT_EQ(BruteForce<Heap>::names_of(nim->winning_moves(9)),
            std::multiset{"1:" + std::to_string(largest_heap - 1)});
  // A subtraction heap is a small Nim heap, even beside a wild game. 10^18 is 1 modulo 7.
  const SubtractionSet set{.moves = {1, 3, 4}};
  EXPECT_EQ(misere_of(sum_of({solved_heap(set, largest_heap), solved_code("0.77", {9})}))->genus(),
            misere_of(sum_of({solved_heap(set, 1), solved_code("0.77", {9})}))->genus());
  EXPECT_THROW(misere_of(sum_of({nim_position({largest_heap}), solved_code("0.77", {9})})),
               std::length_error);
  EXPECT_THROW(sum_of({nim, nim}), std::invalid_argument);
}

TEST(Misere, ASearchThatIsStoppedOrShortOfMemoryCanGoOn) {
  const PositionPtr kayles = solved_code("0.77", {48});
  MemoryPool memory(1 << 24);
  const auto search = make_misere_search(memory);
  const std::atomic<bool> stop{true};
  Budget stopped(&stop);
  EXPECT_THROW(MiserePosition(kayles, search, stopped), Interrupted);
  {
    const Reservation others(memory, memory.available() - 1000);
    EXPECT_THROW(MiserePosition(kayles, search, endless()), OutOfBudget);
  }
  EXPECT_EQ(MiserePosition(kayles, search, endless()).genus(), misere_of(kayles)->genus());
}

TEST(Misere, TheCensusHasThePeriodsOfMiserePlay) {
  for (const ValueKind kind : {ValueKind::outcome, ValueKind::grundy}) {
    std::map<std::uint64_t, std::uint64_t> sets_by_period;
    for (std::uint64_t set = 0; set < 512; ++set) {
      ++sets_by_period[SubtractionSequence(census_set(10, set), kind, test_memory(), Convention::misere)
                           .prove_period(endless())
                           .length];
    }
    EXPECT_EQ(take_census(10, kind, 0, 512, endless()).sets_by_period, sets_by_period);
  }
}

TEST(Misere, TheQueensColdPairsAndRowPeriods) {
  const PieceTable table(Piece(Piece::Kind::queen), {60, 300}, test_memory(), endless(), Convention::misere);
  for (Heap pair = 0; pair < 30; ++pair) {
    const Square cold = misere_cold_pair(pair);
    EXPECT_EQ(cold.col - cold.row, pair);
    EXPECT_EQ(table.at(cold), Nimber::zero);
  }
  for (Heap row = 0; row < 7; ++row) {
    const Period period = RowPeriodSearch(row, test_memory(), Convention::misere).prove_period(endless());
    const auto repeats = [&](Heap col) {
      return number(table.at({row, col + period.length})) == number(table.at({row, col})) + period.length;
    };
    for (Heap col = period.start; col < 200; ++col) ASSERT_TRUE(repeats(col)) << row << "," << col;
    EXPECT_TRUE(period.start == 0 || !repeats(period.start - 1)) << row;
  }
}

}  // namespace
}  // namespace gamesweep::impartial
