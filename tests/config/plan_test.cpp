#include "jobs/config/plan.hpp"

#include <random>

#include "jobs/game/parameters.hpp"
#include "tests/config/support.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// One job for each board, but none for 1x1.
class AreaSweep : public Sweep {
 public:
  explicit AreaSweep(const Parameters& parameters)
      : rows_(parameters["rows"].integers(1)),
        cols_(parameters["cols"].integers(1)),
        size_(parameters.count_jobs({rows_.size(), cols_.size()})) {
    if (parameters.has("file")) static_cast<void>(parameters["file"].file());
  }

  [[nodiscard]] std::vector<Column> columns() const override {
    return {{"rows", ColumnType::integer, ColumnRole::key},
            {"cols", ColumnType::integer, ColumnRole::key},
            {"area"}};
  }
  [[nodiscard]] std::size_t size() const override { return size_ - skipped(); }
  [[nodiscard]] std::size_t skipped() const override {
    return rows_.front() == 1 && cols_.front() == 1 ? 1 : 0;
  }
  [[nodiscard]] Row key(std::size_t job) const override {
    job += skipped();
    return {rows_[job / cols_.size()], cols_[job % cols_.size()]};
  }
  [[nodiscard]] JobEstimate estimate(std::size_t /*job*/) const override { return {}; }
  [[nodiscard]] Answer solve(std::size_t /*job*/, JobContext& /*context*/) const override { return {}; }

 private:
  Integers rows_;
  Integers cols_;
  std::size_t size_;
};

const std::vector<Game>& area_game() {
  static const std::vector<Game> games{{.name = "area",
                                        .keys = {{"rows"}, {"cols", "2"}, {"file"}, {"map"}},
                                        .plan = [](const Parameters& parameters) -> std::unique_ptr<Sweep> {
                                          return std::make_unique<AreaSweep>(parameters);
                                        }}};
  return games;
}

Plan plan_of(const std::string& text) {
  static ScratchFolder folder;
  folder.write("graph.txt", "");
  return load_plan(folder.write("c.yaml", text), area_game());
}
std::string config_refusal(const std::string& text) {
  return refusal_of([&] { return plan_of(text); });
}

std::string outline(const Plan& plan) {
  std::string text = std::to_string(plan.limits.memory.value_or(0) >> 20U) + "M";
  for (const PlannedSweep& planned : plan.sweeps) {
    text += " " + planned.name + ":";
    for (std::size_t job = 0; job < planned.sweep->size(); ++job) {
      text += " " + to_text(planned.sweep->key(job)[0]) + "x" + to_text(planned.sweep->key(job)[1]);
    }
  }
  return text;
}

const char* const clean_config = R"(limits: {memory: 4GiB}
sweeps:
  - name: boards
    game: area
    rows: 3..4
    cols: 8
)";
const char* const sweep_opening = "sweeps:\n  - name: a\n    game: area\n";

TEST(Plan, ReadsConfigsAsPeopleWriteThem) {
  const std::string clean = clean_config;
  std::string windows;
  for (const char letter : clean) windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  const std::string anchored =
      "base: &base {game: area, rows: 9, cols: &n 8}\nlimits: {memory: 4G}\n"
      "sweeps:\n- {<<: *base, name: boards, rows: 3 .. 4, cols: *n}";
  const std::string json =
      "{\n\t\"limits\":{\"memory\":\"4G\"},\n"
      "\t\"sweeps\":[{\"name\":\"boards\",\"game\":\"area\",\"rows\":[3,4],\"cols\":8}]\n}";
  const std::vector<std::string> forms{
      clean,
      windows,
      "\xef\xbb\xbf" + windows,
      "\xff\xfe" + as_utf16(windows, false),
      "\xfe\xff" + as_utf16(clean, true),
      "# caf\u00e9, it's \"open\n" + clean,
      "---\n" + clean + "...\n",
      clean + "---\n",
      "LIMITS: {Memory: 4 GB}\nSweeps:\n- Name: boards\n  GAME: Area\n  Rows: 3-4 # it's\n\t\n  cols:\t'08'",
      "limits: {memory:4G}\nsweeps:\n  name: boards\n  game:area\n  rows: [3,\n\t4]\n  cols: 8",
      anchored,
      clean + "    map: |\n      #\"[ .\n      \t'\n    where: \"rows > 0\n      and cols > 0\"",
      json};
  for (const std::string& form : forms) EXPECT_EQ(outline(plan_of(form)), "4096M boards: 3x8 4x8") << form;
  EXPECT_EQ(plan_of(forms[3]).text, clean);
  EXPECT_EQ(plan_of(clean).name, "c");
  EXPECT_EQ(outline(plan_of(R"({"sweeps": {"name": "\u00e9\ud83c\udfb2\\", "game": "area", "rows": 3}})")),
            "0M é🎲\\: 3x2");
}

