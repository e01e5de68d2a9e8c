#include <rapidcheck.h>

#include <set>

#include "jobs/game/parameters.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/input/yaml.hpp"
#include "tests/config/support.hpp"

namespace gamesweep::jobs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Setting typed(const std::string& value) { return parse_word_value("key", value); }

TEST(Quantities, IntegersAreDecimalAndExact) {
  const std::vector<std::pair<std::string, std::int64_t>> cases{
      {"08", 8},
      {"010", 10},
      {"1_000", 1000},
      {"1e6", 1'000'000},
      {"1E+3", 1000},
      {"2.5e3", 2500},
      {"3.0", 3},
      {"+7", 7},
      {" -4 ", -4},
      {"2**10", 1024},
      {"10^18", 1'000'000'000'000'000'000},
      {"9.000000000000000001e18", 9'000'000'000'000'000'001},
      {"9223372036854775807", no_maximum}};
  for (const auto& [text, value] : cases) EXPECT_EQ(parse_integer(text), value) << text;
  for (const char* text :
       {"", "-", "1.5", "1.000", "1e-3", "1e19", "2^63", "0x10", "_1", "3.", "1 2", "9223372036854775808"}) {
    EXPECT_EQ(parse_integer(text), std::nullopt) << text;
  }
}

TEST(Quantities, Sizes) {
  for (const char* text : {"4GiB", "4G", "4 GB", "4g", "4096M", "4Gi", "4_294_967_296"}) {
    EXPECT_EQ(parse_size(text), std::size_t{4} << 30U) << text;
  }
  EXPECT_EQ(parse_size("1.5k"), 1536);
  EXPECT_THAT(refusal_of([] { return parse_size("4096"); }), HasSubstr("needs a unit"));
  for (const char* text : {"", "G", "-1G", "4X", "4G4", "0M", "1e30G", "nan"})
    EXPECT_THROW(parse_size(text), ConfigError) << text;
}

TEST(Quantities, Durations) {
  for (const char* text :
       {"1h30m", "1h 30min", "01:30:00", "90:00", "0-01:30", "1.5 Hours", "5400", "5400s", "90 mins"}) {
    EXPECT_EQ(parse_duration(text), 5400) << text;
  }
  EXPECT_EQ(parse_duration("2-12"), 60 * 3600);
  EXPECT_EQ(parse_duration("250ms"), 0.25);
  for (const char* text : {"", "h", "-5s", "1h30", "1:2:3:4", "1:", "1-2-3", "5 parsecs", "1e99"}) {
    EXPECT_THROW(parse_duration(text), ConfigError) << text;
  }
}

TEST(Setting, ReadsRangesInEveryForm) {
  for (const char* text :
       {"3..5", "3 .. 5", "3-5", "3 - 5", "3\u20135", "3 to 5", "5,3,4", "3 4 5", "3..4,5,", "[3, 4..5, 4]",
        "{from: 3, to: 5}", "{From:3,To:5}", "[[3], '04', \"5\"]"}) {
    EXPECT_THAT(typed(text).integers().expand(), ElementsAre(3, 4, 5)) << text;
  }
  EXPECT_THAT(typed("3..8 step 2").integers().expand(), ElementsAre(3, 5, 7));
  EXPECT_THAT(typed("-2--1").integers(-5).expand(), ElementsAre(-2, -1));
}

TEST(Setting, ExplainsBadNumbers) {
  const auto refusal = [](const std::string& text) {
    return refusal_of([&] { return typed(text).integers(1, 5000); });
  };
  EXPECT_EQ(refusal("9..3"), "`key`: the range 9..3 is reversed: did you mean `3..9`?");
  EXPECT_THAT(refusal("1..1,000"), HasSubstr("`1..1000`"));
  EXPECT_THAT(refusal("0..4"), HasSubstr("too small"));
  EXPECT_THAT(refusal("1..1e4"), HasSubstr("the limit is 5000"));
  EXPECT_THAT(refusal("1e30"), HasSubstr("64 bits"));
  EXPECT_THAT(refusal("3.."), HasSubstr("not a whole number"));
  EXPECT_THAT(refusal("{from: 1, to: 3, step: 0}"), HasSubstr("`step`"));
  EXPECT_THAT(refusal("{from: 1, to: 3, stpe: 2}"), HasSubstr("did you mean `step`?"));
  EXPECT_THAT(refusal("[]"), HasSubstr("empty"));
  EXPECT_THAT(refusal(""), HasSubstr("missing"));
}

TEST(Setting, RefusesCommasThatMaySetOffThousands) {
  EXPECT_THAT(refusal_of([] { return typed("1,500").integers(); }), HasSubstr("write `1500` or `1, 500`"));
  for (const char* text : {"1..2,500", "12,345,678", "1,500, 2,500", "[1,500, 2,500]", "[1,000]",
                           "[5..1,000,000]", "[1..2,500]", "{1,000}", "1 500", "1..2,500 step 5"})
    EXPECT_THAT(refusal_of([&] { return typed(text).integers(); }), HasSubstr("thousands")) << text;
  for (const char* text : {"[1,500]", "1, 500", "1,50", "0,100", "1000,500", "1,5000", "10^2,500", "1 50"})
    EXPECT_EQ(typed(text).integers().size(), 2U) << text;
  EXPECT_EQ(typed("10,50,100").integers().size(), 3U);
  EXPECT_EQ(typed("1,500").integers(1, 1000).size(), 2U);
  EXPECT_EQ(typed("1..2,500").integers(1, 1000).size(), 3U);
  EXPECT_EQ(typed("1,500..509").integers().size(), 11U);
  EXPECT_EQ(typed("4..9,200..206").integers().size(), 13U);
  for (const char* text : {"[0..1,100]", "[[0..1,100]]"})
    EXPECT_THAT(typed(text).cells(), ElementsAre(Coordinates{0, 100}, Coordinates{1, 100})) << text;
  EXPECT_THAT(typed("1,500").cells(), ElementsAre(Coordinates{1, 500}));
}

