#include "jobs/game/parameters.hpp"

#include <algorithm>

#include "jobs/input/yaml.hpp"

namespace gamesweep::jobs {

std::vector<std::string> names_of(const std::vector<Key>& keys) {
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const Key& key : keys) names.push_back(key.name);
  return names;
}

Parameters::Parameters(Setting given, const std::vector<Key>& keys) : given_(std::move(given)), keys_(keys) {
  given_.allow_only(names_of(keys_));
}

Parameters Parameters::from_words(const std::vector<std::string>& words, const std::vector<Key>& keys) {
  return {parse_words(words), keys};
}

bool Parameters::has(std::string_view key) const { return given_.find(key).has_value(); }

Setting Parameters::operator[](std::string_view key) const {
  if (auto given = given_.find(key)) return *given;
  const Key& declared = keys_[place_of(key)];
  if (declared.fallback.empty()) fail("the key " + cited(key) + " is missing. " + declared.help);
  return parse_word_value(key, declared.fallback);
}

bool Parameters::has_default(std::string_view key) const { return !keys_[place_of(key)].fallback.empty(); }

void Parameters::set_default(std::string_view key, std::string fallback) {
  keys_[place_of(key)].fallback = std::move(fallback);
}

std::size_t Parameters::place_of(std::string_view key) const {
  const auto declared = std::ranges::find(keys_, key, &Key::name);
  if (declared == keys_.end()) throw std::logic_error("the key " + cited(key) + " is not declared");
  return static_cast<std::size_t>(declared - keys_.begin());
}

void Parameters::exclude(std::string_view key, std::string_view other) const {
  if (has(key) && has(other)) given_.at(other).fail("give either this or " + cited(key) + ", not both");
}

std::size_t Parameters::count_jobs(const std::vector<std::size_t>& factors) const {
  std::size_t product = 1;
  bool overflow = false;
  for (const std::size_t factor : factors) overflow |= __builtin_mul_overflow(product, factor, &product);
  if (overflow || product > max_jobs) {
    fail("too many jobs" + (overflow ? "" : " (" + std::to_string(product) + ")") + ": the limit is " +
         std::to_string(max_jobs) + ". Narrow the ranges");
  }
  return product;
}

void Parameters::fail(const std::string& cause) const { throw ConfigError(given_.place(), cause); }

}  // namespace gamesweep::jobs
