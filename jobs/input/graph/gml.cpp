// GML is a list of keys with values, where a value is a number, a quoted text or such a list in brackets.
#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>

#include "jobs/input/graph/readers.hpp"
#include "jobs/text/names.hpp"
#include "jobs/text/unicode.hpp"

namespace gamesweep::jobs {
namespace {

// 0 if it is none that writers of GML use.
char32_t entity_point(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, char32_t>, 5> named{
      {{"amp", '&'}, {"quot", '"'}, {"lt", '<'}, {"gt", '>'}, {"apos", '\''}}};
  for (const auto& [word, point] : named) {
    if (name == word) return point;
  }
  // GML also has HTML's names for the characters from U+00A0 to U+00FF.
  constexpr std::string_view latin =
      "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 "
      "sup3 "
      "acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde "
      "Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute "
      "Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde "
      "auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute "
      "ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";
  if (!name.starts_with('#')) {
    Fields words;
    split_at_any(latin, blanks, words);
    const auto found = std::ranges::find(words, name);
    return found == words.end() ? 0 : static_cast<char32_t>(0xa0 + (found - words.begin()));
  }
  const bool hex = name.starts_with("#x");
  std::uint32_t point = 0;
  std::from_chars(name.data() + (hex ? 2 : 1), name.data() + name.size(), point, hex ? 16 : 10);
  return point < 0xd800 || (point > 0xdfff && point <= 0x10ffff) ? point : 0;
}

std::string without_entities(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t length = text[at] == '&' ? text.substr(at, 12).find(';') : std::string_view::npos;
    const char32_t point =
        length == std::string_view::npos ? 0 : entity_point(text.substr(at + 1, length - 1));
    plain += point == 0 ? std::string(1, text[at]) : utf8_of(point);
    if (point != 0) at += length;
  }
  return plain;
}

class GmlTokens {
 public:
  GmlTokens(std::string_view text, Place origin) : rest_(text), place_(std::move(origin)) { place_.line = 1; }

  [[nodiscard]] const Place& place() const { return place_; }

  // A text keeps its quotes. Empty at the end.
  std::string_view next() {
    while (true) {
      take(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
      if (!rest_.starts_with('#')) break;
      take(std::min(rest_.find('\n'), rest_.size()));
    }
    if (!rest_.starts_with('"'))
      return take(
          std::clamp<std::size_t>(rest_.find_first_of(" \t\n[]"), rest_.empty() ? 0 : 1, rest_.size()));
    const std::size_t closing = rest_.find('"', 1);
    if (closing == std::string_view::npos) throw ConfigError(place_, "unclosed quote");
    return take(closing + 1);
  }

  // Calls `visit(key, value)` up to the closing bracket. It returns whether it has read a list that `value`
  // opens.
  template <typename Visit>
  void read_list(Visit visit) {
    for (std::string_view key = needed(); key != "]"; key = needed()) {
      const std::string_view value = needed();
      if (!is_letter(key.front()) && key.front() != '_')
        throw ConfigError(place_, "expected a key, not " + cited(key));
      if (value == "]") throw ConfigError(place_, cited(key) + " has no value");
      if (!visit(key, value) && value == "[") skip_list();
    }
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view token = rest_.substr(0, length);
    place_.line += static_cast<std::size_t>(std::ranges::count(token, '\n'));
    rest_.remove_prefix(length);
    return token;
  }

  std::string_view needed() {
    const std::string_view token = next();
    if (token.empty()) throw ConfigError(place_, "the file ends before a closing `]`");
    return token;
  }

  void skip_list() {
    for (std::size_t depth = 1; depth > 0;) {
      const std::string_view token = needed();
      if (token == "[") ++depth;
      if (token == "]") --depth;
    }
  }

  std::string_view rest_;
  Place place_;
};

// Passes over `Creator "..."` and the like, up to `graph [`.
bool open_gml_graph(GmlTokens& tokens) {
  for (int pairs = 0; pairs < 8; ++pairs) {
    const std::string_view key = tokens.next();
    if (tokens.next() == "[") return key == "graph";
  }
  return false;
}

std::string_view text_of(std::string_view token) {
  return token.starts_with('"') ? token.substr(1, token.size() - 2) : token;
}

bool is_set(std::string_view value) { return value != "0" && lower_case(value) != "false"; }

class GmlParser {
 public:
  GmlParser(std::string_view text, const Place& origin) : tokens_(text, origin) {}