TEST(Plan, ReadsWhatYamlLibrariesWrite) {
  const std::string opening = "sweeps:\n- game: area\n";
  for (const char* keys :
       {"  rows: !!python/object/apply:builtins.range\n  - 3\n  - 9\n  - 2",
        "  rows: !!python/object/apply:builtins.range [7, 2, -2]",
        "  rows: !!python/tuple\n  - 3\n  - 5\n  - 7", "  rows: !!set\n    3: null\n    5: null\n    7: null",
        "  rows: {3, 5, 7}", "  ? !!str \"rows\"\n  : !!seq [!!int \"3\", ! '5', 7.0]",
        "  rows: 3..7\n  where: rows != 4 and rows\n    != 6",
        "  rows: 3..7\n  where: >-\n    rows % 2\n    == 1",
        "  rows: 3..7\n  where: \"rows % 2 \\\n    \\ == 1\"", "  rows: [3,\n5, 7\n] #odd",
        "  rows: 3,5,7\n  claims:\n  - name: 'As in the paper,\n      Lemma: \u00e9'\n    then: area > 0"}) {
    EXPECT_EQ(outline(plan_of(opening + keys)), "0M area: 3x2 5x2 7x2") << keys;
  }
  EXPECT_EQ(outline(plan_of("%YAML 1.1\n---\n# \u00e9\u00e9\nlimits:\n  memory:1G\nsweeps: [{name: \u00e9, "
                            "game:area, rows:3}]")),
            "1024M \u00e9: 3x2");
  EXPECT_EQ(outline(plan_of("sweeps:\n- game:area\n  rows:3")), "0M area: 3x2");
  EXPECT_EQ(outline(plan_of("sweeps:[{game:area,name:a:b,rows:{from:3,to:4},cols:[2]}]")), "0M a:b: 3x2 4x2");
  EXPECT_EQ(outline(plan_of("sweeps:\n- game:area\n  rows:{from:3,\n   to:4}\n  name:'x:y'")),
            "0M x:y: 3x2 4x2");
}

TEST(Plan, ANoBreakSpaceIsKeptOnlyInQuotes) {
  EXPECT_EQ(
      outline(plan_of("sweeps:\n-\u00a0name: \u00a0x\n\u00a0\u00a0game:\u00a0area\n  rows:\u00a0[3,\u00a04]\n"
                      "  where: 'rows\u00a0> 3'")),
      "0M x: 4x2");
  EXPECT_EQ(outline(plan_of("sweeps:\u00a0[{name:\u00a0'x\u00a0y',\u00a0game: area, rows: 3}]")),
            "0M x\u00a0y: 3x2");
}

