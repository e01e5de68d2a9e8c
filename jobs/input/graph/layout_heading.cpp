#include <algorithm>
#include <optional>
#include <string>

#include "jobs/input/graph/layout_sample.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t most_lines_above = 20;

// Whether a column's name, such as `from_node` or `Source ID`, has one of the words.
bool has_word(std::string_view field, const std::vector<std::string>& words) {
  const std::string name = "_" + canonical_name(field) + "_";
  return std::ranges::any_of(
      words, [&](const std::string& word) { return name.find("_" + word + "_") != std::string::npos; });
}

struct Header {
  std::size_t from = 0;  // The fields that hold an edge's ends.
  std::size_t to = 1;
  std::size_t width = 2;
  Separator separator = Separator::blank;
  bool doubtful = false;
};

std::optional<Header> named_columns(const Fields& fields) {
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
  return Header{from, to, fields.size()};
}

// What R and pandas write for columns without names: `V1,V2`, or an empty field above the rows' numbers.
std::optional<Header> default_columns(std::string_view line, const Fields& fields, const Fields& next) {
  const std::size_t from = fields.front().empty() ? 1 : 0;
  if (fields.size() < from + 2 || next.front().empty()) return std::nullopt;
  const bool by_r = std::ranges::any_of(std::array{"V", "X", "Var"}, [&](const std::string& stem) {
    return fields[from] == stem + '1' && fields[from + 1] == stem + '2';
  });
  if (!by_r && (from == 0 || next.size() != fields.size() || !is_numeral(next.front()))) return std::nullopt;
  return Header{.from = from,
                .to = from + 1,
                .width = fields.size(),
                .doubtful = by_r ? !line.starts_with('"') : fields[1] != "0"};
}

// Whether the lines have this vertex, or one that differs only by its number, as `node7` does from `node1`.
bool is_vertex_in(std::string_view name, SampledLines lines) {
  const auto stem = [](std::string_view text) {
    return text.substr(0, text.find_last_not_of("0123456789") + 1);
  };
  return std::ranges::any_of(
      lines, [&](const SampledLine& line) { return std::ranges::count(line.ends, stem(name), stem) > 0; });
}

// A header has the width of the line below it, and its words are not vertices.
std::optional<Header> header_at(SampledLines lines, bool is_stated) {
  if (lines.empty()) return std::nullopt;
  const SampledLines below = lines.subspan(1);
  Record line;
  Record next;
  for (const Separator separator : all_separators) {
    split_record(lines[0].text, separator, line);
    split_record(lines[below.empty() ? 0 : 1].text, separator, next);
    std::optional<Header> header = named_columns(line.fields);
    if (!header && !below.empty()) header = default_columns(lines[0].text, line.fields, next.fields);
    if (!header) continue;
    header->separator = separator;
    const bool are_vertices =
        !line.fields.front().empty() && std::ranges::any_of(below, [&](const SampledLine& other) {
          return other.text != lines[0].text && (is_vertex_in(line.fields[header->from], {&other, 1}) ||
                                                 is_vertex_in(line.fields[header->to], {&other, 1}));
        });
    if (are_vertices && !is_stated) continue;
    // R's write.table gives the column of row numbers no name.
    if (next.fields.size() == header->width + 1 && lines[1].text.starts_with("\"1\""))
      return Header{header->from + 1, header->to + 1, header->width + 1, separator};
    if (header->width <= 2 || next.fields.size() == header->width || separator != Separator::blank)
      return header;
  }
  return std::nullopt;
}

// A line of two words is an edge unless its words are strangers to the graph below, and something else sets
// it apart too.
bool is_title(SampledLines lines, Separator separator) {
  const SampledLine& line = lines.front();
  const SampledLines below = lines.subspan(1);
  if (below.empty()) return false;
  if (line.ends.empty()) {
    if (starts_with_spreadsheet_error(line.text)) return false;
    if (std::ranges::all_of(below, [](const SampledLine& other) { return other.ends.empty(); })) return false;
    // A line of the graph's own names is a vertex, or a faulty edge that must be reported.
    const auto own = std::ranges::count_if(
        line.fields, [&](std::string_view word) { return is_numeral(word) || is_vertex_in(word, below); });
    return own * 2 <= std::ssize(line.fields);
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

void adopt_header(const Header& header, const SampledLine& line, EdgeLayout& layout) {
  layout.separator = header.separator;
  layout.header = line.text;
  layout.from = header.from;
  layout.to = header.to;
  if (header.width <= 2) return;
  layout.shape = EdgeLayout::Shape::columns;
  layout.width = header.width;
}

}  // namespace

std::size_t find_heading(SampledLines lines, const GraphOptions& options, const Place& origin,
                         EdgeLayout& layout) {
  if (options.header == false) return 0;
  std::size_t count = 0;
  for (; count < std::min(lines.size(), most_lines_above); ++count) {
    const SampledLine& line = lines[count];
    const bool is_stated = count == 0 && options.header == true;
    const std::optional<Header> header = header_at(lines.subspan(count), is_stated);
    if (!header && !is_stated && !header_at(lines.subspan(count + 1), false) &&
        !is_title(lines.subspan(count), layout.separator))
      break;
    if (!is_stated && (!header || header->doubtful)) {
      warn_at({origin.file, line.number}, cited(line.text) + " is taken for a " +
                                              (header ? "header" : "title") +
                                              ", not for a part of the graph. Say which with `header: true` "
                                              "or `header: false`, or start a title with `#`");
    }
    layout.lines_above = line.number;
    if (!header) continue;
    adopt_header(*header, line, layout);
    return count + 1;
  }
  return count;
}

}  // namespace gamesweep::jobs
