#include "jobs/input/yaml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "jobs/input/lists.hpp"
#include "jobs/input/yaml_slips.hpp"

namespace gamesweep::jobs {
namespace {

// Refuses duplicate keys, and adds what `<<` brings in unless the map has it already.
Setting map_of_entries(const std::vector<Setting>& written, const Place& place) {
  std::vector<Setting> entries;
  std::map<std::string, std::size_t> lines;
  for (const Setting& entry : written) {
    if (entry.key() == "<<") continue;
    const auto [first, is_new] = lines.emplace(canonical_name(entry.key()), entry.key_place().line);
    if (!is_new) {
      throw ConfigError(entry.key_place(),
                        "duplicate key " + cited(entry.key()) +
                            (place.file ? ": it is also on line " + std::to_string(first->second) : ""));
    }
    entries.push_back(entry);
  }
  for (const Setting& merge : written) {
    if (merge.key() != "<<") continue;
    for (const Setting& source : merge.items()) {
      for (const Setting& entry : source.entries()) {
        if (lines.emplace(canonical_name(entry.key()), 0).second) entries.push_back(entry);
      }
    }
  }
  return Setting::make_map(std::move(entries), place);
}

constexpr std::string_view core_tags = "tag:yaml.org,2002:";
constexpr std::string_view python_range = "python/object/apply:builtins.range";

std::string_view tag_name(std::string_view tag) {
  return tag.starts_with(core_tags) ? tag.substr(core_tags.size()) : tag;
}

// A tag that only repeats what its key implies is harmless. Any other changes the meaning of its value.
void check_tag(const YamlEvent& event, const Place& place) {
  constexpr std::array<std::string_view, 13> harmless{
      "",    "str", "int",   "float",        "bool",           "null",      "seq",
      "map", "set", "merge", "python/tuple", "python/unicode", "python/str"};
  const std::string_view name = tag_name(event.tag);
  if (std::ranges::count(harmless, name) > 0 || (name == python_range && event.kind == YamlEvent::Kind::list))
    return;
  if (name == "!" && event.style != YamlEvent::Style::plain) return;
  if (name.starts_with('!')) throw ConfigError(place, std::string(bang_is_a_tag));
  throw ConfigError(
      place, "the tag `!!" + std::string(name) + "` is not read: write plain numbers, texts, lists and maps");
}

// Python's range stops short of its end.
Setting range_of_python(const std::vector<Setting>& arguments, const Place& place) {
  if (arguments.size() != 3) throw ConfigError(place, "a Python range has a start, a stop and a step");
  constexpr std::int64_t most = no_maximum / 4;
  const std::int64_t start = arguments[0].integer(-most, most);
  const std::int64_t span = arguments[1].integer(-most, most) - start;
  const std::int64_t step = arguments[2].integer(-most, most);
  if (step == 0 || span == 0 || (span < 0) != (step < 0))
    throw ConfigError(place, "this Python range is empty");
  const std::int64_t last = start + (std::abs(span) - 1) / std::abs(step) * step;
  return Setting::make_scalar(
      fmt::format("{}..{} step {}", std::min(start, last), std::max(start, last), std::abs(step)), place);
}

// `{1, 3, 4}` is a map without values to YAML, and a set to everybody else.
bool is_set_of_numbers(const std::vector<Setting>& entries) {
  return !entries.empty() && std::ranges::all_of(entries, [](const Setting& entry) {
    return entry.is_empty() && entry.is_scalar() && is_digit(entry.key().front());
  });
}

// So are `{1|-1}` and `{1,2|3}`, which are games.
bool is_typed_game(std::string_view braced) {
  return braced.find('|') != std::string_view::npos && braced.find(':') == std::string_view::npos;
}

// YAML keeps no record of the spaces that tell `[1,500, 2,500]` from a list of four. Such a list stays text,
// which a key of numbers refuses and a cell takes.
bool has_doubtful_commas(std::string_view list) try {
  if (list.find_first_not_of("0123456789,.- ") == std::string_view::npos) refuse_thousands(list, true);
  return false;
} catch (const ConfigError&) {
  return true;
}

Setting map_of_children(const std::vector<Setting>& children, std::string_view tag, const Place& place) {
  std::vector<Setting> keys;
  std::vector<Setting> entries;
  for (std::size_t i = 0; i + 1 < children.size(); i += 2) {
    const Setting& key = keys.emplace_back(children[i]);
    if (!key.is_scalar() || key.is_empty()) throw ConfigError(key.place(), "a key must be a word");
    if (std::ranges::count(key.text(), ')') > std::ranges::count(key.text(), '('))
      throw ConfigError(key.place(), "between braces a comma ends the value, before " + cited(key.text()) +
                                         ": put a value with a comma in quotes");
    entries.push_back(children[i + 1].named(key.text(), key.place()));
  }
  if (tag == "set" || is_set_of_numbers(entries)) return Setting::make_list(std::move(keys), place);
  return map_of_entries(entries, place);
}

// The comments among the blanks that start the text, up to `most_lines` lines.
void add_comments(std::string_view text, std::size_t most_lines, TextLayout& layout) {
  for (; most_lines > 0 && !text.empty(); --most_lines) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1);
    const std::string_view line = trimmed(text.substr(0, end + 1));
    if (line.starts_with('#')) layout.comments.emplace_back(line);
    if (!line.empty() && !line.starts_with('#')) return;
    text.remove_prefix(end + 1);
  }
}