TEST(Setting, CountsHugeRangesWithoutExpandingThem) {
  const Integers numbers = typed("[0..1e18, 5, 7..2e18]").integers();
  EXPECT_EQ(numbers.size(), 2'000'000'000'000'000'001U);
  EXPECT_EQ(numbers[1'500'000'000'000'000'000], 1'500'000'000'000'000'000);
  EXPECT_THAT(refusal_of([] { return typed("[0..1e9 step 2, 0..1e9 step 3]").integers(); }),
              HasSubstr("interleave"));
  EXPECT_THAT(refusal_of([] { return typed("[0..1e9, 0..1e9]").cells(); }), HasSubstr("too many cells"));
}

TEST(Integers, AreTheUnionOfTheirRanges) {
  EXPECT_TRUE(rc::check([] {
    std::vector<Integers::Range> ranges(*rc::gen::inRange<std::size_t>(1, 5));
    std::set<std::int64_t> expected;
    for (Integers::Range& range : ranges) {
      range = {*rc::gen::inRange(-9, 20), *rc::gen::inRange(1, 5), *rc::gen::inRange<std::size_t>(1, 9)};
      for (std::size_t i = 0; i < range.count; ++i)
        expected.insert(range.first + range.step * static_cast<std::int64_t>(i));
    }
    const Integers numbers(ranges);
    RC_ASSERT(numbers.size() == expected.size());
    std::size_t index = 0;
    for (const std::int64_t number : expected) RC_ASSERT(numbers[index++] == number);
  }));
}

TEST(Setting, ReadsCells) {
  for (const char* text : {"3,4", "(3, 4)", "[3, 4]", "3 4"}) {
    EXPECT_THAT(typed(text).cell(), ElementsAre(3, 4)) << text;
    EXPECT_THAT(typed(text).cells(), ElementsAre(Coordinates{3, 4})) << text;
  }
  for (const char* text :
       {"[[1, 2], [0, 2]]", "[0,2],[1,2]", "(0,2),(1,2)", "0,2; 1,2", "['0,2', '1,2', '1,2']", "0..1,2"}) {
    EXPECT_THAT(typed(text).cells(), ElementsAre(Coordinates{0, 2}, Coordinates{1, 2})) << text;
  }
  EXPECT_THAT(refusal_of([] { return typed("middle").cells(); }), HasSubstr("expected a cell"));
  EXPECT_THAT(refusal_of([] { return typed("-1,2").cell(); }), HasSubstr("expected a cell"));
}

TEST(Yaml, ExplainsALeadingBang) {
  for (const char* line : {"where: !(a > 3)", "where: !known(a)", "- !(a > 3)", "claims: [!(a > 3)]"}) {
    EXPECT_THAT(refusal_of([&] { return parse_yaml(std::string("sweeps:\n  ") + line + '\n', {}); }),
                HasSubstr("write `not`"))
        << line;
  }
}

TEST(Setting, ReadsNames) {
  EXPECT_TRUE(typed("Centre").is("center"));
  EXPECT_THAT(typed("SAME_ROW,diagonal").choices({"diagonal", "same-row", "all"}), ElementsAre(0, 1));
  EXPECT_THAT(refusal_of([] { return typed("sqaure").choice({"square", "hex"}); }),
              HasSubstr("did you mean `square`?"));
  EXPECT_THAT(refusal_of([] { return typed("torus").choice({"square", "hex"}); }),
              HasSubstr("expected `square` or `hex`"));
  EXPECT_TRUE(typed("Yes").boolean());
  EXPECT_FALSE(typed("false").boolean());
  EXPECT_EQ(typed("0.10").text(), "0.10");
}

TEST(Parameters, UseDefaultsAndGuardProducts) {
  const std::vector<Key> keys{{"rows", "", "How many rows"}, {"start", "center", ""}};
  const Parameters parameters = Parameters::from_words({"Rows=3"}, keys);
  EXPECT_EQ(parameters["rows"].integer(), 3);
  EXPECT_FALSE(parameters.has("start"));
  EXPECT_TRUE(parameters["start"].is("center"));
  EXPECT_EQ(parameters.count_jobs({6, 7}), 42);
  EXPECT_THAT(refusal_of([&] { return parameters.count_jobs({1UL << 32U, 1UL << 32U}); }),
              HasSubstr("too many jobs"));
  EXPECT_THAT(refusal_of([&] { return Parameters::from_words({}, keys)["rows"]; }),
              HasSubstr("`rows` is missing"));
  EXPECT_THAT(refusal_of([&] { return Parameters::from_words({"rows=1", "rows=2"}, keys); }),
              HasSubstr("duplicate"));
  EXPECT_THAT(refusal_of([&] { return Parameters::from_words({"rows"}, keys); }), HasSubstr("KEY=VALUE"));
}

}  // namespace
}  // namespace gamesweep::jobs
