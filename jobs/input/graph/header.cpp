#include "jobs/input/graph/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

using Titles = std::vector<std::string>;

// In lower case, and without spaces and marks.
Titles titles_of(const Fields& fields) {
  Titles titles;
  for (const std::string_view field : fields)
    std::erase_if(titles.emplace_back(lower_case(unquoted(field))),
                  [](char letter) { return has_any(" _-.#", {&letter, 1}); });
  return titles;
}

// Plain titles name the ends in any column. The others may mean something else, so they count only in the
// first two, and symbols are as usual for vertices.
enum class Words : std::uint8_t { plain, vague, symbols };

constexpr std::array<std::string_view, 3> end_titles{
    "from to, source target, source destination, source dest, src dst, src dest, src tgt, "
    "origin destination, origin dest, tail head, parent child, nodea nodeb, vertexa vertexb",
    "start end", "u v, node1 node2, vertex1 vertex2, v1 v2, x1 x2, var1 var2"};

struct NamedEnds {
  std::size_t from = 0;
  std::size_t to = 0;
  Words words = Words::plain;
  int rank = 0;  // `source` comes before `source_id`, and that before `source_city` and vague words.
};

// The pairs of columns that are titled as the ends of an edge, best first.
std::vector<NamedEnds> named_ends(const Fields& fields) {
  std::vector<NamedEnds> found;
  if (fields.empty() || std::ranges::any_of(fields, is_number)) return found;
  const Titles titles = titles_of(fields);
  const std::size_t first = titles[0].empty() || is_one_of(titles[0], "id|index|edge") ? 1 : 0;
  const auto add = [&](std::size_t from, std::string_view from_word, std::string_view to_word, Words words) {
    std::string partner = titles[from];
    if (!partner.starts_with(from_word) && !partner.ends_with(from_word)) return;
    const std::size_t at = partner.starts_with(from_word) ? 0 : partner.size() - from_word.size();
    const std::string rest = partner.erase(at, from_word.size());
    partner.insert(at, to_word);
    const auto to = static_cast<std::size_t>(std::ranges::find(titles, partner) - titles.begin());
    const bool is_usual = rest.empty() || is_one_of(rest, "id|node|nodeid|vertex|name");
    if (to == titles.size() || (!is_usual && words != Words::plain)) return;
    const int rank = words != Words::plain || !is_usual ? 2 : rest.empty() ? 0 : 1;
    if (rank < 2 || std::max(from, to) == first + 1) found.push_back({from, to, words, rank});
  };
  Fields pairs;
  for (const Words words : {Words::plain, Words::vague, Words::symbols}) {
    split_at_any(end_titles.at(static_cast<std::size_t>(words)), ", ", pairs);
    for (std::size_t at = 0; at < pairs.size(); at += 2) {
      for (std::size_t from = 0; from < titles.size(); ++from) add(from, pairs[at], pairs[at + 1], words);
    }
  }
  std::ranges::stable_sort(found, {}, &NamedEnds::rank);
  return found;
}

// Whether `u,v` or `node1,node2` is like the vertices below it.
bool is_among_kin(const Fields& fields, const NamedEnds& ends, SampledLines below) {
  return std::ranges::any_of(below, [&](const SampledLine& line) {
    return line.fields != fields && std::ranges::any_of(line.fields, [&](std::string_view field) {
             const std::string_view name = unquoted(field);
             return name == unquoted(fields[ends.from]) || name == unquoted(fields[ends.to]) ||
                    is_kin(unquoted(fields[ends.to]), name);
           });
  });
}

