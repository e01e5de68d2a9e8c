#include <algorithm>
#include <deque>
#include <utility>

#include "jobs/input/graph/readers.hpp"
#include "jobs/input/graph/slips.hpp"
#include "jobs/input/graph/spelling.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// What else a name without quotes may be, whatever the layout; empty if it is only a name.
std::string_view other_than_name(std::string_view name) {
  if (name.starts_with('"')) return "the start of one whose closing quote is missing";
  if (name.ends_with(',') || name.ends_with(';') || holds(name, "->") || is_one_of(name, "<-|=>|\u2192"))
    return "a part of an edge with another separator";
  if (const std::size_t gap = name.find(' ');
      gap != std::string_view::npos && is_one_of(pattern_of(name.substr(0, gap + 1)), " |* |\u2022 |0. |0) "))
    return "an item of a list";
  return "";
}

class EdgeLineReader {
 public:
  EdgeLineReader(LineLayout layout, const GraphOptions& options, Place origin)
      : layout_(std::move(layout)), options_(options), place_(std::move(origin)) {}

  void add_lines(LineSource& source) {
    constexpr std::size_t batch = 1 << 13;
    const bool may_be_plain = layout_.shape == LineLayout::Shape::table && !layout_.bracketed &&
                              layout_.heading.from == 0 && layout_.heading.to == 1;
    while (!source.text.empty()) {
      if (names_.size() >= batch) number_names();
      if (may_be_plain && has_edges_) {
        std::string_view text = source.text;
        while (names_.size() < batch && take_plain_edge(text)) ++source.next_line;
        source.text = text;
      }
      if (source.text.empty()) break;
      const std::string_view line = source.take();
      place_.line = source.line;
      if (place_.line > layout_.heading.last_line) add_line(line);
    }
    number_names();
  }

  EdgeList finish() && {
    place_.line = 0;
    if (graph_.edges.empty())
      throw ConfigError(
          place_,
          "there are no edges in this file: write two names a line, such as `a b`, `a,b` or `a -> b`");
    refuse_slips(graph_, notes_, layout_, options_, place_);
    settle_spellings(graph_, options_, place_);
    return std::move(graph_);
  }

 private:
  // A short cut for nearly every line of a large file: two plain names and the separator.
  bool take_plain_edge(std::string_view& text) {
    const auto end_of_name = [&](std::size_t at) {
      while (at < text.size() && (is_digit(text[at]) || is_letter(text[at]) || text[at] == '_')) ++at;
      return at;
    };
    const std::size_t middle = end_of_name(0);
    if (middle == 0 || middle == text.size() || text[middle] != letter_of(layout_.separator)) return false;
    const std::size_t end = end_of_name(middle + 1);
    if (end == middle + 1 || end == text.size() || text[end] != '\n') return false;
    const std::string_view header = layout_.heading.header;
    if (header.starts_with(text[0]) && text.substr(0, end) == header) return false;
    names_.emplace_back(text.data(), middle);
    names_.emplace_back(text.data() + middle + 1, end - middle - 1);
    text.remove_prefix(end + 1);
    return true;
  }

  void add_line(std::string_view whole) {
    line_ = without_comment(whole, layout_.hashes);
    // Files that were joined repeat the header.
    if (line_.empty() || line_ == layout_.heading.header || is_commented_out()) return;
    // A spreadsheet may have put a comment in quotes.
    if (line_.starts_with("\"# ") && !is_cut(line_, layout_.separator)) return;
    check_comment(trimmed(whole.substr(line_.size())));
    const std::string_view text = layout_.bracketed ? inside_brackets(trimmed(line_)) : line_;

    switch (layout_.shape) {
      case LineLayout::Shape::table:
        add_row(text);
        break;
      case LineLayout::Shape::chains:
        add_chains(text);
        break;
      case LineLayout::Shape::adjacency:
        add_adjacency(text);
        break;
      case LineLayout::Shape::headed:
        add_headed(text);
        break;
    }
    if (notes_.lines++ == 0) {
      notes_.first_line = place_.line;
      notes_.first_text = line_;
    }
  }

  // `Lot # 5,a` and `a #7` may have lost their second name.
  void check_comment(std::string_view comment) const {
    if (comment.size() < 2 || options_.format == GraphFormat::edges || is_cut(line_, layout_.separator))
      return;
    const bool is_table = is_delimiter(layout_.separator);
    if (is_table ? is_cut(comment, layout_.separator) : is_digit(comment[1]))
      fail(std::string("may be a vertex before a comment, or start an edge with `#` in a name. For a "
                       "comment, add `format: edges`; for a name, put it in quotes") +
           (is_table ? ", or add `format: csv` and `names: exact`" : ""));
  }

