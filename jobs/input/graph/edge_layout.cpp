#include "jobs/input/graph/edge_layout.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

// From the least to the most likely to be part of a name.
constexpr std::array<std::string_view, 8> edge_separators{"->", "\u2192", "--", "\t", ";", ",", "|", " "};
constexpr std::size_t sampled_lines = 2000;
constexpr std::size_t most_lines_above = 20;

// Where the quote that starts the text is closed, or 0. A doubled quote is part of the text.
std::size_t closing_quote(std::string_view text) {
  for (std::size_t at = 1; (at = text.find(text.front(), at)) != std::string_view::npos; at += 2) {
    if (at + 1 == text.size() || text[at + 1] != text.front()) return at;
  }
  return 0;
}

// Splits at a separator outside quotes. Spaces and tabs in a row count as one if the separator is a space.
void split_fields(std::string_view line, std::string_view separator, Fields& fields) {
  fields.clear();
  const bool blanks = separator == " ";
  while (true) {
    while (!line.empty() && (line.front() == ' ' || (blanks && line.front() == '\t'))) line.remove_prefix(1);
    const bool opens = line.starts_with('"') || line.starts_with('\'');
    std::size_t end = opens ? closing_quote(line) : 0;
    while (end < line.size() &&
           !(line[end] == separator.front() && line.substr(end).starts_with(separator)) &&
           !(blanks && line[end] == '\t')) {
      ++end;
    }
    std::string_view field = trimmed(line.substr(0, end));
    if (opens && field.size() > 1 && field.back() == field.front())
      field = trimmed(field.substr(1, field.size() - 2));
    fields.push_back(field);
    if (end == line.size()) return;
    line.remove_prefix(end + separator.size());
  }
}

// Such as `#REF!` and `#N/A`, which would otherwise pass for comments.
bool starts_with_spreadsheet_error(std::string_view text) {
  constexpr std::array<std::string_view, 6> errors{"#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"};
  return std::ranges::any_of(errors, [&](std::string_view error) { return text.starts_with(error); });
}

// Whether a field can only be a slip: an unclosed quote, a part of another edge, or a dash for "nothing".
bool is_broken(std::string_view field) {
  return std::ranges::count(field, '"') % 2 == 1 || field.back() == ',' || field.back() == ';' ||
         field.find("->") != std::string_view::npos ||
         field.find_first_not_of("-=") == std::string_view::npos || starts_with_spreadsheet_error(field);
}

bool split_in_two(std::string_view line, std::string_view separator, Fields& fields) {
  split_fields(line, separator, fields);
  std::erase(fields, std::string_view());
  if (fields.size() == 3 && fields.back() == "{}") fields.pop_back();  // NetworkX writes this.
  return fields.size() == 2 && !is_broken(fields[0]) && !is_broken(fields[1]);
}

std::optional<std::string_view> split_anyhow(std::string_view line, Fields& fields) {
  for (const std::string_view separator : edge_separators) {
    if (split_in_two(line, separator, fields)) return separator;
  }
  return std::nullopt;
}

// Whether a column's name, such as `from_node` or `Source ID`, has one of the words.
bool has_word(std::string_view field, const std::vector<std::string>& words) {
  const std::string name = "_" + canonical_name(field) + "_";
  return std::ranges::any_of(
      words, [&](const std::string& word) { return name.find("_" + word + "_") != std::string::npos; });
}

std::optional<EdgeLayout::Header> header_of(std::string_view line, const Fields& fields) {
  static const std::vector<std::string> sources{"from",     "source",   "src",       "tail",   "parent",
                                                "origin",   "node1",    "node_1",    "node_a", "vertex1",
                                                "vertex_1", "vertex_a", "fromnodeid"};
  static const std::vector<std::string> targets{"to",      "target",   "dst",      "dest",    "destination",
                                                "head",    "child",    "node2",    "node_2",  "node_b",
                                                "vertex2", "vertex_2", "vertex_b", "tonodeid"};
  const auto column = [&](const std::vector<std::string>& words) {
    return static_cast<std::size_t>(
        std::ranges::find_if(fields, [&](std::string_view field) { return has_word(field, words); }) -
        fields.begin());
  };
  const std::size_t from = column(sources);
  const std::size_t to = column(targets);
  if (from == fields.size() || to == fields.size() || from == to) return std::nullopt;
  return EdgeLayout::Header{std::string(line), from, to, fields.size()};
}

