#include <gmock/gmock.h>

#include <functional>
#include <set>
#include <thread>

#include "solver/values/beside_nimbers.hpp"
#include "solver/values/value.hpp"
#include "tests/support/progress_buffer.hpp"
#include "tests/values/plain_games.hpp"

namespace gamesweep::values {
namespace {

class Values : public testing::Test {
 protected:
  ShortGame read(const std::string& typed) { return read_value(typed, forms, pace); }
  std::string text(ShortGame game) { return text_of(game, *forms.store(), pace); }
  std::string reprinted(const std::string& typed) { return text(read(typed)); }
  ShortGame value(int game) { return plain.value_of(game, forms, pace); }
  ShortGame random_value(int depth) { return value(plain.random(lot, depth)); }
  Thermograph heat(ShortGame game) { return thermographs.of(game, pace); }

  // By the definition: each move is taxed, until the game is as good as a number.
  ShortGame cooled(ShortGame game, Dyadic tax) {
    if (forms[game].is_number()) return game;
    if (heat(game).temperature < tax) return forms.simple({heat(game).mean()});
    CanonicalForms::Options options;
    for (const Player player : both_players) {
      const ShortGame paid = forms.simple({player == Player::left ? -tax : tax});
      for (const ShortGame option : forms.options_of(game, player))
        options[index(player)].push_back(forms.sum(cooled(option, tax), paid, pace));
    }
    return forms.with_options(options, pace);
  }