  // Of a line such as `#7,a`.
  bool is_commented_out() {
    if (!trimmed(line_).starts_with('#')) return false;
    const Fields fields = fields_of(line_, layout_.separator);
    if (layout_.hashed_names.contains(fields[0])) return false;
    if (fields.size() < 2 || options_.format == GraphFormat::edges) return true;
    if (is_delimiter(layout_.separator) ? options_.format == GraphFormat::csv : options_.exact_names)
      return false;
    fail(std::string("may be a comment, or start with a name. For a comment, put a space after `#` or add "
                     "`format: edges`; for a name, add ") +
         (is_delimiter(layout_.separator) ? "`format: csv`" : "`names: exact`"));
  }

  [[noreturn]] void fail(const std::string& cause) const {
    const bool may_be_header = notes_.lines < 2 && options_.header != 0 && layout_.heading.header.empty();
    const std::string advice =
        layout_.heading.lines == 0 ? "true" : std::to_string(layout_.heading.lines + 1);
    throw ConfigError(
        place_,
        cited(line_) + ' ' + cause +
            (may_be_header
                 ? ". If the file starts with a title, counts or a header, add `header: " + advice + '`'
                 : ""));
  }

  void add_row(std::string_view text) {
    const Heading& heading = layout_.heading;
    split_record(text, layout_.separator, record_);
    Fields& fields = record_.fields;
    if (fields.empty()) return;
    if (layout_.aligned && heading.from == 0 && std::ssize(fields) - std::ranges::count(fields, "") == 2)
      std::erase(fields, std::string_view());
    if (fields.size() > heading.width)
      fail(
          "has more fields than the header. Put a name that holds the separator in quotes, or give the "
          "numbers of the two columns with `edge_columns`");
    const auto field = [&](std::size_t at) { return at < fields.size() ? fields[at] : ""; };
    const std::string_view from = field(heading.from);
    const std::string_view to = field(heading.to);
    if (from.empty() || to.empty()) {
      if (from.empty() && to.empty())
        fail("has no name in the columns of the edges. Start a remark with `# `");
      if (!options_.exact_names && (from.empty() || fields.size() > std::max(heading.from, heading.to) + 1))
        fail("is half an edge. Complete it, or add `names: exact` if it only names a vertex");
      return add_lone(from.empty() ? to : from);
    }
    if (!heading.has_named_ends && options_.format == GraphFormat::automatic) check_weights(fields);
    const bool is_set = layout_.bracketed && trimmed(line_).starts_with('{');
    if (is_set && fields.size() > 2) fail("is a hyperedge, which is not read");
    const auto says = [&](std::optional<std::size_t> column, std::string_view words) {
      return column && is_one_of(lower_case(unquoted(field(*column))), words);
    };
    // OpenStreetMap writes -1 under `oneway`.
    constexpr std::string_view turned = "back|backward|backwards|reverse|reversed|in|incoming|<-|-1";
    if ((says(heading.direction, turned) || says(heading.directed, turned)) &&
        options_.format != GraphFormat::edges)
      fail(
          "may lead as its ends are titled, or the other way. Add `format: edges`, or swap the ends and "
          "clear the direction");
    constexpr std::string_view no_direction = "undirected|mutual|both|bidirectional|two-way|<->|false";
    const bool has_no_direction = says(heading.type, no_direction) || says(heading.direction, no_direction) ||
                                  says(heading.directed, no_direction) || says(heading.directed, "0|no|n|f");
    add_edge(from, to, is_set || has_no_direction ? Direction::none : Direction::forward);
  }

  void check_weights(const Fields& fields) const {
    const std::size_t to = layout_.heading.to;
    for (std::size_t at = to + 1; at < fields.size(); ++at) {
      const std::string_view extra = unquoted(fields[at]);
      const bool is_weight = is_number(extra)
                                 ? layout_.weighted || pattern_of(extra) != pattern_of(unquoted(fields[to]))
                                 : is_attributes(extra) || is_one_of(extra, "NA|nan|inf|None");
      if (!is_weight && !extra.empty())
        fail(
            "may be an edge with a weight or a label, or a vertex with its neighbours. Add `format: edges` "
            "or `format: adjacency`, choose two columns with `edge_columns`, or put a name that holds the "
            "separator in quotes");
    }
  }

