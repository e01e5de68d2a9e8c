#include "jobs/positions/value_columns.hpp"

#include <utility>

#include "jobs/game/parameters.hpp"
#include "jobs/positions/columns.hpp"
#include "solver/values/notation.hpp"
#include "solver/values/thermograph.hpp"

namespace gamesweep::jobs {

Game with_values(Game game) {
  game.keys.push_back({"values", "",
                       "outcome (the default of a partisan game), grundy (that of an impartial one), or "
                       "canonical for the value, its temperature, mean and stops"});
  game.columns =
      joined_columns({game.columns, PositionColumns{.detail = Detail::outcome}.list(), canonical_columns()});
  return game;
}

Detail read_detail(const Parameters& parameters, bool is_partisan) {
  if (!parameters.has("values")) return is_partisan ? Detail::outcome : Detail::grundy;
  const Setting setting = parameters["values"];
  if (setting.items().size() > 1) setting.fail("give one of outcome, grundy and canonical");
  const auto detail = static_cast<Detail>(setting.items()[0].choice({"outcome", "grundy", "canonical"}));
  if (detail == Detail::grundy && is_partisan)
    setting.fail("a partisan game has no Grundy value: ask for `canonical` or `outcome`");
  if (detail == Detail::canonical && read_convention(parameters) == values::Convention::misere)
    setting.fail("canonical values are those of normal play, so they do not go with `misere`");
  return detail;
}

std::vector<Column> canonical_columns() {
  const auto real = [](const char* name, const std::string& help) {
    return answer_column(name, ColumnType::real, help + ". Never rounded");
  };
  return {answer_column("value", ColumnType::text, "The canonical form, such as 1/2, ^*, *2 or {1|-1}"),
          real("temperature", "How much it is worth to move first; -1/d for a number with the denominator d"),
          real("mean", "What each of very many copies is worth to Left"),
          real("left_stop", "The number that play reaches if Left starts"),
          real("right_stop", "The same if Right starts")};
}

void add_value_answers(const positions::Position& position, JobContext& context, Row& row) {
  values::CanonicalForms forms(context.memory);
  const values::ShortGame game = position.value(forms, context.budget);
  Pace pace(context.budget);
  const values::Thermograph heat = values::Thermographs(forms.store()).of(game, pace);
  row.emplace_back(text_of(game, *forms.store(), pace));
  for (const values::Dyadic number :
       {heat.temperature, heat.mean(), heat.stop(values::Player::left), heat.stop(values::Player::right)}) {
    const std::optional<double> exact = number.exact_double();
    row.push_back(exact ? Value(*exact) : Value(number.decimal()));
  }
}

std::string canonical_text(const positions::Position& position, MemoryPool& memory, Budget& budget,
                           std::size_t most) {
  values::CanonicalForms forms(memory);
  Pace pace(budget);
  return text_of(position.value(forms, budget), *forms.store(), pace, most);
}

}  // namespace gamesweep::jobs