  MemoryPool memory{std::size_t{1} << 30};
  Budget unlimited;
  Pace pace{unlimited};
  CanonicalForms forms{memory};
  Thermographs thermographs{forms.store()};
  PlainGames plain;
  std::mt19937 lot{1976};
};

TEST_F(Values, CompareAsTheirDifferenceIsPlayed) {
  for (int turn = 0; turn < 1500; ++turn) {
    const int first = plain.random(lot, 3);
    const int second = plain.random(lot, 3);
    const OutcomeClass played = plain.class_of(plain.sum(first, plain.negative(second)));
    ASSERT_EQ(forms.class_of(value(first)), plain.class_of(first));
    ASSERT_EQ(value(first) == value(second), played == OutcomeClass::previous);
    ASSERT_EQ(forms.at_most(value(first), value(second), pace),
              played == OutcomeClass::previous || played == OutcomeClass::right);
  }
}

TEST_F(Values, AreEqualToTheGameAndCannotBeSimplified) {
  for (int turn = 0; turn < 400; ++turn) {
    const int game = plain.random(lot, 4);
    const int form = plain.from_value(value(game), forms);
    ASSERT_EQ(plain.class_of(plain.sum(game, plain.negative(form))), OutcomeClass::previous);
    const PlainGames::Lists options = plain.options(form);
    for (const int side : {0, 1}) {
      for (const int option : options[side]) {
        for (const int rival : options[side])
          ASSERT_TRUE(rival == option ||
                      plain.wins_moving_first(plain.sum(option, plain.negative(rival)), side));
        const PlainGames::Lists replies = plain.options(option);
        for (const int reply : replies[1 - side])
          ASSERT_TRUE(plain.wins_moving_first(plain.sum(reply, plain.negative(form)), side));
      }
    }
  }
}

TEST_F(Values, AddAndNegateAsTheGamesDo) {
  for (int turn = 0; turn < 1000; ++turn) {
    const int first = plain.random(lot, 3);
    const int second = plain.random(lot, 3);
    ASSERT_EQ(forms.sum(value(first), value(second), pace), value(plain.sum(first, second)));
    ASSERT_EQ(forms.negative(value(first), pace), value(plain.negative(first)));
    ASSERT_EQ(forms.difference(value(first), value(first), pace), ShortGame::zero);
  }
}

// These take the short cuts for remote nimbers and dominated incentives.
TEST_F(Values, AddToAndCompareWithLargeInfinitesimalsAsPlayed) {
  for (int turn = 0; turn < 300; ++turn) {
    const int game = plain.random(lot, 3);
    const auto ups = static_cast<std::int64_t>(turn % 2 == 0 ? 0 : lot() % 23) - (turn % 2 == 0 ? 0 : 11);
    const ShortGame large = forms.simple({Dyadic(lot() % 3 == 0 ? 1 : 0, 1), ups, Nimber{lot() % 13}});
    const int whole = plain.sum(game, plain.from_value(large, forms));
    ASSERT_EQ(forms.sum(value(game), large, pace), value(whole));
    ASSERT_EQ(class_of_sum(std::array{value(game), large}, forms, thermographs, pace), plain.class_of(whole));
  }
}

// These are large enough for a stand-in.
TEST_F(Values, AddToLargerInfinitesimalsAsPlayed) {
  for (int turn = 0; turn < 60; ++turn) {
    const int game = plain.from_value(random_value(2 + turn % 2), forms);
    const std::int64_t ups = std::array{0, 0, 1, -2, 49, -50}[lot() % 6];
    const ShortGame large =
        forms.simple({.ups = ups, .nimber = Nimber{ups < 49 ? 32 + lot() % 4 : lot() % 3}});
    ASSERT_EQ(forms.sum(value(game), large, pace), value(plain.sum(game, plain.from_value(large, forms))))
        << text(value(game)) << " + " << text(large);
  }
}

TEST_F(Values, ArePlayedBesideEveryNimHeapAtOnce) {
  for (int turn = 0; turn < 300; ++turn) {
    const ShortGame infinitesimal =
        forms.simple({.ups = static_cast<int>(lot() % 5) - 2, .nimber = Nimber{lot() % 7}});
    const std::vector terms{random_value(3), random_value(2), infinitesimal};
    int whole = plain.nimber(0);
    for (const ShortGame term : terms) whole = plain.sum(whole, plain.from_value(term, forms));
    const Player player = both_players[turn % 2];
    const NimberSet won = BesideNimbers(forms, pace).won_second(terms, player).value();
    for (int heap = 0; heap <= 9; ++heap) {
      ASSERT_EQ(won.contains(static_cast<Nimber>(heap)),
                !plain.wins_moving_first(plain.sum(whole, plain.nimber(heap)), 1 - turn % 2));
    }
  }
}

TEST_F(Values, CompareWithNimbersAmongTheirOwnAsPlayed) {
  const auto leaf = [&] {
    return forms.simple(
        {.ups = static_cast<int>(lot() % 3) - 1, .nimber = Nimber{lot() % 3 == 0 ? 0 : 16 + lot() % 5}});
  };
  for (int turn = 0; turn < 200; ++turn) {
    const int inner =
        plain.with_options({{{plain.from_value(leaf(), forms)}, {plain.from_value(leaf(), forms)}}});
    PlainGames::Lists lists{{{plain.from_value(leaf(), forms)}, {plain.from_value(leaf(), forms)}}};
    lists[turn % 2].push_back(inner);
    const int game = plain.with_options(lists);
    const int heap = plain.nimber(15 + static_cast<int>(lot() % 8));
    ASSERT_EQ(plain.class_of(plain.sum(game, plain.negative(plain.from_value(value(game), forms)))),
              OutcomeClass::previous);
    ASSERT_EQ(class_of_sum(std::array{value(game), value(heap)}, forms, thermographs, pace),
              plain.class_of(plain.sum(game, heap)));
  }
}

TEST_F(Values, TheClassOfASumIsThatOfItsValue) {
  for (int turn = 0; turn < 1000; ++turn) {
    std::vector<ShortGame> terms(lot() % 5);
    ShortGame whole = ShortGame::zero;
    for (ShortGame& term : terms) whole = forms.sum(whole, term = random_value(3), pace);
    ASSERT_EQ(class_of_sum(terms, forms, thermographs, pace), forms.class_of(whole));
  }
}

// Such terms are played side by side, and not added.
TEST_F(Values, HiddenInfinitesimalsGiveASumTheClassOfPlay) {
  const auto large = [&](int number) {
    const bool has_ups = lot() % 3 == 0;
    return forms.simple({Dyadic(number), has_ups ? std::array{33, -34}[lot() % 2] : 0,
                         Nimber{lot() % 2 + (has_ups ? 0 : 33)}});
  };
  std::set<OutcomeClass> seen;
  for (int turn = 0; turn < 24; ++turn) {
    const ShortGame hiding = forms.with_options({{{large(turn % 2)}, {large(-(turn / 2 % 2))}}}, pace);
    const std::array terms{random_value(2), hiding, large(0)};
    const int rest = plain.sum(plain.from_value(terms[0], forms), plain.from_value(hiding, forms));
    // The last term is played apart, since writing out the whole sum is slow.
    std::map<std::array<int, 3>, bool> known;
    const std::function<bool(int, int, int)> wins = [&](int one, int another, int side) {
      if (const auto found = known.find({one, another, side}); found != known.end()) return found->second;
      return known[{one, another, side}] =
                 std::ranges::any_of(plain.options(one)[side],
                                     [&](int after) { return !wins(after, another, 1 - side); }) ||
                 std::ranges::any_of(plain.options(another)[side],
                                     [&](int after) { return !wins(one, after, 1 - side); });
    };
    const int last = plain.from_value(terms[2], forms);
    const OutcomeClass played = outcome_class(wins(rest, last, 0), wins(rest, last, 1));
    ASSERT_EQ(class_of_sum(terms, forms, thermographs, pace), played);
    seen.insert(played);
  }
  EXPECT_GE(seen.size(), 3U);
}

TEST_F(Values, MeansAddAndThermographsAreTheStopsOfCooledGames) {
  for (int turn = 0; turn < 1000; ++turn) {
    const ShortGame first = random_value(5);
    const ShortGame second = random_value(3);
    const Thermograph whole = heat(forms.sum(first, second, pace));
    ASSERT_EQ(whole.mean(), heat(first).mean() + heat(second).mean());
    const Thermograph own = heat(first);
    if (forms[first].is_number()) continue;
    for (const Player player : both_players) {
      for (const auto& [tax, stop] : own.walls[index(player)]) {
        const Form& form = forms[cooled(first, tax)];
        ASSERT_EQ((player == Player::left ? form.upper : form.lower).number(), stop) << text(first);
        ASSERT_EQ(form.lower.number() == form.upper.number(), tax == own.temperature) << text(first);
        ASSERT_FALSE(form.is_number()) << text(first);
      }
    }
  }
}

TEST_F(Values, HaveKnownTemperatures) {
  for (const auto& [typed, temperature, mean] :
       std::vector<std::array<std::string, 3>>{{"0", "-1", "0"},
                                               {"-3/8", "-1/8", "-3/8"},
                                               {"1^*", "0", "1"},
                                               {"{3|1/4}", "11/8", "13/8"},
                                               {"{2||1|-1}", "1", "1"},
                                               {"{10|2||-1}", "3", "2"},
                                               {"{3|2||-1}", "7/4", "3/4"}}) {
    EXPECT_EQ(heat(read(typed)).temperature.text(), temperature) << typed;
    EXPECT_EQ(heat(read(typed)).mean().text(), mean) << typed;
  }
}

TEST_F(Values, PrintAsTheyAreReadWhateverWasStoredBefore) {
  CanonicalForms others(memory);
  std::vector<int> games(1000);
  for (int& game : games) value(game = plain.random(lot, 4));
  std::ranges::reverse(games);
  for (const int game : games) {
    ASSERT_EQ(read(text(value(game))), value(game));
    ASSERT_EQ(forms.adopt({others.store(), plain.value_of(game, others, pace)}, pace), value(game));
    ASSERT_EQ(text_of(plain.value_of(game, others, pace), *others.store(), pace), text(value(game)));
  }
}

TEST_F(Values, AreTypedInManyWays) {
  for (const auto& [typed, printed] :
       std::vector<std::array<std::string, 2>>{{"{|}", "0"},
                                               {"{0|1}", "1/2"},
                                               {"{0,*|0}", "^*"},
                                               {"{0|^*}", "^^"},
                                               {"^ + ^ + ^", "^3"},
                                               {"{ *2 | 0 }", "v*3"},
                                               {"-1^", "-1^"},
                                               {"-(1^)", "-1v"},
                                               {"2-1^", "1v"},
                                               {"-^", "v"},
                                               {"+-1", "{1|-1}"},
                                               {"1+-2", "{3|-1}"},
                                               {"1 + -2", "-1"},
                                               {"+-(0,*)", "*2"},
                                               {"+-{2|1}", "{{2|1}|{-1|-2}}"},
                                               {"{0||0|-2}", "{0|{0|-2}}"},
                                               {"1|-1", "{1|-1}"},
                                               {"0.75", "3/4"},
                                               {"6/4", "3/2"},
                                               {"↑∗", "^*"},
                                               {"+-1 + +-1", "0"},
                                               {"{-5|}", "0"},
                                               {"g1 = {1|0}; g2={g1|*}; g2 - g2 + g1", "{1|0}"},
                                               {"{|-5/2}", "-3"}}) {
    EXPECT_EQ(reprinted(typed), printed) << typed;
  }
}

TEST_F(Values, BadTextIsRefusedWithItsPlace) {
  for (const auto& [typed, place] : std::vector<std::pair<std::string, int>>{
           {"", 1},
           {"{1|", 1},
           {"{1|2|3}", 5},
           {"{1,|2}", 4},
           {"{,1|}", 2},
           {"1/3", 1},
           {"{1}", 1},
           {"1 2", 3},
           {"↑x", 2},
           {"{1|2)", 5},
           {"1}", 2},
           {"1 +", 4},
           {"1/0", 1},
           {"1,2", 1},
           {"g1=1;g2", 6},
           {"g1=1;g1=2;0", 6},
           {"g1=1", 5},
           {"1;2", 2},
           {"*4611686018427387904", 2},
           {std::string(deepest_typed_nesting + 1, '{'), deepest_typed_nesting + 1}}) {
    EXPECT_THAT(
        [&] { read(std::string(typed)); },
        testing::ThrowsMessage<BadValue>(testing::StartsWith("at character " + std::to_string(place) + ":")))
        << typed.substr(0, 20);
  }
}

TEST_F(Values, LargeOnesStayCheap) {
  const std::string large = "1000000000000000000";
  EXPECT_EQ(reprinted("{" + large + "|}"), "1000000000000000001");
  EXPECT_EQ(reprinted("*" + large + " + *1 + v" + large), "v" + large + "*1000000000000000001");
  EXPECT_EQ(reprinted("{0|^" + large + "}"), "^1000000000000000001*");
  EXPECT_EQ(reprinted("+-1 + *" + large), "{1*" + large + "|-1*" + large + "}");
  EXPECT_EQ(reprinted("+-1 + ^" + large + " + 1/2"), "{3/2^" + large + "|-1/2^" + large + "}");
  EXPECT_EQ(reprinted("{^|vv} + *" + large), "{^*" + large + "|vv*" + large + "}");
  EXPECT_EQ(reprinted("{0|*,^} + *" + large), "{0|*1000000000000000001,^*" + large + "}");
  EXPECT_EQ(reprinted("{0|v*} + ^" + large), "{^" + large + "|^999999999999999999*}");
  EXPECT_EQ(reprinted("{0||0|-2} + *" + large + " - {0||0|-2}"), "*" + large);
  // These forms are about as large as the infinitesimal.
  EXPECT_THROW(read("{0||0|-2} + *" + large), std::length_error);
  EXPECT_THROW(read("{0|*,*2} + ^" + large), std::length_error);
  EXPECT_EQ(class_of_sum(std::array{read("{0||0|-2}"), read("*" + large)}, forms, thermographs, pace),
            OutcomeClass::next);
  EXPECT_LT(memory.capacity() - memory.available(), 1'000'000U);
}

TEST_F(Values, AnOverflowIsAnError) {
  EXPECT_THROW(read("{4611686018427387903|}"), std::overflow_error);
  EXPECT_THROW(read("{0|1/4611686018427387904}"), std::overflow_error);
  EXPECT_THROW(read("^4611686018427387903 + ^"), std::overflow_error);
  EXPECT_THROW(heat(read("{1/4611686018427387904|0}")), std::overflow_error);
  EXPECT_FALSE(Dyadic((std::int64_t{1} << 53) + 1).exact_double());
}

TEST_F(Values, NoGapBetweenTwoNumbersOverflows) {
  const auto switch_with = [](const std::string& size, const std::string& small) {
    return "{" + size + small + "|-" + size + small + "}";
  };
  for (const std::string size : {"2305843009213693952", "4611686018427387903"}) {
    for (const std::string small : {"*8", "*9", "*1000000000000000000", "^9", "v1000000000000000000"}) {
      const ShortGame game = forms.sum(read("+-" + size), read(small), pace);
      EXPECT_EQ(text(game), switch_with(size, small));
      EXPECT_EQ(heat(game).temperature.text(), size);
      EXPECT_EQ(heat(game).mean(), Dyadic());
    }
  }
  // A thermograph grows with the numbers of a game in which both players can move until a stop.
  const std::function<ShortGame(unsigned, int, std::int64_t)> hot = [&](unsigned seed, int depth,
                                                                        std::int64_t unit) {
    std::minstd_rand own(seed);
    const auto units = [&](std::int64_t size) { return forms.simple({Dyadic(Int128{size} * unit)}); };
    if (depth == 0) return units(static_cast<std::int64_t>(own() % 3) - 1);
    CanonicalForms::Options options;
    for (const std::size_t side : {0U, 0U, 1U, 1U}) {
      const ShortGame gain = units(std::int64_t{side == 0 ? 1 : -1} * (depth == 1 ? 2 : 4));
      options[side].push_back(forms.sum(hot(own() / 3, depth - 1, unit), gain, pace));
    }
    return forms.with_options(options, pace);
  };
  for (unsigned seed = 1; seed < 50; ++seed) {
    const Thermograph small = heat(hot(seed, 2, 1));
    const Thermograph large = heat(hot(seed, 2, std::int64_t{1} << 59));
    EXPECT_EQ(large.temperature.nearest_double(), small.temperature.nearest_double() * 0x1p59);
    EXPECT_EQ(large.mean().nearest_double(), small.mean().nearest_double() * 0x1p59);
  }
  EXPECT_EQ(
      class_of_sum(std::array{read("{1/4611686018427387904|0}"), read("-1")}, forms, thermographs, pace),
      OutcomeClass::right);
}

TEST_F(Values, ADeepGameOverflowsNoStack) {
  constexpr int depth = 50'000;
  std::string typed;
  for (int level = depth; level > 0; --level) typed += "{0|";
  typed += "-1" + std::string(depth, '}');
  const ShortGame deep = read(typed);
  EXPECT_EQ(text(deep), typed);
  const ShortGame shifted = forms.sum(forms.negative(deep, pace), read("1/2"), pace);
  EXPECT_EQ(heat(shifted).mean(), Dyadic(1, 1));
  EXPECT_TRUE(forms.at_most(read(typed.replace(typed.find("-1"), 2, "-2")), deep, pace));
}

TEST_F(Values, ThoseTooLongOrTooDeepForPlainTextHaveNamedParts) {
  // Heaps from which Left takes 1 or 3, and Right 2 or 3.
  const auto heap_of_100 = [&](CanonicalForms& own) {
    std::vector<ShortGame> heaps{ShortGame::zero, read_value("1", own, pace), read_value("{1|0}", own, pace)};
    while (heaps.size() <= 100) {
      const auto end = heaps.end();
      heaps.push_back(own.with_options({{{end[-1], end[-3]}, {end[-2], end[-3]}}}, pace));
    }
    return heaps.back();
  };
  ShortGame deep = read("-1");
  for (std::size_t level = 0; level <= deepest_typed_nesting; ++level)
    deep = forms.with_options({{{ShortGame::zero}, {deep}}}, pace);
  for (const ShortGame game : {heap_of_100(forms), deep}) {
    EXPECT_THAT(text(game), testing::StartsWith("g1={"));
    EXPECT_EQ(read(text(game)), game);
  }
  CanonicalForms others(memory);
  EXPECT_EQ(text_of(heap_of_100(others), *others.store(), pace), text(heap_of_100(forms)));
}

TEST_F(Values, KeepToTheirPoolAndGoOnFromASave) {
  MemoryPool little(40'000);
  CanonicalForms cramped(little);
  std::map<int, ShortGame> found;
  EXPECT_THROW(
      for (;;) {
        const int game = plain.random(lot, 4);
        found.emplace(game, plain.value_of(game, cramped, pace));
      },
      OutOfBudget);
  ProgressBuffer buffer;
  cramped.store()->save(buffer);
  ASSERT_TRUE(forms.store()->restore(buffer));
  ASSERT_GT(found.size(), 10U);
  for (const auto& [game, place] : found) ASSERT_EQ(value(game), place);
}

TEST_F(Values, AreObjectsForUsersOfTheLibrary) {
  const Calculator calculator(memory, unlimited);
  const Value up = calculator.read("^");
  const Value zero = up - calculator.read("{0|*}");
  EXPECT_EQ((up + up + calculator.read("*")).text(), "^^*");
  EXPECT_TRUE(-up < zero && zero < up);
  EXPECT_EQ(up <=> calculator.read("*"), std::partial_ordering::unordered);
  EXPECT_TRUE(calculator.with_options(up.options(Player::left), up.options(Player::right)) == up);
  EXPECT_THROW(std::ignore = up + Calculator(memory, unlimited).read("1"), std::invalid_argument);
}

TEST(PlainThreads, ShareOneStoreOfValues) {
  MemoryPool memory(std::size_t{1} << 30);
  const auto store = std::make_shared<FormStore>(memory);
  std::array<std::vector<ShortGame>, 3> found;
  {
    std::vector<std::jthread> threads;
    threads.reserve(found.size());
    for (std::vector<ShortGame>& own : found) {
      threads.emplace_back([&own, &store] {
        Budget unlimited;
        Pace pace(unlimited);
        CanonicalForms forms(store);
        PlainGames plain;
        std::mt19937 lot(7);
        for (int turn = 0; turn < 1000; ++turn)
          own.push_back(plain.value_of(plain.random(lot, 4), forms, pace));
      });
    }
  }
  EXPECT_EQ(found[0], found[1]);
  EXPECT_EQ(found[0], found[2]);
}

}  // namespace
}  // namespace gamesweep::values