  void add_chains(std::string_view text) {
    const auto is_chain = [&](std::string_view part) { return is_cut(part, layout_.separator); };
    if (text.ends_with(';') || text.ends_with(',')) text.remove_suffix(1);
    for (const Separator between : {Separator::semicolon, Separator::comma}) {
      if (!holds(text, between == Separator::comma ? "," : ";")) continue;
      const Fields parts = fields_of(text, between);
      if (parts.size() < 2 || !std::ranges::all_of(parts, is_chain) ||
          (between == Separator::comma && layout_.heads_have_commas))
        continue;
      for (const std::string_view part : parts) add_chains(part);
      return;
    }
    split_record(text, layout_.separator, record_);
    Fields& fields = record_.fields;
    if (fields.empty() || std::ranges::count(fields, "") > 0) fail("lacks a name beside an arrow");
    if (holds(fields.back(), "dir=") && options_.format != GraphFormat::edges)
      fail(
          "may lead as it is written, or as `dir` draws it. Add `format: edges`, or put `digraph { }` round "
          "the lines");
    fields.back() = without_attributes(fields.back());
    if (fields.size() == 1) return add_lone(fields[0]);
    if (layout_.weighted) fields.back() = layout_.without_weight(fields.back());
    for (std::size_t at = 0; at < fields.size(); ++at) {
      check_one_name(fields[at], fields[0], at > 0 && at + 1 < fields.size());
      if (at > 0) add_edge(fields[at - 1], fields[at], record_.directions[at - 1]);
    }
  }

  void add_adjacency(std::string_view text) {
    split_record(text, layout_.separator, record_);
    const Fields& fields = record_.fields;
    if (fields.empty()) return;
    if (fields[0].empty()) fail("lacks the vertex before its neighbours");
    if (fields.size() == 1) add_vertex(fields[0]);
    for (std::size_t at = 1; at < fields.size(); ++at) {
      if (!fields[at].empty()) add_edge(fields[0], fields[at], Direction::forward);
    }
  }

  void add_headed(std::string_view text) {
    const auto [head, list] = head_and_list(text);
    if (unquoted(head).empty()) fail("lacks the vertex before its neighbours");
    if (head == trimmed(text)) return add_lone(head);
    split_record(list, layout_.separator, record_);
    if (record_.fields.empty()) add_vertex(head);
    bool follows_name = false;
    for (std::string_view name : record_.fields) {
      const bool is_weight = layout_.weighted && follows_name && is_number(name);
      follows_name = !is_weight;
      if (is_weight || name.empty()) continue;
      if (layout_.weighted) name = layout_.without_weight(name);
      if (options_.format != GraphFormat::adjacency) {
        if (is_number(name) && !layout_.is_like_head(name) && !options_.exact_names)
          fail(
              "may hold weights, or vertices that are named by numbers. Add `format: edges` for weights, or "
              "`format: adjacency`");
        check_one_name(name, head, false);
      }
      add_edge(head, name, Direction::forward);
    }
  }

  // No separator ends a name after an arrow, so it must be like the heads, or have no parts.
  void check_one_name(std::string_view name, std::string_view head, bool is_inner) const {
    if (options_.exact_names || is_quoted(name) || !(has_any(name, word_gaps) || holds(name, ";"))) return;
    const bool is_list =
        is_cut(name, Separator::semicolon) || (is_cut(name, Separator::comma) && holds(name, ", "));
    if (!is_list && (layout_.is_like_head(name) || (name[0] == head[0] && group_length(name) == name.size())))
      return;
    Fields words;
    split_at_any(name, word_gaps, words);
    const auto is_vertex = [&](std::string_view word) {
      return word != head && (word.size() == 1 || layout_.is_like_head(word));
    };
    const bool has_vertices = layout_.heads_have_blanks ? std::ranges::all_of(words, is_vertex)
                                                        : is_inner || std::ranges::any_of(words, is_vertex);
    if (has_any(name, ",;") || (has_vertices && has_any(name, blanks)) ||
        layout_.without_weight(name) != name)
      fail("may hold the one name " + cited(name) +
           ", or several, or a weight. Add `names: exact` for one name, `format: adjacency` for several, or "
           "`format: edges` for a weight");
  }

  void add_lone(std::string_view field) {
    const std::string_view name = unquoted(field);
    const bool is_whole =
        (is_quoted(field) && !is_delimiter(layout_.separator)) || layout_.is_like_head(name);
    if (has_any(name, " \t,;|>") && !is_whole && !options_.exact_names && options_.format != GraphFormat::csv)
      fail(
          "may be a vertex without edges, a remark, or an edge with another separator than the other lines. "
          "For a vertex, add `names: exact`; start a remark with `# `; or name the `separator`");
    if (!has_edges_) ++notes_.lone_at_top;
    notes_.lone.push_back({place_.line, add_vertex(field)});
  }