struct SampledLine {
  std::string_view text;
  std::size_t number = 0;
  Fields ends;  // Empty unless the line could be an edge.
  std::string_view separator;
};

std::vector<SampledLine> sample_of(std::string_view text) {
  std::vector<SampledLine> sample;
  for (std::size_t number = 1; !text.empty() && sample.size() < sampled_lines; ++number) {
    SampledLine line{take_edge_line(text), number};
    if (line.text.empty()) continue;
    line.separator = split_anyhow(line.text, line.ends).value_or("");
    if (line.separator.empty()) line.ends.clear();
    sample.push_back(std::move(line));
  }
  return sample;
}

bool is_numeral(std::string_view name) { return std::ranges::all_of(name, is_digit); }

// Whether the lines have this vertex, or one that differs only by its number, as `node7` does from `node1`.
bool is_vertex_in(std::string_view name, std::span<const SampledLine> lines) {
  const auto stem = [](std::string_view text) {
    return text.substr(0, text.find_last_not_of("0123456789") + 1);
  };
  return std::ranges::any_of(
      lines, [&](const SampledLine& line) { return std::ranges::count(line.ends, stem(name), stem) > 0; });
}

// Whether the first of the lines is a title or a header rather than an edge. A line of two words is an edge
// unless its words are strangers to the graph below, and something else sets it apart too.
bool stands_above_edges(std::span<const SampledLine> lines, std::string_view separator) {
  const SampledLine& line = lines.front();
  const auto below = lines.subspan(1);
  if (below.empty()) return false;
  if (line.ends.empty()) {
    if (starts_with_spreadsheet_error(line.text)) return false;
    if (std::ranges::all_of(below, [](const SampledLine& other) { return other.ends.empty(); })) return false;
    // A line of the graph's own names is a faulty edge, which must be reported.
    Fields words;
    split_fields(line.text, separator, words);
    std::erase(words, std::string_view());
    const auto own = std::ranges::count_if(
        words, [&](std::string_view word) { return is_numeral(word) || is_vertex_in(word, below); });
    return own * 2 <= std::ssize(words);
  }
  Fields words = line.ends;
  std::erase_if(words, is_numeral);
  if (words.empty() ||
      std::ranges::any_of(words, [&](std::string_view word) { return is_vertex_in(word, below); }))
    return false;
  static const std::vector<std::string> title_words{"graph", "digraph", "edges", "edge",    "list",
                                                    "board", "figure",  "table", "example", "title"};
  const bool numbers_below = std::ranges::all_of(below, [](const SampledLine& edge) {
    return !edge.ends.empty() && std::ranges::all_of(edge.ends, is_numeral);
  });
  const bool gap_below =
      below[0].number > line.number + 1 && (below.size() == 1 || below[1].number == below[0].number + 1);
  return line.separator != separator ||
         std::ranges::any_of(words, [](std::string_view word) { return has_word(word, title_words); }) ||
         (words.size() == 2 && numbers_below) ||
         (words.size() == 2 && gap_below && words[0].size() + words[1].size() > 6);
}

std::string_view usual_separator(std::span<const SampledLine> sample) {
  std::string_view best = " ";
  std::ptrdiff_t best_count = 0;
  // A tie goes to the later line, since titles come first.
  for (const SampledLine& line : sample.first(std::min(sample.size(), 2 * most_lines_above))) {
    const auto count = std::ranges::count(sample, line.separator, &SampledLine::separator);
    if (line.separator.empty() || count < best_count) continue;
    best = line.separator;
    best_count = count;
  }
  return best;
}

