#include "jobs/config/plan.hpp"

#include <algorithm>
#include <map>

#include "jobs/config/filter.hpp"
#include "jobs/config/read_claims.hpp"
#include "jobs/game/parameters.hpp"
#include "jobs/input/text_file.hpp"
#include "jobs/input/yaml.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t longest_sweep_name = 120;
constexpr std::int64_t max_threads = 4096;

std::vector<std::string> names_of(const Games& games) {
  std::vector<std::string> names;
  names.reserve(games.size());
  for (const Game& game : games) names.push_back(game.name);
  return names;
}

// The game's own keys among those of the sweep, which may also have `shared_keys`.
Parameters parameters_of(const Setting& sweep, const Game& game,
                         const std::vector<std::string>& shared_keys) {
  std::vector<std::string> allowed = names_of(game.keys);
  allowed.insert(allowed.end(), shared_keys.begin(), shared_keys.end());
  sweep.allow_only(allowed);
  std::vector<Setting> own = sweep.entries();
  std::erase_if(own, [&](const Setting& entry) { return find_name(entry.key(), shared_keys).has_value(); });
  Parameters parameters(Setting::make_map(std::move(own), sweep.place()), game.keys);
  if (const auto where = sweep.find("where")) parameters.set_where(exclusion_by(*where, game));
  return parameters;
}

PlannedSweep expand_sweep(const Game& game, const Parameters& parameters) {
  PlannedSweep planned{.name = game.name, .game = &game, .sweep = game.plan(parameters)};
  if (parameters.count_jobs({planned.sweep->size()}) == 0) {
    parameters.fail("the sweep has no jobs: every combination of its keys is impossible (" +
                    std::to_string(planned.sweep->skipped()) + " skipped)");
  }
  return planned;
}

void apply_where(const Setting& setting, PlannedSweep& planned) {
  const auto where = setting.find("where");
  if (!where) return;
  const std::size_t before = planned.sweep->size();
  planned.sweep = filter_sweep(planned.sweep, *where);
  planned.filtered = before - planned.sweep->size();
}

std::string read_sweep_name(const Setting& setting) {
  std::string name(trimmed(setting.text()));
  const bool has_control =
      std::ranges::any_of(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; });
  if (name.find('/') != std::string::npos || name.starts_with('.') || name.starts_with('_') || has_control) {
    setting.fail(cited(name) +
                 " cannot name a table: a name is one line without `/`, and does not start with `.` or `_`");
  }
  if (name.size() > longest_sweep_name)
    setting.fail("the name is too long: the limit is " + std::to_string(longest_sweep_name) + " bytes");
  return name;
}

const Game& read_game(const Setting& sweep, const Games& games) {
  if (const auto game = sweep.find("game")) return games[game->choice(names_of(games))];
  for (const Setting& entry : sweep.entries()) {
    if (!same_name(entry.key(), "name") && closest_name(entry.key(), {"game"})) {
      throw ConfigError(entry.key_place(), unknown_name("key", entry.key(), {"game"}));
    }
  }
  throw ConfigError(sweep.place(), "the key `game` is missing; `gamesweep games` lists the games");
}

std::vector<PlannedSweep> read_sweeps(const Setting& list, const Games& games) {
  if (list.is_empty() || list.is_scalar())
    list.fail("expected a list of sweeps, each starting with `- name:`");
  const std::vector<Setting> settings = list.items();
  std::vector<PlannedSweep> sweeps;
  std::map<std::string, std::size_t> lines_of_names;
  std::size_t jobs = 0;
  for (const Setting& setting : settings) {
    const Game& game = read_game(setting, games);
    const Parameters parameters = parameters_of(setting, game, {"name", "game", "where", "claims"});
    PlannedSweep& planned = sweeps.emplace_back(expand_sweep(game, parameters));
    jobs = parameters.count_jobs({jobs + planned.sweep->size()});
    const auto name = setting.find("name");
    if (name) planned.name = read_sweep_name(*name);
    const Place& place = name ? name->place() : setting.place();
    if (const auto [first, is_new] = lines_of_names.emplace(planned.name, place.line); !is_new) {
      throw ConfigError(place, "duplicate name " + cited(planned.name) + ": the sweep on line " +
                                   std::to_string(first->second) +
                                   " has it too. Give each sweep its own `name`");
    }
    if (const auto claims = setting.find("claims"))
      planned.claims = read_claims(*claims, game, *planned.sweep);
  }
  // Filtering visits every job, so it waits until nothing else can refuse the config.
  for (std::size_t i = 0; i < sweeps.size(); ++i) apply_where(settings[i], sweeps[i]);
  return sweeps;
}

// Any other key may only hold anchors, for the sweeps to refer to.
void check_top_keys(const Document& document) {
  const std::vector<std::string> known{"sweeps", "limits"};
  const Setting& root = document.root;
  if (root.is_empty()) root.fail("the config is empty: it needs a list under `sweeps:`");
  if (!root.is_map() || root.find("game"))
    root.fail("a config starts with `sweeps:`, and lists each sweep below it after a `-`");
  for (const Setting& entry : root.entries()) {
    const bool holds_anchors = document.keys_with_anchors.contains(entry.key());
    if (find_name(entry.key(), known) || (holds_anchors && !closest_name(entry.key(), {"limits"}))) continue;
    throw ConfigError(entry.key_place(), unknown_name("key", entry.key(), known));
  }
}

}  // namespace

const Game& game_named(std::string_view name, const Games& games) {
  const std::vector<std::string> names = names_of(games);
  const auto found = find_name(name, names);
  if (!found) throw ConfigError(unknown_name("game", name, names));
  return games[*found];
}

Limits read_limits(const Setting& setting) {
  setting.allow_only({"time_per_job", "time_limit", "memory", "threads"});
  Limits limits;
  if (const auto value = setting.find("time_per_job")) limits.time_per_job = value->seconds();
  if (const auto value = setting.find("time_limit")) limits.time_limit = value->seconds();
  if (const auto value = setting.find("memory")) limits.memory = value->bytes();
  if (const auto value = setting.find("threads"))
    limits.threads = static_cast<std::size_t>(value->integer(1, max_threads));
  return limits;
}

Plan plan_from_text(std::string name, std::string text, const Place& origin, const Games& games,
                    const LimitsListener& on_limits) {
  Plan plan{.name = std::move(name), .text = std::move(text)};
  const Document document = parse_yaml(plan.text, origin);
  check_top_keys(document);
  if (const auto limits = document.root.find("limits")) plan.limits = read_limits(*limits);
  if (on_limits) on_limits(plan.limits);
  if (origin.file) plan.file = std::filesystem::absolute(*origin.file);
  plan.sweeps = read_sweeps(document.root.at("sweeps"), games);
  return plan;
}

Plan load_plan(const std::filesystem::path& config, const Games& games, const LimitsListener& on_limits) {
  return plan_from_text(config.stem().string(), read_text_file(config, max_config_bytes),
                        {std::make_shared<const std::filesystem::path>(config), 1}, games, on_limits);
}

Plan plan_from_words(std::string_view game, const std::vector<std::string>& words, const Games& games) {
  const Game& chosen = game_named(game, games);
  Plan plan{.name = chosen.name, .text = chosen.name};
  for (const std::string& word : words) plan.text += " " + word;
  const Setting setting = parse_words(words);
  plan.sweeps.push_back(expand_sweep(chosen, parameters_of(setting, chosen, {"where"})));
  apply_where(setting, plan.sweeps.front());
  return plan;
}

}  // namespace gamesweep::jobs