  std::uint32_t add_vertex(std::string_view field) {
    number_names();
    return graph_.vertices.add(name_of(field));
  }

  void add_edge(std::string_view from, std::string_view to, Direction direction) {
    if (direction == Direction::backward) std::swap(from, to);
    if (direction == Direction::none)
      graph_.undirected.push_back(static_cast<std::uint32_t>(graph_.edges.size() + names_.size() / 2));
    names_.push_back(name_of(from));
    names_.push_back(name_of(to));
    has_edges_ = true;
  }

  std::string_view name_of(std::string_view field) {
    const std::string_view name = unquoted(field);
    if (std::ranges::all_of(name, [](char letter) { return is_letter(letter) || is_digit(letter); }))
      return name;
    if (!options_.exact_names) check_name(field);
    if (!holds(name, "\"\"") || !is_quoted(field)) return name;
    // Spreadsheets double a quote within a name.
    std::string& single = rewritten_.emplace_back(name);
    for (std::size_t at = 0; (at = single.find("\"\"", at)) != std::string::npos; ++at) single.erase(at, 1);
    return single;
  }

  void check_name(std::string_view field) const {
    if (holds(field, "\n")) refuse_name(place_, field, "several lines, where a quote is missing");
    if (is_quoted(field)) return;
    if (const std::string_view other = other_than_name(field); !other.empty())
      refuse_name(place_, field, other);
    // `berth #1` is a name, and so is one that has stood before a separator.
    const std::size_t hash = field.find(" #");
    if (hash == std::string_view::npos || options_.format == GraphFormat::csv || layout_.is_like_head(field))
      return;
    if (!is_numeral(field.substr(hash + 2, 1)) || is_number(field.substr(0, hash)))
      refuse_name(place_, field, "a shorter name and a comment, which then needs a space after `#`");
  }

  // Many names at once, since that is much faster.
  void number_names() {
    numbers_.clear();
    graph_.vertices.add_all(names_, numbers_);
    graph_.check_room(numbers_.size() / 2, place_);
    for (std::size_t at = 0; at < numbers_.size(); at += 2)
      graph_.edges.push_back({numbers_[at], numbers_[at + 1]});
    names_.clear();
    rewritten_.clear();
  }

  LineLayout layout_;
  const GraphOptions& options_;
  Place place_;
  EdgeList graph_;
  LineNotes notes_;
  bool has_edges_ = false;

  std::string_view line_;
  Record record_;

  Fields names_;                       // Two for each edge that is not numbered yet.
  std::deque<std::string> rewritten_;  // Those of `names_` that are not in the text as they are.
  std::vector<std::uint32_t> numbers_;
};

// `[(1, 2), (2, 3)]` on one line or many, but not a line `[(0, 0), (0, 1)]` among others.
bool is_list_of_pairs(std::string_view opening) {
  const std::string_view text = trimmed(opening);
  if (text.size() < 2 || (text.front() != '[' && text.front() != '{') ||
      group_length(trimmed(text.substr(1))) == 0)
    return false;
  const std::size_t length = group_length(text);
  return length == 0 || length == text.size();
}

}  // namespace

EdgeList read_edge_lines(GraphSource& file) {
  auto& [text, rest, options, origin] = file;
  LineSource source{.is_list = is_list_of_pairs(text)};
  if (source.is_list) {
    rest.append_rest(text);
    if (group_length(trimmed(text)) != trimmed(text).size())
      throw ConfigError(origin, "the list of pairs has no closing bracket, or something follows it");
    text[text.find_first_of("[{")] = text[text.find_last_of("]}")] = ' ';
  }
  std::string next;
  bool has_more = rest.next(next);
  source.text = text;
  EdgeLineReader reader(find_line_layout(source, !has_more, options, origin), options, origin);
  const auto ends_in_quotes = [](std::string_view block) {
    return holds(block, "\"") && std::ranges::count(block, '"') % 2 == 1;
  };
  while (true) {
    for (bool is_open = ends_in_quotes(text); is_open && has_more; has_more = rest.next(next)) {
      is_open = !ends_in_quotes(next);
      text += next;
    }
    source.text = text;
    reader.add_lines(source);
    if (!has_more) return std::move(reader).finish();
    std::swap(text, next);
    has_more = rest.next(next);
  }
}

}  // namespace gamesweep::jobs