// Builds settings from the parser's events, without ever expanding an alias.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view source, Place origin) : source_(source), origin_(std::move(origin)) {}

  Document build(const std::vector<YamlEvent>& events) && {
    for (const YamlEvent& event : events) {
      place_ = {origin_.file, event.line};
      check_tag(event, place_);
      take(event);
      if (event.kind == YamlEvent::Kind::scalar) scalar_end_ = event.end;
    }
    return {root_.value_or(Setting::make_scalar("", origin_)), std::move(keys_with_anchors_)};
  }

 private:
  struct Node {
    Setting setting;
    std::size_t values;  // With aliases written out.
    std::size_t depth;
  };

  struct Collection {
    const YamlEvent* start;
    std::size_t values_before;
    std::size_t depth = 1;
    std::vector<Setting> children;  // Of a map: keys and values in turn.
  };

  void take(const YamlEvent& event) {
    switch (event.kind) {
      case YamlEvent::Kind::document:
        document_line_ = event.line;
        return;
      case YamlEvent::Kind::scalar:
        return take_scalar(event);
      case YamlEvent::Kind::alias:
        return take_alias(event.text);
      case YamlEvent::Kind::end:
        return close(event);
      default:
        check_depth(1);
        open_.push_back({&event, values_});
        anchors_.erase(event.anchor);
        count(1);
    }
  }

  void take_scalar(const YamlEvent& event) {
    constexpr std::array<std::string_view, 5> nulls{"", "~", "null", "Null", "NULL"};
    const bool is_null =
        tag_name(event.tag) == "null" || (event.style == YamlEvent::Style::plain && event.tag.empty() &&
                                          std::ranges::count(nulls, event.text) > 0);
    if (is_null && root_) return;  // A closing `---` with nothing after it.
    // A text may be a list in itself, and costs time by its length.
    const auto separators =
        std::ranges::count_if(event.text, [](char letter) { return letter == ',' || letter == ';'; });
    const std::size_t values = 1 + static_cast<std::size_t>(separators) + event.text.size() / 64;
    count(values);
    add({Setting::make_scalar(is_null ? "" : event.text, place_, layout_of(event)), values, 0}, event.anchor);
  }

  [[nodiscard]] TextLayout layout_of(const YamlEvent& event) const {
    const std::string_view written = trimmed(source_.substr(event.begin, event.end - event.begin));
    TextLayout layout{.folded = event.style != YamlEvent::Style::literal &&
                                written.find('\n') != std::string_view::npos};
    if (event.style != YamlEvent::Style::plain || event.is_key || written.empty() ||
        event.begin < scalar_end_)
      return layout;
    // Only a text that starts on a line of its own can be meant to go on in the lines around it.
    const std::string_view gap = source_.substr(scalar_end_, event.begin - scalar_end_);
    const std::size_t line_start = gap.rfind('\n');
    const bool on_own_line = line_start != std::string_view::npos && trimmed(gap.substr(line_start)).empty();
    if (on_own_line) add_comments(gap.substr(gap.find('\n')), gap.size(), layout);
    add_comments(source_.substr(event.end), on_own_line ? 2 : 1, layout);
    return layout;
  }

  void take_alias(const std::string& anchor) {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      const bool inside =
          std::ranges::any_of(open_, [&](const Collection& each) { return each.start->anchor == anchor; });
      throw ConfigError(
          place_,
          inside ? "this alias stands inside its own anchor"
                 : "this alias has no anchor (`&name`) above it; put a text that starts with `*` in quotes");
    }
    check_depth(found->second.depth);
    count(found->second.values);
    add(found->second, "");
  }

  void check_depth(std::size_t more) const {
    if (open_.size() + more > max_config_depth) fail_too_deep(place_);
  }

  void count(std::size_t values) {
    if (root_) {
      throw ConfigError(
          {origin_.file, document_line_},
          "a second document starts here: a config is one document, with every sweep under `sweeps`");
    }
    values_ += values;
    if (values_ > max_config_values) fail_too_many_values(place_);
  }

  void close(const YamlEvent& end) {
    Collection done = std::move(open_.back());
    open_.pop_back();
    const Place place{origin_.file, done.start->line};
    if (const std::size_t open = done.start->end; open > 0 && open < end.begin && done.start->tag.empty()) {
      const char bracket = source_[open - 1];
      const std::string inside(source_.substr(open, end.begin - open));
      const auto add_text = [&](std::string text) {
        add({Setting::make_scalar(std::move(text), place), values_ - done.values_before, 0},
            done.start->anchor);
      };
      if (bracket == '{' && is_typed_game(inside)) return add_text("{" + inside + "}");
      if ((bracket == '{' || bracket == '[') && has_doubtful_commas(inside)) return add_text(inside);
    }
    const std::string_view tag = tag_name(done.start->tag);
    Setting setting = done.start->kind == YamlEvent::Kind::map ? map_of_children(done.children, tag, place)
                      : tag == python_range                    ? range_of_python(done.children, place)
                                            : Setting::make_list(std::move(done.children), place);
    add({std::move(setting), values_ - done.values_before, done.depth}, done.start->anchor);
  }

  void add(const Node& node, const std::string& anchor) {
    if (open_.empty()) {
      root_ = node.setting;
      return;
    }
    if (!anchor.empty()) {
      anchors_.insert_or_assign(anchor, node);
      note_anchor();
    }
    open_.back().depth = std::max(open_.back().depth, node.depth + 1);
    open_.back().children.push_back(node.setting);
  }

  void note_anchor() {
    const std::vector<Setting>& top = open_.front().children;
    if (top.size() % 2 == 0 || !top.back().is_scalar() || top.back().is_empty()) return;
    keys_with_anchors_.insert(top.back().text());
  }

  std::string_view source_;
  Place origin_;
  Place place_;  // Of the event in hand.
  std::size_t document_line_ = 1;
  std::size_t scalar_end_ = 0;  // Of the scalar before it.
  std::vector<Collection> open_;
  std::map<std::string, Node> anchors_;
  std::set<std::string> keys_with_anchors_;
  std::optional<Setting> root_;
  std::size_t values_ = 0;
};

}  // namespace

