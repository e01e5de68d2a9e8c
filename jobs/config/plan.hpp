#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/claims/claim.hpp"
#include "jobs/game/game.hpp"
#include "jobs/input/error.hpp"
#include "jobs/input/setting.hpp"

namespace gamesweep::jobs {

// A config's `limits`. Flags override them. Times are in seconds.
struct Limits {
  std::optional<double> time_per_job;
  std::optional<double> time_limit;
  std::optional<std::size_t> memory;
  std::optional<std::size_t> threads;
};

struct PlannedSweep {
  std::string name;  // Distinct within a plan, and safe as the name of an HDF5 group or a file.
  const Game* game = nullptr;
  std::shared_ptr<const Sweep> sweep;  // After `where`. Never empty.
  std::size_t filtered = 0;            // Jobs that `where` left out.
  std::vector<Claim> claims;
};

// A config that has passed every check.
struct Plan {
  std::string name;            // The config's file name without its extension, or the game's name.
  std::string text;            // The config in UTF-8, or the words of the command line.
  std::filesystem::path file;  // Absolute; empty unless the config is a file.
  Limits limits;
  std::vector<PlannedSweep> sweeps;
};

// Told of the limits before any sweep is planned, so that planning can keep to them.
using LimitsListener = std::function<void(const Limits&)>;

// These throw ConfigError. The plan points into `games`.
Plan load_plan(const std::filesystem::path& config, const Games& games, const LimitsListener& on_limits = {});
// Without a file in `origin`, input files are found relative to the working folder.
Plan plan_from_text(std::string name, std::string text, const Place& origin, const Games& games,
                    const LimitsListener& on_limits = {});
Limits read_limits(const Setting& setting);
// One sweep, named after its game, from `KEY=VALUE` words. `where` is among the keys.
Plan plan_from_words(std::string_view game, const std::vector<std::string>& words, const Games& games);
const Game& game_named(std::string_view name, const Games& games);

}  // namespace gamesweep::jobs