// Takes the first of the lines for the header if its titles are known.
bool read_header(SampledLines lines, Separator separator, bool is_stated, const GraphOptions& options,
                 const Place& origin, Heading& heading) {
  const Fields& fields = lines[0].fields;
  const Fields& next = lines[lines.size() > 1 ? 1 : 0].fields;
  const std::vector<NamedEnds> found = named_ends(fields);
  if (found.empty()) {
    // pandas and R leave the title of the rows' numbers empty.
    if (fields.size() < 3 || !fields[0].empty() || next.empty() || !is_numeral(unquoted(next[0])))
      return false;
    heading.from = 1;
    heading.to = 2;
    return true;
  }
  const NamedEnds& ends = found[0];
  const bool is_sentence =
      separator == Separator::blank && fields.size() > std::max<std::size_t>(next.size(), 3);
  const bool titles_numbers = fields.size() > 2 && next.size() == fields.size() && is_number(next.back()) &&
                              std::max(ends.from, ends.to) + 1 < fields.size();
  const bool is_certain = is_stated || titles_numbers;
  if (is_sentence ||
      (!is_certain && ends.words == Words::symbols && is_among_kin(fields, ends, lines.subspan(1))))
    return false;
  if (found.size() > 1 && found[1].rank == ends.rank && !options.edge_columns) {
    throw ConfigError({origin.file, lines[0].number},
                      fmt::format("the edges may lead from {} to {}, or from {} to {}. Name the two with "
                                  "`edge_columns`",
                                  cited(fields[ends.from]), cited(fields[ends.to]),
                                  cited(fields[found[1].from]), cited(fields[found[1].to])));
  }
  if (!is_certain && !options.header)
    heading.possible_edge = {std::string(unquoted(fields[ends.from])),
                             std::string(unquoted(fields[ends.to]))};
  // R's write.table leaves that title out.
  const std::size_t shift = next.size() == fields.size() + 1 && next[0] == "\"1\"" ? 1 : 0;
  heading.from = ends.from + shift;
  heading.to = ends.to + shift;
  heading.has_named_ends = true;
  if (options.format != GraphFormat::edges) heading.width = fields.size() + shift;
  return true;
}

std::size_t stated_column(const std::string& column, const Fields& header, const Place& origin) {
  if (is_numeral(column) && count_in(column) > 0) return count_in(column) - 1;
  const auto found = std::ranges::find(header, column, unquoted);
  if (found == header.end())
    throw ConfigError(origin,
                      "`edge_columns` names " + cited(column) + ", but the header has no such column");
  return static_cast<std::size_t>(found - header.begin());
}

}  // namespace

Heading find_heading(SampledLines lines, Separator separator, const GraphOptions& options,
                     const Place& origin) {
  const bool names_columns = options.edge_columns && !std::ranges::all_of(*options.edge_columns, is_numeral);
  Heading heading{.lines = std::min(options.header.value_or(names_columns ? 1 : 0), lines.size())};
  const auto is_header = [&](std::size_t at) {
    return at < lines.size() &&
           read_header(lines.subspan(at), separator, at < heading.lines, options, origin, heading);
  };
  if (options.header != 0 && (heading.lines == 0 || !is_header(heading.lines - 1))) {
    // What stands above a header and cannot be an edge is a title.
    std::size_t at = heading.lines;
    while (at < lines.size() && lines[at].fields.size() < 2) ++at;
    if (is_header(at)) heading.lines = at + 1;
  }
  Fields header;
  if (heading.lines > 0) {
    const SampledLine& line = lines[heading.lines - 1];
    heading.last_line = line.number;
    header = line.fields;
    if (heading.has_named_ends) heading.header = line.text;
  }
  const Titles titles = titles_of(header);
  for (std::size_t column = 0; column < titles.size(); ++column) {
    const std::size_t below = column + (heading.width == header.size() + 1 ? 1 : 0);
    if (is_one_of(titles[column], "type|edgetype")) heading.type = below;
    if (titles[column] == "direction") heading.direction = below;
    if (is_one_of(titles[column], "directed|isdirected|oneway")) heading.directed = below;
  }
  if (options.edge_columns) {
    heading.from = stated_column(options.edge_columns->front(), header, origin);
    heading.to = stated_column(options.edge_columns->back(), header, origin);
    if (heading.from == heading.to) throw ConfigError(origin, "`edge_columns` names one column twice");
    heading.has_named_ends = true;
    if (!names_columns) heading.width = SIZE_MAX;
  }
  return heading;
}

bool is_kin(std::string_view name, std::string_view other) {
  if (std::ranges::any_of(name, is_digit)) return pattern_of(name) == pattern_of(other);
  return name.size() == 1 && other.size() == 1 && other[0] == name[0] + 1;
}

void refuse_first_line(const Place& place, std::string_view line, std::string_view other) {
  throw ConfigError(place,
                    fmt::format("{} may be a part of the graph, or {}. Add `header: false` to keep the "
                                "line, or `header: true` to pass over it",
                                cited(line), other));
}

}  // namespace gamesweep::jobs
