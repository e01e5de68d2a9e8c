#include "jobs/input/setting.hpp"

#include <algorithm>

#include "jobs/input/lists.hpp"
#include "jobs/input/quantities.hpp"

namespace gamesweep::jobs {
namespace {

// Calls a parser that knows no places, and blames the setting for its error.
template <typename Parse>
auto parse_text_of(const Setting& setting, Parse parse) {
  const std::string& text = setting.text();
  try {
    return parse(text);
  } catch (const ConfigError& error) {
    setting.fail(error.what());
  }
}

}  // namespace

struct Setting::Content {
  enum class Kind : std::uint8_t { scalar, list, map };

  Kind kind = Kind::scalar;
  std::string text;
  std::vector<Setting> children;
  TextLayout layout;
};

Setting::Setting(std::shared_ptr<const Content> content, Place place)
    : content_(std::move(content)), place_(std::move(place)), key_line_(place_.line) {}

Setting Setting::make_scalar(std::string text, Place place, TextLayout layout) {
  return {std::make_shared<Content>(Content{Content::Kind::scalar, std::move(text), {}, std::move(layout)}),
          std::move(place)};
}

Setting Setting::make_list(std::vector<Setting> items, Place place) {
  return {std::make_shared<Content>(Content{Content::Kind::list, {}, std::move(items)}), std::move(place)};
}

Setting Setting::make_map(std::vector<Setting> entries, Place place) {
  return {std::make_shared<Content>(Content{Content::Kind::map, {}, std::move(entries)}), std::move(place)};
}

Setting Setting::named(std::string key, const Place& key_place) const {
  Setting result = *this;
  result.key_ = std::move(key);
  result.key_line_ = key_place.line;
  // The parser places a missing value at whatever comes next.
  if (is_empty()) result.place_ = key_place;
  return result;
}

void Setting::fail(const std::string& cause) const {
  throw ConfigError(place_, key_.empty() ? cause : cited(key_) + ": " + cause);
}

const TextLayout& Setting::layout() const { return content_->layout; }

bool Setting::is_scalar() const { return content_->kind == Content::Kind::scalar; }
bool Setting::is_empty() const { return trimmed(content_->text).empty() && content_->children.empty(); }
bool Setting::is_list() const { return content_->kind == Content::Kind::list; }
bool Setting::is_map() const { return content_->kind == Content::Kind::map; }
bool Setting::is(std::string_view name) const { return is_scalar() && same_name(content_->text, name); }
bool Setting::is_integer() const { return is_scalar() && parse_integer(content_->text).has_value(); }

std::vector<Setting> Setting::items() const {
  if (is_map()) return {*this};
  std::vector<Setting> result;
  if (is_list()) {
    if (is_empty()) fail("the list is empty");
    result = content_->children;
  } else {
    const auto parts = parse_text_of(*this, split_list);
    if (parts.size() == 1 && parts.front() == content_->text) return {*this};
    for (const std::string_view part : parts) result.push_back(make_scalar(std::string(part), place_));
  }
  for (Setting& item : result) item.key_ = key_;
  return result;
}

std::vector<Setting> Setting::numeric_items(std::int64_t most) const {
  if (is_scalar()) parse_text_of(*this, [&](std::string_view text) { refuse_thousands(text, false, most); });
  return items();
}

const std::vector<Setting>& Setting::entries() const {
  if (is_list()) fail("expected keys with values, not a list");
  if (is_scalar() && !is_empty())
    fail("expected keys with values (`key: value`), not " + cited(content_->text));
  return content_->children;
}

std::optional<Setting> Setting::find(std::string_view name) const {
  for (const Setting& entry : entries()) {
    if (same_name(entry.key_, name)) return entry;
  }
  return std::nullopt;
}

Setting Setting::at(std::string_view name) const {
  auto entry = find(name);
  if (!entry) fail("the key " + cited(name) + " is missing");
  return *entry;
}

void Setting::allow_only(const std::vector<std::string>& names) const {
  for (const Setting& entry : entries()) {
    if (!find_name(entry.key_, names))
      throw ConfigError(entry.key_place(), unknown_name("key", entry.key_, names));
  }
}

const std::string& Setting::text() const {
  if (!is_scalar()) fail(std::string("expected a single value, not a ") + (is_list() ? "list" : "map"));
  if (is_empty()) fail("the value is missing");
  return content_->text;
}

std::int64_t Setting::integer(std::int64_t least, std::int64_t most) const {
  const auto value = parse_integer(text());
  if (!value) {
    const bool too_large =
        std::ranges::all_of(trimmed(text()),
                            [](char letter) {
                              return is_digit(letter) || letter == '_' || letter == 'e' || letter == '^';
                            }) &&
        is_digit(text().front()) && is_digit(text().back());
    fail(cited(text()) + (too_large ? " is too large for 64 bits" : " is not a whole number"));
  }
  if (*value < least)
    fail(std::to_string(*value) + " is too small: the least allowed is " + std::to_string(least));
  if (*value > most) fail(std::to_string(*value) + " is too large: the limit is " + std::to_string(most));
  return *value;
}

bool Setting::boolean() const {
  const auto at = find_name(text(), {"false", "true", "no", "yes", "off", "on", "0", "1"});
  if (!at) fail("expected `true` or `false`, not " + cited(text()));
  return *at % 2 == 1;
}

std::size_t Setting::choice(const std::vector<std::string>& names) const {
  const auto at = find_name(text(), names);
  if (!at) fail(unknown_name("value", text(), names));
  return *at;
}

std::vector<std::size_t> Setting::choices(const std::vector<std::string>& names) const {
  std::vector<std::size_t> chosen;
  for (const Setting& item : items()) chosen.push_back(item.choice(names));
  std::ranges::sort(chosen);
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  return chosen;
}

std::size_t Setting::bytes() const { return parse_text_of(*this, parse_size); }
double Setting::seconds() const { return parse_text_of(*this, parse_duration); }

std::filesystem::path Setting::file() const {
  const std::filesystem::path path =
      place_.file ? place_.file->parent_path() / text() : std::filesystem::path(text());
  std::error_code error;
  if (!std::filesystem::exists(path, error)) {
    fail("there is no file `" + path.string() + "`" +
         (place_.file ? " (files are found relative to the config)" : ""));
  }
  return path;
}

}  // namespace gamesweep::jobs
