#include "jobs/input/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "jobs/input/lists.hpp"
#include "jobs/input/yaml_screen.hpp"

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

// Builds settings from the parser's events. yaml-cpp's own tree hides aliases, and accepts duplicate keys.
class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(Place origin) : origin_(std::move(origin)) {}

  Document document() { return {root_.value_or(Setting::make_scalar("", origin_)), keys_with_anchors_}; }
  [[nodiscard]] const YAML::Mark& document_start() const { return document_start_; }
  [[nodiscard]] Place place_of(const YAML::Mark& mark) const {
    return {origin_.file, static_cast<std::size_t>(std::max(mark.line, -1) + 1)};
  }

  void OnDocumentStart(const YAML::Mark& mark) override { document_start_ = mark; }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (root_) return;  // A closing `---` with nothing after it.
    OnScalar(mark, "", anchor, "");
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    // A text may be a list in itself, and costs time by its length.
    const auto separators =
        std::ranges::count_if(text, [](char letter) { return letter == ',' || letter == ';'; });
    const std::size_t values = 1 + static_cast<std::size_t>(separators) + text.size() / 64;
    count(values, mark);
    add({Setting::make_scalar(text, place_of(mark)), values, 0}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw ConfigError(place_of(mark), "this alias stands inside its own anchor");
    if (open_.size() + found->second.depth > max_config_depth)
      throw ConfigError(place_of(mark), too_deep_message());
    count(found->second.values, mark);
    add(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor);
  }
  void OnSequenceEnd() override {
    close(Setting::make_list(std::move(open_.back().children), open_.back().place));
  }
  void OnMapEnd() override {
    const std::vector<Setting>& children = open_.back().children;
    std::vector<Setting> entries;
    for (std::size_t i = 0; i + 1 < children.size(); i += 2) {
      const Setting& key = children[i];
      if (!key.is_scalar() || key.is_empty()) throw ConfigError(key.place(), "a key must be a word");
      entries.push_back(children[i + 1].named(key.text(), key.place()));
    }
    close(map_of_entries(entries, open_.back().place));
  }

 private:
  struct Node {
    Setting setting;
    std::size_t values;  // With aliases written out.
    std::size_t depth;
  };

  struct Collection {
    Place place;
    YAML::anchor_t anchor;
    std::size_t values_before;
    std::size_t depth = 1;
    std::vector<Setting> children;  // Of a map: keys and values in turn.
  };

  void count(std::size_t values, const YAML::Mark& mark) {
    if (root_) {
      throw ConfigError(
          place_of(document_start_),
          "a second document starts here: a config is one document, with every sweep under `sweeps`");
    }
    values_ += values;
    if (values_ > max_config_values) throw ConfigError(place_of(mark), too_many_values_message());
  }

  void open(const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() >= max_config_depth) throw ConfigError(place_of(mark), too_deep_message());
    open_.push_back({place_of(mark), anchor, values_});
    count(1, mark);
  }

  void close(Setting setting) {
    const Collection done = std::move(open_.back());
    open_.pop_back();
    add({std::move(setting), values_ - done.values_before, done.depth}, done.anchor);
  }

  void add(const Node& node, YAML::anchor_t anchor) {
    if (open_.empty()) {
      root_ = node.setting;
      return;
    }
    if (anchor != YAML::NullAnchor) {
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

  Place origin_;
  YAML::Mark document_start_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::set<std::string> keys_with_anchors_;
  std::optional<Setting> root_;
  std::size_t values_ = 0;
};

std::string explain_syntax_error(const std::string& message) {
  if (message == YAML::ErrorMsg::MAP_VALUE) {
    return "unexpected `:`. Indent each key like its neighbours, give each a colon, and quote a text that "
           "holds `: `";
  }
  if (message == YAML::ErrorMsg::END_OF_MAP || message == YAML::ErrorMsg::END_OF_SEQ) {
    return "this does not continue the lines above: check the indentation, and any text after a closing "
           "quote";
  }
  if (message == YAML::ErrorMsg::END_OF_MAP_FLOW || message == YAML::ErrorMsg::END_OF_SEQ_FLOW) {
    return "a comma or a closing bracket is missing";
  }
  if (message == YAML::ErrorMsg::UNKNOWN_ANCHOR) return "this alias has no anchor (`&name`) above it";
  return "not valid YAML: " + message;
}

}  // namespace

Document parse_yaml(std::string_view text, const Place& origin) {
  std::istringstream stream(screen_yaml(text, origin));
  TreeBuilder builder(origin);
  try {
    YAML::Parser parser(stream);
    // At a stray comma the parser yields empty documents for ever, so it is asked only so often.
    int documents = 0;
    while (parser.HandleNextDocument(builder)) {
      if (++documents > 2)
        throw ConfigError(builder.place_of(builder.document_start()),
                          "a second document, or stray text, starts here");
    }
  } catch (const YAML::Exception& error) {
    throw ConfigError(builder.place_of(error.mark), explain_syntax_error(error.msg));
  }
  return builder.document();
}

Setting parse_word_value(std::string_view key, std::string_view value) {
  value = trimmed(value);
  if (!value.starts_with('[') && !value.starts_with('{')) {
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