// A header has the width of the line below it, and its words are not vertices.
std::optional<EdgeLayout> layout_from_header(std::span<const SampledLine> lines) {
  if (lines.empty()) return std::nullopt;
  const auto below = lines.subspan(1);
  Fields fields;
  Fields next;
  for (const std::string_view separator : edge_separators) {
    split_fields(lines[0].text, separator, fields);
    const auto header = header_of(lines[0].text, fields);
    if (!header) continue;
    const bool are_vertices = std::ranges::any_of(below, [&](const SampledLine& line) {
      return line.text != lines[0].text &&
             (is_vertex_in(fields[header->from], {&line, 1}) || is_vertex_in(fields[header->to], {&line, 1}));
    });
    split_fields(lines[below.empty() ? 0 : 1].text, separator, next);
    if (are_vertices || (header->width > 2 && next.size() != header->width && separator == " ")) continue;
    return EdgeLayout{separator, header, lines[0].number};
  }
  return std::nullopt;
}

}  // namespace

std::string_view take_edge_line(std::string_view& text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  const std::size_t first = line.find_first_not_of(" \t,;\"");
  if (first != std::string_view::npos && starts_with_spreadsheet_error(line.substr(first))) return line;
  if (first == std::string_view::npos || line[first] == '#' || line[first] == '%' ||
      line.substr(first).starts_with("//"))
    return {};
  bool in_quotes = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    in_quotes ^= line[at] == '"';
    const bool comment = line[at] == '#' || (line[at] == '/' && line.substr(at).starts_with("//"));
    if (comment && !in_quotes && (line[at - 1] == ' ' || line[at - 1] == '\t')) line = line.substr(0, at);
  }
  while (line.ends_with(' ') || line.ends_with('\t')) line.remove_suffix(1);
  return line;
}

std::optional<std::string_view> EdgeLayout::read_edge(std::string_view line, Fields& fields) const {
  if (header && header->width > 2) {
    split_fields(line, separator, fields);
    if (fields.size() <= std::max(header->from, header->to) || fields.size() > header->width)
      return std::nullopt;
    fields = {fields[header->from], fields[header->to]};
    return fields[0].empty() || fields[1].empty() ? std::nullopt : std::optional(separator);
  }
  auto used = std::optional(separator);
  if (!split_in_two(line, separator, fields)) {
    // Where the usual separator stands in the line, another would cut a faulty row in the wrong place.
    if (separator != " " && line.find(separator) != std::string_view::npos) return std::nullopt;
    used = split_anyhow(line, fields);
  }
  if (used && header && header->from > header->to) std::swap(fields[0], fields[1]);
  return used;
}

bool EdgeLayout::take_plain_edge(std::string_view& text, Fields& names) const {
  if (separator.size() > 1 || (header && (header->from > 0 || header->width > 2))) return false;
  const auto end_of_name = [&](std::size_t at) {
    while (at < text.size() && (is_digit(text[at]) || is_letter(text[at]) || text[at] == '_')) ++at;
    return at;
  };
  const std::size_t middle = end_of_name(0);
  if (middle == 0 || middle == text.size() || text[middle] != separator.front()) return false;
  const std::size_t end = end_of_name(middle + 1);
  if (end == middle + 1 || end == text.size() || text[end] != '\n') return false;
  if (header && text.substr(0, end) == header->line) return false;
  names.push_back(text.substr(0, middle));
  names.push_back(text.substr(middle + 1, end - middle - 1));
  text.remove_prefix(end + 1);
  return true;
}

EdgeLayout find_edge_layout(std::string_view opening) {
  const std::vector<SampledLine> sample = sample_of(opening);
  const std::span<const SampledLine> lines = sample;
  EdgeLayout layout{usual_separator(lines)};
  for (std::size_t i = 0; i < std::min(lines.size(), most_lines_above); ++i) {
    if (auto headed = layout_from_header(lines.subspan(i))) {
      layout.separator = headed->separator;
      layout.header = headed->header;
      layout.lines_above = headed->lines_above;
      break;
    }
    const bool above_header = layout_from_header(lines.subspan(i + 1)).has_value();
    if (!above_header && !stands_above_edges(lines.subspan(i), layout.separator)) break;
    layout.titles.emplace_back(lines[i].text);
    layout.lines_above = lines[i].number;
  }
  return layout;
}

}  // namespace gamesweep::jobs
