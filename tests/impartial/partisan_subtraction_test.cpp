#include "solver/impartial/partisan_subtraction.hpp"

#include "solver/impartial/census.hpp"
#include "solver/impartial/subtraction.hpp"
#include "solver/values/notation.hpp"
#include "tests/impartial/rules.hpp"
#include "tests/support/progress_buffer.hpp"

namespace gamesweep::impartial {
namespace {

using Kind = SubtractionSet::Kind;
using PlainPair = std::array<std::vector<std::uint32_t>, 2>;
constexpr std::array conventions{Convention::normal, Convention::misere};

SubtractionSet random_set(rules::Random& random, int largest) {
  std::set<std::uint32_t> moves;
  for (int count = rules::pick(random, 1, 4); count > 0; --count)
    moves.insert(rules::pick(random, 1, largest));
  return {.moves = {moves.begin(), moves.end()}};
}

// One in three differs in at most one move, since then neither player dominates so often.
SubtractionPair random_pair(rules::Random& random, int largest) {
  SubtractionPair pair{random_set(random, largest), random_set(random, largest)};
  if (rules::pick(random, 0, 2) > 0) return pair;
  pair[1] = pair[0];
  pair[1].moves.back() += rules::pick(random, 0, 2);
  return pair;
}

// For each heap, 1 if Left wins by moving first, plus 2 if Right does.
std::vector<std::uint64_t> plain_winners(const PlainPair& moves, Convention convention, Heap count) {
  std::vector<std::uint64_t> winners(count);
  for (Heap heap = 0; heap < count; ++heap) {
    for (const unsigned side : {0U, 1U}) {
      bool wins = convention == Convention::misere && moves[side].front() > heap;
      for (const Heap take : moves[side]) wins |= take <= heap && (winners[heap - take] & 2U >> side) == 0;
      winners[heap] |= wins ? 1U << side : 0;
    }
  }
  return winners;
}

OutcomeClass class_of_winners(std::uint64_t winners) {
  return values::outcome_class((winners & 1U) != 0, (winners & 2U) != 0);
}

TEST(PartisanSubtraction, ClassesAndLeastPeriodsAreThoseOfTheDefinition) {
  rules::Random random(23);
  std::size_t long_periods = 0;
  for (int round = 0; round < 300; ++round) {
    const SubtractionPair pair = random_pair(random, std::array{6, 12, 66, 200}[round % 4]);
    SCOPED_TRACE(pair[0].text() + " against " + pair[1].text());
    for (const Convention convention : conventions) {
      PartisanSubtraction game(pair, test_memory(), convention);
      game.reach(rules::pick(random, 0, 150), endless());
      const Period period = game.prove_period(endless());
      const auto winners = plain_winners({pair[0].moves, pair[1].moves}, convention,
                                         5 * (period.start + period.length) + 1000);
      for (Heap heap = 0; heap < winners.size(); ++heap)
        ASSERT_EQ(game.class_of(heap), class_of_winners(winners[heap])) << heap;
      ASSERT_EQ(period, rules::observed_period(winners));
      ASSERT_EQ(game.class_of(largest_heap), class_of_winners(winners[period.fold(largest_heap)]));
      long_periods += period.length > 64 ? 1 : 0;
    }
  }
  EXPECT_GT(long_periods, 30);
}

TEST(PartisanSubtraction, InfiniteSetsAreThoseOfTheDefinition) {
  constexpr Heap count = 700;
  const std::vector<SubtractionSet> sets{{Kind::squares},         {Kind::primes},     {Kind::fibonacci},
                                         {Kind::all_but, {1, 3}}, {.moves = {2, 65}}, {.moves = {128, 191}}};
  const auto listed = [](const SubtractionSet& set) {
    MoveList moves(set, test_memory());
    moves.list_below(count);
    return std::vector(moves.from(count).begin(), moves.from(count).end());
  };
  for (std::size_t number = 0; number < sets.size() * sets.size(); ++number) {
    const SubtractionPair pair{sets[number / sets.size()], sets[number % sets.size()]};
    for (const Convention convention : conventions) {
      const auto winners = plain_winners({listed(pair[0]), listed(pair[1])}, convention, count);
      PartisanSubtraction game(pair, test_memory(), convention);
      for (Heap heap = 0; heap < count; ++heap) {
        game.reach(heap, endless());
        ASSERT_EQ(game.class_of(heap), class_of_winners(winners[heap])) << number << ", heap " << heap;
      }
    }
  }
}

TEST(PartisanSubtraction, EqualSetsHaveTheWinsOfTheGrundyValues) {
  rules::Random random(24);
  for (int round = 0; round < 40; ++round) {
    const SubtractionSet set = random_set(random, 200);
    const Convention convention = conventions[round % 2];
    PartisanSubtraction partisan({set, set}, test_memory(), convention);
    SubtractionSequence route(set, ValueKind::outcome, test_memory(), convention);
    SubtractionSequence grundy(set, ValueKind::grundy, test_memory(), convention);
    ASSERT_EQ(partisan.prove_period(endless()), route.prove_period(endless())) << set.text();
    grundy.reach(2000, endless());
    for (Heap heap = 0; heap <= 2000; ++heap)
      ASSERT_EQ(route.at(heap) != 0, grundy.at(heap) != 0) << set.text();
  }
}

TEST(PartisanSubtraction, PositionsAreThoseOfTheRules) {
  rules::Random random(25);
  for (int round = 0; round < 60; ++round) {
    const SubtractionPair pair = random_pair(random, 12);
    const Convention convention = conventions[round % 2];
    auto brute = positions::taking_turns<Heap>(
        [&](Heap heap, Player mover) { return rules::subtraction(pair[index(mover)].moves).moves(heap); },
        convention);
    const auto game = std::make_shared<PartisanSubtraction>(pair, test_memory(), convention);
    const Heap heap = rules::pick(random, 0, round < 30 ? 12 : 120);
    game->reach(heap, endless());
    positions::expect_both_sides(brute, *partisan_subtraction_position(game, heap), heap, 1);
  }
}

// A heap equals a value if the second player wins their difference, played move by move.
TEST(PartisanSubtraction, AHeapLessItsValueIsLost) {
  using Difference = std::pair<Heap, values::ShortGame>;
  rules::Random random(26);
  for (int round = 0; round < 40; ++round) {
    const SubtractionPair pair = random_pair(random, 7);
    values::CanonicalForms forms(test_memory());
    const auto moves = [&](const Difference& state, Player mover) {
      std::map<std::string, Difference> found;
      for (const auto& [name, next] : rules::subtraction(pair[index(mover)].moves).moves(state.first))
        found[name] = {next, state.second};
      for (const values::ShortGame next : forms.options_of(state.second, other(mover)))
        found["to " + std::to_string(static_cast<std::uint32_t>(next))] = {state.first, next};
      return found;
    };
    auto brute = positions::taking_turns<Difference>(moves, Convention::normal);
    const auto game = std::make_shared<PartisanSubtraction>(pair, test_memory());
    for (Heap heap = 0; heap <= 20; ++heap) {
      game->reach(heap, endless());
      const values::ShortGame value = partisan_subtraction_position(game, heap)->value(forms, endless());
      ASSERT_EQ(forms.class_of(value), game->class_of(heap));
      for (const Player first : values::both_players)
        ASSERT_EQ(brute.grundy({{heap, value}, first}), 0) << pair[0].text() << ", " << pair[1].text();
    }
  }
}

TEST(PartisanSubtraction, RefusesWhatItCannotProve) {
  PartisanSubtraction game({SubtractionSet{.moves = {1}}, SubtractionSet{Kind::squares}}, test_memory());
  EXPECT_THROW(game.prove_period(endless()), std::invalid_argument);
  EXPECT_THROW(game.value(PartisanSubtraction::largest_valued_heap + 1, endless()), std::length_error);
  EXPECT_THROW(std::ignore = game.class_of(5), std::out_of_range);
  EXPECT_THROW(census_pair(3, census_pairs(3)), std::invalid_argument);
  EXPECT_THROW(census_pairs(largest_partisan_census_move + 1), std::invalid_argument);
}

TEST(Formats, PartisanSubtractionProgress) {
  // Of the values to heap 12.
  const SubtractionPair pair{SubtractionSet{.moves = {2, 3, 7}}, SubtractionSet{.moves = {3, 5, 7}}};
  PartisanSubtraction resumed(pair, test_memory());
  ProgressBuffer saved = sample_progress("partisan-subtraction-progress-1.bin");
  resumed.restore(saved);
  EXPECT_TRUE(resumed.has_reached(12));
  PartisanSubtraction fresh(pair, test_memory());
  Pace pace(endless());
  for (const Heap heap : {4, 12, 20}) {
    const values::StoredGame own = resumed.value(heap, endless());
    const values::StoredGame expected = fresh.value(heap, endless());
    EXPECT_EQ(text_of(own.game, *own.store, pace), text_of(expected.game, *expected.store, pace));
  }
  EXPECT_EQ(resumed.prove_period(endless()), (Period{9, 10}));
}

TEST(PartisanCensus, HasEachPairOnceUpToAChangeOfSides) {
  constexpr unsigned largest = 5;
  std::set<SubtractionPair> pairs;
  for (std::uint64_t number = 0; number < census_pairs(largest); ++number) {
    const auto [left, right] = census_pair(largest, number);
    ASSERT_EQ(std::max(left.moves.back(), right.moves.back()), largest);
    ASSERT_TRUE(pairs.insert({left, right}).second);
    pairs.insert({right, left});
  }
  EXPECT_EQ(pairs.size(), 31 * 31 - 15 * 15);
}

TEST(PartisanCensus, AgreesWithEachPairSolvedAlone) {
  rules::Random random(27);
  for (const Convention convention : conventions) {
    for (const unsigned largest : {1, 2, 3, 6, 9, 13, 17, 24, 31}) {
      const std::uint64_t count = std::min<std::uint64_t>(census_pairs(largest), largest <= 9 ? 2000 : 200);
      const std::uint64_t first = random() % (census_pairs(largest) - count + 1);
      Census expected;
      for (std::uint64_t pair = first; pair < first + count; ++pair) {
        PartisanSubtraction game(census_pair(largest, pair), test_memory(), convention);
        expected.add({{{game.prove_period(endless()).length, 1}}, pair});
      }
      at_every_level([&] {
        EXPECT_EQ(take_partisan_census(largest, convention, first, first + count, endless()), expected)
            << largest;
      });
    }
  }
}

}  // namespace
}  // namespace gamesweep::impartial
