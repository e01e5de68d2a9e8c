#include "jobs/games/value/value_game.hpp"

#include <algorithm>
#include <set>

#include "jobs/input/lists.hpp"
#include "jobs/positions/match.hpp"
#include "jobs/positions/sweeps.hpp"
#include "jobs/positions/value_figures.hpp"
#include "solver/positions/value_positions.hpp"
#include "solver/values/notation.hpp"

namespace gamesweep::jobs {
namespace {

PositionColumns typed_columns(Detail detail) {
  return {.keys = {key_column("typed", ColumnType::text, "The value as it was typed")},
          .answers = Answers::class_and_moves,
          .move_help = "A move is an option of the canonical form, named by its value",
          .detail = detail};
}

values::ShortGame read_typed(const Setting& typed, values::CanonicalForms& forms, Budget& budget) try {
  Pace pace(budget);
  return values::read_value(typed.text(), forms, pace);
} catch (const values::BadValue& error) {
  typed.fail("in " + cited(typed.text()) + ", " + error.what());
}

// Text is read by working it out, which can take any time. What a short try does not settle is left to the
// job.
void check_typed(const Setting& typed) try {
  MemoryPool memory(std::size_t{32} << 20U);
  values::CanonicalForms forms(memory);
  Budget unlimited;
  Budget slice(unlimited, 20'000'000);
  read_typed(typed, forms, slice);
} catch (const ConfigError&) {
  throw;
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the job meets it again, and reports it.
}

// `1 -1` is a difference, where other keys would see a list.
std::vector<Setting> typed_items(const Setting& setting) {
  if (setting.is_scalar() && split_outside_brackets(setting.text(), ',').size() == 1) return {setting};
  std::vector<Setting> items = setting.items();
  for (const Setting& item : items) {
    if (item.is_map())
      item.fail("YAML reads these braces as a map: put the value in quotes, as in \"{1|-1}\"");
    if (setting.is_scalar() && split_outside_brackets(item.text(), '|').size() > 1)
      setting.fail(
          "these commas may part a list of values, or the options of one: put braces round each game");
  }
  return items;
}

// Each text once.
std::vector<Setting> read_typed_list(const Setting& setting) {
  std::vector<Setting> list;
  std::set<std::string, std::less<>> seen;
  const auto add = [&](std::string_view text, const Place& place) {
    if (seen.emplace(text).second)
      list.push_back(Setting::make_scalar(std::string(text), place).named(setting.key(), place));
  };
  for (const Setting& item : typed_items(setting)) {
    if (item.text().find("..") == std::string::npos) {
      check_typed(item);
      add(trimmed(item.text()), item.place());
      continue;
    }
    const Integers numbers = item.integers(-no_maximum / 2, no_maximum / 2);
    if (list.size() + numbers.size() > max_listed)
      item.fail("the limit is " + std::to_string(max_listed) + " values");
    for (const std::int64_t number : numbers.expand()) add(std::to_string(number), item.place());
  }
  return list;
}

class TypedValues final : public PositionSweep {
 public:
  explicit TypedValues(const Parameters& parameters)
      : PositionSweep(
            typed_columns(parameters.has("values") ? read_detail(parameters, true) : Detail::canonical),
            values::Convention::normal),
        typed_(read_typed_list(parameters["value"])) {}

  [[nodiscard]] std::size_t size() const override { return typed_.size(); }
  [[nodiscard]] Row own_key(std::size_t job) const override { return {typed_[job].text()}; }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    return {"typed", 1e-5 + 1e-6 * static_cast<double>(typed_[job].text().size())};
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t /*job*/,
                                                          MemoryPool& memory) const override {
    return workspace_with(std::make_shared<positions::ValueTables>(memory), convention(), memory);
  }
  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override {
    const auto& tables = solver_of<positions::ValueTables>(context);
    return value_position(read_typed(typed_[job], tables->forms, context.budget), tables);
  }

 private:
  std::vector<Setting> typed_;
};

}  // namespace

Game value_game() {
  return with_play({
      .name = "value",
      .summary = "A short game, typed as its value",
      .rules = "In {a,b|c,d}, Left may move to a or b, and Right to c or d. Whoever cannot move loses. The "
               "game is "
               "played in its canonical form, alone or as a part of a `sum`.",
      .keys = {{"value", "",
                "Such as 1/2, \"*2\", ^, \"{1|-1}\", or a sum of those; or a list. Put it in quotes if it "
                "has braces or stars"},
               {"values", "canonical", "outcome leaves out the value, its temperature, mean and stops"},
               to_move_key()},
      .columns = typed_columns(Detail::canonical).list(),
      .plan = [](const Parameters& parameters) -> std::unique_ptr<Sweep> {
        return std::make_unique<TypedValues>(parameters);
      },
      .draw = draw_positions,
  });
}

}  // namespace gamesweep::jobs
