// The members of Setting that read ranges and cells.
#include <algorithm>
#include <tuple>

#include "jobs/input/cell_text.hpp"
#include "jobs/input/chess_names.hpp"
#include "jobs/input/lists.hpp"
#include "jobs/input/quantities.hpp"
#include "jobs/input/setting.hpp"

namespace gamesweep::jobs {
namespace {

// The texts before and after the first `mark` that is not at the very start, where `-` is a sign.
std::optional<std::pair<std::string, std::string>> cut_at(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark, 1);
  if (at == std::string_view::npos) return std::nullopt;
  return std::pair{std::string(trimmed(text.substr(0, at))),
                   std::string(trimmed(text.substr(at + mark.size())))};
}

// Rewrites `3..9` or `3..9 step 2` as the map {from, to, step}.
std::optional<Setting> range_as_map(const Setting& setting) {
  if (setting.is_map())
    return setting.find("from") || setting.find("to") ? std::optional(setting) : std::nullopt;
  if (!setting.is_scalar() || setting.is_empty()) return std::nullopt;
  std::string text = lower_case(trimmed(setting.text()));
  std::string step = "1";
  if (auto parts = cut_at(text, " step ")) std::tie(text, step) = *parts;
  for (const std::string_view mark : {"...", "..", "\u2026", "\u2013", " to ", "-"}) {
    const auto ends = cut_at(text, mark);
    if (!ends || !parse_integer(ends->first) || !parse_integer(ends->second)) continue;
    const auto entry = [&](const char* key, const std::string& value) {
      return Setting::make_scalar(value, setting.place()).named(key, setting.place());
    };
    return Setting::make_map({entry("from", ends->first), entry("to", ends->second), entry("step", step)},
                             setting.place())
        .named(setting.key(), setting.key_place());
  }
  return std::nullopt;
}

Integers::Range read_range(const Setting& range, std::int64_t least, std::int64_t most) {
  range.allow_only({"from", "to", "step"});
  const auto end = [&](std::string_view key) {
    return range.at(key).named(range.key(), range.key_place()).integer(least, most);
  };
  const std::int64_t from = end("from");
  const std::int64_t to = end("to");
  if (from > to) {
    range.fail("the range " + std::to_string(from) + ".." + std::to_string(to) +
               " is reversed: did you mean `" + std::to_string(to) + ".." + std::to_string(from) + "`?");
  }
  const std::int64_t step = range.find("step") ? range.at("step").integer(1) : 1;
  const std::uint64_t span = static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
  return {from, step, span / static_cast<std::uint64_t>(step) + 1};
}

void collect_ranges(const Setting& setting, std::int64_t least, std::int64_t most,
                    std::vector<Integers::Range>& ranges) {
  if (setting.is_map()) return ranges.push_back(read_range(setting, least, most));
  if (const auto range = range_as_map(setting)) return ranges.push_back(read_range(*range, least, most));
  const std::vector<Setting> items = setting.numeric_items(most);
  if (setting.is_list() || items.size() > 1) {
    for (const Setting& item : items) collect_ranges(item, least, most, ranges);
    return;
  }
  const Setting& item = items.front();
  if (const auto range = range_as_map(item)) return ranges.push_back(read_range(*range, least, most));
  if (item.text().find_first_not_of("0123456789_e^ ") != std::string::npos && !item.is_integer()) {
    item.fail(cited(item.text()) + " is not a whole number or a range such as `3..9`");
  }
  ranges.push_back({.first = item.integer(least, most)});
}

// The items of a value that may be written as the text `(3, 3)`.
std::vector<Setting> items_within_brackets(const Setting& setting) {
  if (!setting.is_scalar()) return setting.items();
  const std::string_view text = trimmed(setting.text());
  const bool bracketed =
      (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
  if (!bracketed || setting.items().size() > 1) return setting.items();
  return Setting::make_scalar(std::string(text.substr(1, text.size() - 2)), setting.place())
      .named(setting.key(), setting.key_place())
      .items();
}

[[noreturn]] void fail_as_cell(const Setting& setting) {
  setting.fail("expected a cell such as `[3, 3]` or `d4`" +
               (setting.is_scalar() ? ", not " + cited(setting.text()) : ""));
}

// The cells of `c3`, `c3 d4` or `c3, d4`; none if the value is anything else.
std::vector<Coordinates> chess_cells(const Setting& setting) {
  if (!setting.is_scalar() || setting.is_empty()) return {};
  std::string text = setting.text();
  std::ranges::replace_if(text, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
  std::vector<Coordinates> cells;
  for (const std::string_view word : split_outside_brackets(text, ' ')) {
    if (word.empty()) continue;
    const std::optional<ChessSquare> square = parse_chess_name(word);
    if (!square) return {};
    cells.push_back({square->row, square->col});
  }
  return cells;
}

// The coordinates along one axis, with a number in the place of `last`.
Setting with_last(const Setting& coordinate, std::int64_t last) {
  if (coordinate.is_map() || coordinate.is_empty()) return coordinate;
  const auto like_it = [&](const Setting& other) {
    return other.named(coordinate.key(), coordinate.key_place());
  };
  if (coordinate.is_list()) {
    std::vector<Setting> items = coordinate.items();
    for (Setting& item : items) item = with_last(item, last);
    return like_it(Setting::make_list(std::move(items), coordinate.place()));
  }
  std::string text = lower_case(trimmed(coordinate.text()));
  if (text == "last") {
    text = std::to_string(last);
  } else if (const auto ends = cut_at(text, ".."); ends && ends->second.starts_with("last")) {
    // A range that starts past the end is off this board, and not reversed.
    last = std::max(last, parse_integer(ends->first).value_or(0));
    text.replace(text.rfind("last"), 4, std::to_string(last));
  }
  return like_it(Setting::make_scalar(text, coordinate.place()));
}

void append_product(const Setting& setting, const std::vector<Setting>& coordinates,
                    std::vector<Coordinates>& cells) {
  if (coordinates.size() > max_config_depth) fail_as_cell(setting);
  std::vector<Integers> axes;
  std::size_t count = 1;
  for (const Setting& coordinate : coordinates) {
    axes.push_back(coordinate.integers());
    if (__builtin_mul_overflow(count, axes.back().size(), &count) || count > max_listed - cells.size()) {
      setting.fail("too many cells: the limit is " + std::to_string(max_listed));
    }
  }
  for (std::size_t index = 0; index < count; ++index) {
    Coordinates& cell = cells.emplace_back();
    std::size_t rest = index;
    for (const Integers& axis : axes) {
      cell.push_back(axis[rest % axis.size()]);
      rest /= axis.size();
    }
  }
}

void collect_cells(const Setting& setting, const Coordinates& extents, std::size_t depth,
                   std::vector<Coordinates>& cells) {
  if (setting.is_map() || depth > max_config_depth) fail_as_cell(setting);
  if (const std::vector<Coordinates> named = chess_cells(setting); !named.empty()) {
    cells.insert(cells.end(), named.begin(), named.end());
    return;
  }
  const std::vector<Setting> items = items_within_brackets(setting);
  std::vector<Setting> coordinates = items;
  for (std::size_t axis = 0; axis < items.size() && !extents.empty(); ++axis)
    coordinates[axis] = with_last(items[axis], axis < extents.size() ? extents[axis] - 1 : 0);
  if (std::ranges::any_of(coordinates,
                          [](const Setting& item) { return item.is_integer() || item.is_range(); }))
    return append_product(setting, coordinates, cells);
  if (setting.is_scalar() && items.size() == 1) fail_as_cell(setting);
  for (const Setting& item : items) collect_cells(item, extents, depth + 1, cells);
}

}  // namespace

bool Setting::is_range() const { return range_as_map(*this).has_value(); }

Integers Setting::integers(std::int64_t least, std::int64_t most) const {
  std::vector<Integers::Range> ranges;
  collect_ranges(*this, least, most, ranges);
  try {
    return Integers(std::move(ranges));
  } catch (const ConfigError& error) {
    fail(error.what());
  }
}

bool Setting::has_chess_names() const {
  if (is_scalar() || is_empty()) return !chess_cells(*this).empty();
  return std::ranges::any_of(is_map() ? entries() : items(), &Setting::has_chess_names);
}

Coordinates Setting::cell(const Coordinates& extents) const {
  std::string written;
  for (const Setting& item : items()) written += item.text() + ',';
  Coordinates point = parse_cell_text(written, extents);
  if (point.empty()) fail_as_cell(*this);
  return point;
}

std::vector<Coordinates> Setting::cells(const Coordinates& extents) const {
  std::vector<Coordinates> result;
  collect_cells(*this, extents, 0, result);
  std::ranges::sort(result);
  result.erase(std::unique(result.begin(), result.end()), result.end());
  return result;
}

}  // namespace gamesweep::jobs