Document parse_yaml(std::string_view text, const Place& origin) {
  std::string source(text);
  const std::vector<YamlEvent> events = events_of_typed_yaml(source, origin);
  return TreeBuilder(source, origin).build(events);
}

Setting parse_word_value(std::string_view key, std::string_view value) {
  value = trimmed(value);
  if (!value.starts_with('[') && (!value.starts_with('{') || is_typed_game(value))) {
    return Setting::make_scalar(std::string(value)).named(std::string(key), {});
  }
  const bool several = split_outside_brackets(value, ',').size() > 1;
  try {
    return parse_yaml(several ? "[" + std::string(value) + "]" : std::string(value), {})
        .root.named(std::string(key), {});
  } catch (const ConfigError& error) {
    throw ConfigError(cited(key) + ": " + error.what());
  }
}

Setting parse_words(const std::vector<std::string>& words) {
  std::vector<Setting> entries;
  for (const std::string_view word : words) {
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos || equals == 0) {
      throw ConfigError("expected KEY=VALUE, such as `rows=8`, not " + cited(word) +
                        "; quote a value that has spaces or braces");
    }
    entries.push_back(parse_word_value(trimmed(word.substr(0, equals)), word.substr(equals + 1)));
  }
  return map_of_entries(entries, {});
}

}  // namespace gamesweep::jobs