  EdgeList parse(bool exact_names) && {
    if (!open_gml_graph(tokens_)) fail("expected `graph [`");
    bool directed = false;
    tokens_.read_list([&](std::string_view key, std::string_view value) {
      if (key == "directed") directed = is_set(text_of(value));
      if (value != "[" || (key != "node" && key != "edge")) return false;
      key == "node" ? node() : edge();
      return true;
    });
    if (open_gml_graph(tokens_)) fail("a second graph starts here: give each its own file");
    for (std::uint32_t edge = 0; edge < directed_.size(); ++edge) {
      if (!directed_[edge].value_or(directed)) graph_.undirected.push_back(edge);
    }
    labels_.resize(graph_.vertices.size());
    VertexNames named;
    for (std::size_t vertex = 0; vertex < labels_.size(); ++vertex) {
      if (labels_[vertex].empty())
        throw ConfigError({tokens_.place().file},
                          "an edge names the id " + cited(graph_.vertices[vertex]) + ", which no node has");
      named.add(without_entities(labels_[vertex]));
    }
    if (named.size() == labels_.size()) {
      graph_.vertices = std::move(named);
    } else if (!exact_names) {
      refuse_labels_that_are_ids();
    }
    return std::move(graph_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw ConfigError(tokens_.place(), cause); }

  void refuse_labels_that_are_ids() const {
    for (std::size_t vertex = 0; vertex < labels_.size(); ++vertex) {
      if (graph_.vertices.find(labels_[vertex]).value_or(vertex) == vertex) continue;
      throw ConfigError({tokens_.place().file},
                        "labels repeat, so the vertices are named by their ids, but " +
                            cited(labels_[vertex]) +
                            " is one node's label and another's id. Add `names: exact` to mean the ids");
    }
  }

  // The values of these keys in a list.
  std::array<std::string_view, 3> values_of(const std::array<std::string_view, 3>& keys) {
    std::array<std::string_view, 3> values;
    tokens_.read_list([&](std::string_view key, std::string_view value) {
      const auto* found = std::ranges::find(keys, key);
      if (found != keys.end() && value != "[") values.at(found - keys.begin()) = text_of(value);
      return false;
    });
    return values;
  }

  void node() {
    const auto [id, label, name] = values_of({"id", "label", "name"});
    if (id.empty()) fail("this node has no `id`");
    const std::uint32_t vertex = graph_.vertices.add(id);
    labels_.resize(graph_.vertices.size());
    if (!labels_[vertex].empty()) fail("two nodes have the id " + cited(id));
    labels_[vertex] = !label.empty() ? label : !name.empty() ? name : id;
  }

  void edge() {
    const auto ends = values_of({"source", "target", "directed"});
    if (ends[0].empty() || ends[1].empty()) fail("this edge needs a `source` and a `target`");
    graph_.check_room(1, tokens_.place());
    graph_.edges.push_back({graph_.vertices.add(ends[0]), graph_.vertices.add(ends[1])});
    directed_.push_back(ends[2].empty() ? std::nullopt : std::optional(is_set(ends[2])));
  }

  GmlTokens tokens_;
  EdgeList graph_;                             // Named by ids until the end.
  std::vector<std::string_view> labels_;       // Empty for an id that only edges have named so far.
  std::vector<std::optional<bool>> directed_;  // What each edge says of itself.
};

}  // namespace

bool is_gml(std::string_view opening) {
  try {
    GmlTokens tokens(opening, {});
    return open_gml_graph(tokens);
  } catch (const ConfigError&) {
    return false;
  }
}

// Vertices are named by their labels if these tell them apart, and otherwise by their ids.
EdgeList read_gml(GraphSource& source) {
  source.rest.append_rest(source.text);
  return GmlParser(source.text, source.origin).parse(source.options.exact_names);
}

}  // namespace gamesweep::jobs
