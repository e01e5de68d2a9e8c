#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "jobs/input/bounds.hpp"
#include "jobs/input/graph/readers.hpp"
#include "jobs/input/graph/spelling.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

// Only a quote and a line end are escaped; any other backslash stays.
std::string unescaped(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool escapes = text[at] == '\\' && at + 1 < text.size();
    if (!escapes || (text[at + 1] != '"' && text[at + 1] != '\n')) result += text[at];
    if (escapes && text[++at] != '\n') result += text[at];
  }
  return result;
}

class DotTokens {
 public:
  DotTokens(std::string_view text, Place origin) : text_(text), origin_(std::move(origin)) { advance(); }

  [[nodiscard]] bool at_end() const { return kind_ == Kind::end; }
  [[nodiscard]] bool at_name() const { return kind_ == Kind::word || kind_ == Kind::string; }
  [[nodiscard]] bool at(std::string_view sign_or_keyword) const {
    return kind_ != Kind::string && token_.size() == sign_or_keyword.size() &&
           lower_case(token_) == sign_or_keyword;
  }

  bool accept(std::string_view sign_or_keyword) {
    if (!at(sign_or_keyword)) return false;
    advance();
    return true;
  }

  void expect(std::string_view sign) {
    if (!accept(sign)) fail_expecting(cited(sign));
  }

  std::string name() {
    if (!at_name()) fail_expecting("a name");
    std::string result;
    do {
      const bool quoted = text_[start_] == '"';
      result += quoted ? unescaped(token_) : std::string(token_);
      advance();
      if (!quoted || !accept("+")) break;
      if (kind_ != Kind::string) fail_expecting("a quoted text");
    } while (true);
    return result;
  }

  [[noreturn]] void fail_expecting(const std::string& wanted) const {
    fail("expected " + wanted + ", not " + (at_end() ? "the end of the file" : cited(token_)));
  }

  [[noreturn]] void fail(const std::string& cause) const { throw ConfigError(place(), cause); }

  // Counts the lines, so it is for messages only.
  [[nodiscard]] Place place() const {
    return {origin_.file, static_cast<std::size_t>(std::ranges::count(text_.substr(0, start_), '\n')) + 1};
  }

 private:
  enum class Kind : std::uint8_t { word, string, sign, end };

  void skip_blanks_and_comments() {
    for (start_ = next_; start_ < text_.size();) {
      const std::string_view rest = text_.substr(start_);
      if (rest.starts_with('#') || rest.starts_with("//")) {
        start_ += std::min(rest.find('\n'), rest.size());
      } else if (rest.starts_with("/*")) {
        if (rest.find("*/", 2) == std::string_view::npos) fail("unclosed comment");
        start_ += rest.find("*/", 2) + 2;
      } else if (trimmed(rest.substr(0, 1)).empty()) {
        ++start_;
      } else {
        return;
      }
    }
  }

  // The length of the "quoted" or <HTML> string that starts the text.
  [[nodiscard]] std::size_t string_length(std::string_view rest) const {
    std::size_t depth = 1;
    for (std::size_t at = 1; at < rest.size(); ++at) {
      if (rest.front() == '"') {
        if (rest[at] == '"') return at + 1;
        if (rest[at] == '\\') ++at;
      } else if (rest[at] == '<') {
        ++depth;
      } else if (rest[at] == '>' && --depth == 0) {
        return at + 1;
      }
    }
    fail("unclosed quote");
  }

  void advance() {
    skip_blanks_and_comments();
    const std::string_view rest = text_.substr(start_);
    const auto in_word = [](char letter) {
      return is_letter(letter) || is_digit(letter) || letter == '_' || letter == '.' || (letter & 0x80) != 0;
    };
    std::size_t length = 0;
    if (rest.empty()) {
      kind_ = Kind::end;
    } else if (rest.front() == '"' || rest.front() == '<') {
      kind_ = Kind::string;
      length = string_length(rest);
    } else if (in_word(rest.front()) ||
               (rest.front() == '-' && rest.size() > 1 && (is_digit(rest[1]) || rest[1] == '.'))) {
      kind_ = Kind::word;
      length =
          static_cast<std::size_t>(std::find_if_not(rest.begin() + 1, rest.end(), in_word) - rest.begin());
    } else {
      kind_ = Kind::sign;
      length = rest.starts_with("->") || rest.starts_with("--") ? 2 : 1;
    }
    token_ = kind_ == Kind::string ? rest.substr(1, length - 2) : rest.substr(0, length);
    next_ = start_ + length;
  }

  std::string_view text_;
  Place origin_;
  std::size_t start_ = 0;
  std::size_t next_ = 0;
  Kind kind_ = Kind::end;
  std::string_view token_;
};

// Reads up to the opening brace, and returns whether it is there.
bool read_dot_heading(DotTokens& tokens) {
  tokens.accept("strict");
  if (!tokens.accept("digraph") && !tokens.accept("graph")) return false;
  if (tokens.at_name()) tokens.name();
  return tokens.accept("{");
}

