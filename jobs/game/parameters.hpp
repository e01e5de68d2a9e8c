#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "jobs/game/game.hpp"
#include "jobs/input/setting.hpp"

namespace gamesweep::jobs {

std::vector<std::string> names_of(const std::vector<Key>& keys);

// Some of a job's key entries, by the names of their columns.
using KnownEntries = std::vector<std::pair<std::string_view, Value>>;
// Whether `where` is false for every job with these entries.
using Exclusion = std::function<bool(const KnownEntries&)>;

// For `Setting::choices`, and the labels of a column.
template <typename Names>
std::vector<std::string> as_strings(const Names& names) {
  return {names.begin(), names.end()};
}

// The keys of one sweep, as a game's adapter reads them:
//
//   const Integers rows = parameters["rows"].integers(1, 1024);
//   const auto grids = parameters["grid"].choices({"square", "king"});
//   const std::size_t jobs = parameters.count_jobs({rows.size(), grids.size()});
class Parameters {
 public:
  // `given` is a map. A key that is not among `keys` is refused.
  Parameters(Setting given, const std::vector<Key>& keys);
  // From `KEY=VALUE` words. A value is plain text unless it starts with `[` or `{`, when it is YAML.
  static Parameters from_words(const std::vector<std::string>& words, const std::vector<Key>& keys);

  // Whether the user wrote the key.
  [[nodiscard]] bool has(std::string_view key) const;
  // What the user wrote, or else the key's default. Fails if there is neither.
  [[nodiscard]] Setting operator[](std::string_view key) const;

  [[nodiscard]] bool has_default(std::string_view key) const;
  // In place of the declared one, as it would be typed.
  void set_default(std::string_view key, std::string fallback);

  // Fails if both keys are given.
  void exclude(std::string_view key, std::string_view other) const;
  // The product of the factors. Fails if that is above `max_jobs`: call it before expanding anything.
  std::size_t count_jobs(const std::vector<std::size_t>& factors) const;
  // `where` is applied to the planned jobs. A planner may ask it earlier, about what it could not plan.
  void set_where(Exclusion excludes) { excludes_ = std::move(excludes); }
  [[nodiscard]] bool has_where() const { return excludes_ != nullptr; }
  [[nodiscard]] bool where_excludes(const KnownEntries& entries) const {
    return excludes_ && excludes_(entries);
  }
  // For a fault of the sweep as a whole. `Setting::fail` points at one value.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  [[nodiscard]] std::size_t place_of(std::string_view key) const;

  Setting given_;
  std::vector<Key> keys_;
  Exclusion excludes_;
};

}  // namespace gamesweep::jobs
