#include "jobs/games/sum/parts.hpp"

#include <algorithm>
#include <utility>

#include "jobs/games/sum/sum.hpp"

namespace gamesweep::jobs {
namespace {

// Outcome classes do not add, so a partisan game is asked for its values. A sum has those of its parts
// already.
std::unique_ptr<PositionSweep> plan_part(const Game& game, const Setting& setting) {
  std::vector<Setting> keys = setting.entries();
  std::erase_if(keys, [](const Setting& entry) {
    return find_name(entry.key(), {"game", "misere", "negate"}).has_value();
  });
  const auto plan = [&] {
    return plan_positions(game, Parameters(Setting::make_map(keys, setting.place()), game.keys));
  };
  std::unique_ptr<PositionSweep> sweep = plan();
  if (!sweep->is_partisan() || sweep->detail() == Detail::canonical || game.name == "sum") return sweep;
  keys.push_back(Setting::make_scalar("canonical", setting.place()).named("values", setting.place()));
  return plan();
}

// A part is solved in normal play, which is all that misère play of the sum needs of it.
SumPart read_part(const Setting& setting, bool misere) {
  if (!setting.is_map())
    setting.fail("a part is a game with its keys, such as {game: octal, code: 0.77, heap: 10}");
  const Games& games = games_with_sums();
  std::vector<std::string> names(games.size());
  std::ranges::transform(games, names.begin(), &Game::name);
  const Game& game = games[setting.at("game").choice(names)];

  if (const auto own = setting.find("misere"); own && own->boolean() != misere) {
    own->fail("one rule ends the whole sum: write `misere` beside `parts`, not in a part");
  }
  if (const auto own = setting.find("values")) own->fail("write this beside `parts`, not in a part");
  SumPart part{setting, game.name, plan_part(game, setting)};
  if (const auto negate = setting.find("negate")) part.is_negated = negate->boolean();
  if (misere && part.sweep->is_partisan()) setting.fail("a sum in misère play takes no partisan game");
  if (!part.sweep->is_partisan() && !part.sweep->has_grundy_values()) {
    setting.fail("a sum needs Grundy values, and this piece has them only below row and column 4096");
  }
  if (misere && part.sweep->may_never_end()) setting.fail("a sum in misère play takes no graph with a cycle");
  part.columns = part.sweep->columns();
  return part;
}

}  // namespace

std::string SumPart::text(std::size_t job) const {
  std::string text = game;
  const Row key = sweep->key(job);
  for (std::size_t index = 0; index < sweep->naming_keys(key); ++index) {
    const std::string entry = to_text(key[index]);
    if (!entry.empty()) append_word(text, columns[index].name + "=" + entry);
  }
  return text;
}

std::vector<SumPart> read_parts(const Parameters& parameters) {
  const bool misere = read_convention(parameters) == values::Convention::misere;
  std::vector<SumPart> parts;
  for (const Setting& item : parameters["parts"].items()) parts.push_back(read_part(item, misere));
  return parts;
}

bool has_partisan_part(const std::vector<SumPart>& parts) {
  return std::ranges::any_of(parts, [](const SumPart& part) { return part.sweep->is_partisan(); });
}

}  // namespace gamesweep::jobs