class DotParser {
 public:
  DotParser(std::string_view text, const Place& origin) : tokens_(text, origin) {}

  EdgeList parse() {
    if (!read_dot_heading(tokens_)) tokens_.fail_expecting("`digraph {`");
    statements(0, root_);
    if (read_dot_heading(tokens_)) tokens_.fail("a second graph starts here: give each its own file");
    if (!tokens_.at_end()) tokens_.fail_expecting("the end of the file");
    return std::move(graph_);
  }

 private:
  using Vertices = std::vector<std::uint32_t>;

  // A subgraph that is opened again under its name, within the same parent, keeps what it had.
  struct Subgraph {
    Vertices members;
    std::map<std::string, std::unique_ptr<Subgraph>> children;
    std::optional<Direction> direction;  // As `edge [dir=back]` sets it.
  };

  // Reads up to the closing brace.
  void statements(std::size_t depth, Subgraph& within) {
    if (depth > max_config_depth) tokens_.fail("subgraphs are nested too deeply");
    Vertices& named = within.members;
    const std::optional<Direction> outer = direction_;
    while (!tokens_.accept("}")) {
      if (tokens_.accept(";")) continue;
      direction_ = within.direction ? within.direction : outer;
      if (tokens_.accept("edge")) {
        if (const std::optional<Direction> direction = attributes()) within.direction = direction;
      } else if (tokens_.accept("graph") || tokens_.accept("node")) {
        attributes();
      } else {
        edge_chain(depth, within);
      }
      if (depth == 0) named.clear();
    }
    direction_ = outer;
    std::ranges::sort(named);
    named.erase(std::unique(named.begin(), named.end()), named.end());
  }

  void edge_chain(std::size_t depth, Subgraph& within) {
    // The attributes come last, and subgraphs within the chain have edges of their own.
    const std::size_t outer_links = links_.size();
    const Vertices first = endpoint(depth, within);
    within.members.insert(within.members.end(), first.begin(), first.end());
    while (tokens_.at("->") || tokens_.at("--")) {
      const bool is_arrow = !tokens_.accept("--") && tokens_.accept("->");
      const Vertices& to =
          links_.emplace_back(endpoint(depth, within), is_arrow ? Direction::forward : Direction::none).first;
      within.members.insert(within.members.end(), to.begin(), to.end());
    }
    const std::optional<Direction> own = attributes();
    const Vertices* from = &first;
    for (const auto& [to, written] : std::span(links_).subspan(outer_links)) {
      if (graph_.edges.size() + from->size() * to.size() > max_edges)
        graph_.check_room(from->size() * to.size(), tokens_.place());
      for (const std::uint32_t tail : *from) {
        for (const std::uint32_t head : to)
          graph_.add_edge(tail, head, own.value_or(direction_.value_or(written)));
      }
      from = &to;
    }
    links_.resize(outer_links);
  }

  Vertices endpoint(std::size_t depth, Subgraph& within) {
    if (tokens_.accept("subgraph") || tokens_.at("{")) {
      Subgraph nameless;
      Subgraph* subgraph = &nameless;
      if (tokens_.at_name()) {
        std::unique_ptr<Subgraph>& named = within.children[tokens_.name()];
        if (!named) named = std::make_unique<Subgraph>();
        subgraph = named.get();
      }
      tokens_.expect("{");
      statements(depth + 1, *subgraph);
      return subgraph->members;
    }
    Vertices vertices;
    do {
      const std::string name = tokens_.name();
      if (tokens_.accept("=")) {  // An attribute of the graph.
        tokens_.name();
        break;
      }
      vertices.push_back(graph_.vertices.add(name));
      while (tokens_.accept(":")) tokens_.name();
    } while (tokens_.accept(","));
    return vertices;
  }

  // Returns the direction in which they have an edge drawn.
  std::optional<Direction> attributes() {
    std::optional<Direction> direction;
    while (tokens_.accept("[")) {
      while (!tokens_.accept("]")) {
        if (tokens_.accept(",") || tokens_.accept(";")) continue;
        const std::string key = tokens_.name();
        if (!tokens_.accept("=")) continue;
        const std::string value = tokens_.name();
        if (key != "dir") continue;
        if (value == "forward") direction = Direction::forward;
        if (value == "back") direction = Direction::backward;
        if (value == "both" || value == "none") direction = Direction::none;
      }
    }
    return direction;
  }

  Subgraph root_;
  std::vector<std::pair<Vertices, Direction>> links_;  // Those of the chains that are open.
  std::optional<Direction> direction_;  // That of an edge in the present statement, unless it has its own.
  DotTokens tokens_;
  EdgeList graph_;
};

}  // namespace

bool is_dot(std::string_view opening) {
  try {
    DotTokens tokens(opening, {});
    return read_dot_heading(tokens);
  } catch (const ConfigError&) {
    return false;
  }
}

EdgeList read_dot(GraphSource& source) {
  source.rest.append_rest(source.text);
  EdgeList graph = DotParser(source.text, source.origin).parse();
  settle_spellings(graph, source.options, source.origin);
  return graph;
}

}  // namespace gamesweep::jobs