TEST(Plan, RefusalsNameTheLineAndTheCause) {
  struct Case {
    std::string lines;
    int line;
    std::string cause;
  };
  const std::vector<Case> cases{
      {"    rows: 3\n    colls: 3", 5, "unknown key `colls`: did you mean `cols`?"},
      {"    rows: 3\n    Rows: 4", 5, "duplicate key `Rows`: it is also on line 4"},
      {"\trows: 3", 4, "a tab in the indentation"},
      {"    rows: \"3\n    cols: 4\n", 4, "unclosed quote"},
      {"    rows: '3\n    cols: '4'\n", 4, "unclosed quote"},
      {"    rows: 3\n    where: 'a' == b", 5, "after a closing quote"},
      {"    map: {a: [0, 0]\n    rows: 3", 4, "unclosed bracket: this `{`"},
      {"    rows: [3]#x", 4, "a space before the `#`"},
      {"    rows 3\n    cols: 3", 4, "give each a colon"},
      {"    rows: 3\n   cols: 3", 5, "Indent"},
      {"    rows: [3, 4\n    cols: 4\n", 4, "unclosed bracket"},
      {"    rows: 3\n---\nsweeps: []", 5, "second document"},
      {"    map: \"x\n    rows: 3\"\n", 4, "unclosed quote"},
      {"    rows: !!binary AwQ=", 4, "the tag `!!binary` is not read"},
      {"    rows: !!python/object/apply:numpy.core.multiarray.scalar [3]", 4, "is not read"},
      {"    rows: 3\n    where: ! rows > 3", 5, "write `not`"},
      {"    rows: 3\n    map: {x: min(x, y)}", 5, "in quotes"},
      {"    rows: " + std::string(100, '['), 4, "nested too deeply"},
      {"    rows: [" + std::string(500'000, ','), 4, "too many values"},
      {"    rows: 3\n    where: rows\u200b > 1", 5, "`<U+200B>`"},
      {"    rows: 3 # caf\xe9", 4, "Save the file as UTF-8"},
      {"    rows: 9..3", 4, "reversed"},
      {"    // Three.\n    rows: 3", 4, "a comment starts with `#`"},
      {"    rows: 3\n```", 5, "Markdown"},
      {"    rows:\n\n\n    cols: 3", 4, "`rows`: the value is missing"},
      {"    rows: 3\n     cols: 3", 5, "Indent"},
      {"    rows: *nothing", 4, "no anchor"},
      {"    rows: &loop [*loop]", 4, "its own anchor"},
      {"    cols: 3", 2, "`rows` is missing"},
      {"    rows: 1\n    cols: 1", 2, "no jobs"},
      {"    rows: 3\n    where: rows > 3", 5, "no jobs"},
      {"    rows: 3\n    where: row > 3", 5, "did you mean `rows`?"},
      {"    rows: 3\n    where: area > 3", 5, "not known before the run"},
      {"    rows: 3\n    where: !(rows > 3)", 5, "write `not`"},
      {"    rows: 3\n    where: 1 / (rows - 3) > 0", 5, "division by zero at rows=3"},
      {"    rows: 3\n    claims:\n    - name: x\n      then: arae == 6", 7, "did you mean `area`?"},
      {"    rows: 3\n    claims:\n    - when: area == 6", 6, "`then` is missing"},
      {"    rows: 3\n    file: absent.txt", 5, "relative to the config"},
      {"    rows: 3\n  - {name: a, game: area, rows: 4}", 5, "duplicate name"},
      {"    rows: 3\n  - {name: a/b, game: area, rows: 4}", 5, "cannot name a table"},
      {"    rows: 3\n  - {game: aera, rows: 4}", 5, "did you mean `area`?"},
      {"    rows: 3\n  - {gmae: area, rows: 4}", 5, "did you mean `game`?"},
      {"    rows: 3\nlimit: {memory: 1G}", 5, "did you mean `limits`?"},
      {"    rows: 3\nlimits: {memory: lots}", 5, "not a size"},
      {"    rows: 1..1e9\n    cols: 1..1e9", 2, "too many jobs"},
      {"    rows: 1..3e7\n  - {game: area, rows: 1..3e7}", 5, "too many jobs"},
      {"    rows: " + std::string(100'000, '['), 4, "nested too deeply"}};
  for (const Case& bad : cases) {
    EXPECT_THAT(config_refusal(sweep_opening + bad.lines),
                AllOf(HasSubstr("c.yaml:" + std::to_string(bad.line) + ": "), HasSubstr(bad.cause)));
  }
}

TEST(Plan, RefusesWhatIsNoConfig) {
  EXPECT_THAT(config_refusal(""), HasSubstr("empty"));
  EXPECT_THAT(config_refusal("game: area\nrows: 3"), HasSubstr("starts with `sweeps:`"));
  EXPECT_THAT(config_refusal(","), HasSubstr("not valid YAML"));
  EXPECT_THAT(config_refusal(std::string("\x89HDF\0\0", 6)), HasSubstr("not a text file"));
  EXPECT_THAT(config_refusal(std::string(max_config_bytes + 1, '#')), HasSubstr("the limit is 4 MiB"));
  EXPECT_THAT(refusal_of([] { return load_plan("absent.yaml", area_game()); }),
              HasSubstr("absent.yaml: cannot be read"));
}

TEST(Plan, RefusesAliasBombsAndTowers) {
  std::string bomb = "a0: &a0 [1, 1]\n";
  std::string tower = bomb;
  for (int level = 1; level < 60; ++level) {
    const std::string opening = "a" + std::to_string(level) + ": &a" + std::to_string(level);
    const std::string alias = "*a" + std::to_string(level - 1);
    bomb.append(opening).append(" [").append(alias).append(", ").append(alias).append("]\n");
    tower.append(opening).append(" [").append(alias).append("]\n");
  }
  EXPECT_THAT(config_refusal(bomb), HasSubstr("too many values"));
  EXPECT_THAT(config_refusal(tower), HasSubstr("nested too deeply"));
}

TEST(Plan, KeepsLimitsFiltersAndClaims) {
  const Plan plan = plan_of(std::string(sweep_opening) + R"(    rows: 1..3
    cols: 1..3
    file: graph.txt
    where: rows < cols
    claims:
      - {name: Even, when: rows > 1, then: area % 2 == 0, expected: refuted}
      - area > 1
limits: {time-per-job: 10m, time_limit: 01:30:00, threads: 3}
)");
  EXPECT_EQ(outline(plan), "0M a: 1x2 1x3 2x3");
  EXPECT_EQ(plan.sweeps[0].filtered, 5);
  EXPECT_EQ(plan.sweeps[0].sweep->skipped(), 1);
  EXPECT_THAT(plan.sweeps[0].claims, testing::ElementsAre(Claim{"Even", "rows > 1", "area % 2 == 0", true},
                                                          Claim{"area > 1", "", "area > 1"}));
  EXPECT_EQ(plan.limits.time_per_job, 600);
  EXPECT_EQ(plan.limits.time_limit, 5400);
  EXPECT_EQ(plan.limits.threads, 3);
}

TEST(Plan, FromWords) {
  EXPECT_EQ(outline(plan_from_words("Area", {"rows=1,3..5", "where=rows != 4"}, area_game())),
            "0M area: 1x2 3x2 5x2");
  EXPECT_EQ(refusal_of([] { return plan_from_words("area", {"row=1"}, area_game()); }),
            "unknown key `row`: did you mean `rows`?");
}

TEST(Plan, DamagedConfigsAreReadOrRefused) {
  std::mt19937 random(1992);
  const std::string letters = " \n\t:-,[]{}&*!|>'\"#%?\\.a1\xff";
  std::size_t accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string text =
        std::string("x: &x {cols: [1, '2']}\n") + clean_config + "    <<: *x\n    map: |\n      ..\n";
    for (std::size_t edits = 1 + random() % 4; edits > 0; --edits) {
      text.replace(random() % text.size(), random() % 3, random() % 2, letters[random() % letters.size()]);
    }
    const std::string refusal = config_refusal(text);
    if (refusal == "accepted") {
      ++accepted;
    } else {
      EXPECT_THAT(refusal, HasSubstr("c.yaml:")) << text;
    }
  }
  EXPECT_GT(accepted, 100);
}

}  // namespace
}  // namespace gamesweep::jobs
