#include "jobs/input/graph/layout_sample.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

using Shape = EdgeLayout::Shape;
using NameSet = std::set<std::string_view>;

constexpr std::size_t most_sampled = 2000;

// The lines that are not empty, still with their comments.
std::vector<SampledLine> raw_sample(std::string_view text, bool& is_whole) {
  std::vector<SampledLine> sample;
  bool cut_short = false;
  for (std::size_t number = 1; !text.empty() && sample.size() < most_sampled; ++number) {
    const std::string_view line = take_record(text, cut_short);
    const bool is_remark = line.starts_with("# ") || line.starts_with('%') || line.starts_with("//");
    if (!trimmed(line).empty() && !is_remark) sample.push_back({line, number});
    number += static_cast<std::size_t>(std::ranges::count(line, '\n'));
  }
  is_whole = is_whole && text.empty();
  return sample;
}

bool numbers_follow_ends(const Fields& fields) {
  return fields.size() > 2 && std::all_of(fields.begin() + 2, fields.end(), is_number);
}

// `0,0` and `3,12` are alike, but `a,New` and `Town,2` are not.
bool are_alike_tuples(const Fields& names, Separator separator) {
  std::array<Record, 2> parts;
  for (std::size_t end = 0; end < 2; ++end) split_record(names[end], separator, parts.at(end));
  return std::ranges::equal(parts[0].fields, parts[1].fields, {}, is_number, is_number);
}

// The separator that makes a pair of the line, or failing that the first that cuts it at all.
std::optional<Separator> likeliest_separator(std::string_view line) {
  Record pair;
  const std::optional<Separator> exact = split_in_two(line, pair);
  if (exact && exact != Separator::blank && exact != Separator::comma) return exact;
  Record record;
  for (const Separator separator : all_separators) {
    split_record(line, separator, record);
    record.drop_empty_fields();
    if (record.fields.size() < 3 || record.first_slip < 2) continue;
    if (!exact) return separator;
    // The one comma may be that of a weight such as `2,5`.
    if (exact == Separator::comma && numbers_follow_ends(record.fields) &&
        record.fields.back().find(',') != std::string_view::npos)
      return separator;
    if (exact == Separator::blank && is_delimiter(separator) && !are_alike_tuples(pair.fields, separator))
      return separator;
  }
  return exact;
}

// A tie goes to the later line, since titles come first.
Separator usual_separator(SampledLines sample, const EdgeLayout& layout) {
  const CommentRule plain;
  std::array<std::size_t, all_separators.size()> votes{};
  Separator best = layout.comments.is_csv ? Separator::comma : Separator::blank;
  for (const bool with_comments : {false, true}) {
    for (const SampledLine& line : sample) {
      std::string_view text = with_comments ? line.text : plain.strip(line.text).line;
      if (layout.bracketed) text = inside_brackets(text).value_or(text);
      const std::optional<Separator> vote = likeliest_separator(without_attributes(text));
      if (!vote || (layout.comments.is_csv && !is_delimiter(*vote))) continue;
      if (++votes.at(static_cast<std::size_t>(*vote)) >= votes.at(static_cast<std::size_t>(best)))
        best = *vote;
    }
    if (std::ranges::max(votes) > 0) break;
  }
  return best;
}

template <typename Test>
bool most_lines(SampledLines sample, Test test) {
  std::ptrdiff_t lead = 0;
  for (const SampledLine& line : sample) {
    if (const std::string_view text = trimmed(CommentRule().strip(line.text).line); !text.empty())
      lead += test(text) ? 1 : -1;
  }
  return lead > 0;
}

// `mill: pond gate`, but not `Room: 1,Room: 2`, `a,Note: x` or `a b {'weight': 2}`.
bool is_headed_line(std::string_view line) {
  const std::size_t colon = colon_after_head(line);
  const std::string_view head = line.substr(0, colon);
  const std::string_view rest = line.substr(colon + 1);
  return colon != 0 && (rest.empty() || rest.front() == ' ' || rest.front() == '\t') &&
         rest.find(": ") == std::string_view::npos &&
         head.find_first_of(";\t|>{[") == std::string_view::npos &&
         (head.find(',') == std::string_view::npos || std::ranges::none_of(head, is_letter));
}

// Commas set the neighbours apart, unless the names hold commas themselves, or neither they nor the lists do.
Separator separator_of_neighbours(SampledLines sample) {
  bool commas_in_lists = false;
  bool spaces_in_names = false;
  for (const SampledLine& line : sample) {
    const std::string_view text = trimmed(CommentRule().strip(line.text).line);
    const std::size_t mark = colon_after_head(text) != 0 ? colon_after_head(text) : text.find_first_of("-=");
    if (mark == std::string_view::npos) continue;
    const std::string_view head = trimmed(text.substr(0, mark));
    if (head.find(',') != std::string_view::npos && group_length(head) == 0) return Separator::blank;
    if (text.find(';', mark) != std::string_view::npos) return Separator::semicolon;
    commas_in_lists |= text.find(',', mark) != std::string_view::npos && group_length(head) == 0;
    commas_in_lists |= text.find("),", mark) != std::string_view::npos;
    spaces_in_names |=
        head.find(' ') != std::string_view::npos && is_letter(head.front()) && mark + 1 < text.size();
  }
  return commas_in_lists || spaces_in_names ? Separator::comma : Separator::blank;
}

void learn_comments(SampledLines sample, EdgeLayout& layout) {
  CommentRule& comments = layout.comments;
  comments.separator = layout.separator;
  Record record;
  comments.numbered = most_lines(sample, [&](std::string_view text) {
    split_record(text, layout.separator, record);
    return std::ranges::all_of(record.fields, is_number);
  });
  for (const SampledLine& line : sample) comments.learn_names(line.text);
}

void split_sample(std::vector<SampledLine>& sample, const EdgeLayout& layout) {
  Record record;
  for (SampledLine& line : sample) {
    line.text = layout.comments.strip(line.text).line;
    if (layout.bracketed) line.text = inside_brackets(line.text).value_or(line.text);
    line.text = without_attributes(line.text);
    split_record(line.text, layout.separator, record);
    record.drop_empty_fields();
    line.fields = record.fields;
    const bool is_chain = letter_of(layout.separator) == 0 && line.fields.size() > 2;
    if (line.fields.size() >= 2 && record.first_slip >= 2 &&
        (line.fields.size() == 2 || is_chain || numbers_follow_ends(line.fields))) {
      line.ends = {line.fields[0], line.fields[1]};
      line.separator = layout.separator;
    } else if (const auto other = split_in_two(line.text, record)) {
      line.ends = record.fields;
      line.separator = *other;
    }
  }
  std::erase_if(sample, [](const SampledLine& line) { return line.text.empty(); });
}

// What the lines below the heading have in common.
struct Census {
  explicit Census(SampledLines lines) {
    for (const SampledLine& line : lines) {
      if (line.fields.empty()) continue;
      heads_distinct &= heads.insert(line.fields.front()).second;
      if (line.fields.size() == 1) continue;
      widths.insert(line.fields.size());
      seconds.insert(line.fields[1]);
      extras.insert(line.fields.begin() + 2, line.fields.end());
      numbered &= is_numeral(line.fields[0]) && is_numeral(line.fields[1]);
    }
  }

  // NetworkX's adjacency lists give each vertex a line.
  [[nodiscard]] bool lists_neighbours(bool is_whole) const {
    const auto is_head = [&](std::string_view name) { return heads.contains(name); };
    if (!heads_distinct || extras.empty() ||
        (widths.size() == 1 && numbered && *widths.begin() == 3 && seconds.size() > 1))
      return false;
    return is_whole ? std::ranges::all_of(seconds, is_head) && std::ranges::all_of(extras, is_head)
                    : widths.size() > 2;
  }

  NameSet heads;
  NameSet seconds;
  NameSet extras;
  std::set<std::size_t> widths;
  bool heads_distinct = true;
  bool numbered = true;
};

// A square of numbers with a zero diagonal, perhaps with the vertices' names above it and to its left.
bool is_matrix(SampledLines lines, bool is_whole) {
  for (std::size_t above = 0; above < 3 && above + 3 <= lines.size(); ++above) {
    const SampledLines rows = lines.subspan(above);
    const std::size_t width = rows.front().fields.size();
    for (std::size_t names = 0; names < 2; ++names) {
      bool fits = is_whole ? width == rows.size() + names : width > rows.size();
      for (std::size_t row = 0; fits && row < rows.size(); ++row) {
        const Fields& fields = rows[row].fields;
        fits = fields.size() == width && is_number(fields.back()) &&
               fields[row + names].find_first_not_of("0.e+") == std::string_view::npos;
      }
      if (fits) return true;
    }
  }
  return false;
}

// After an arrow, `b 2.5` and `b, c` are single names, unless `b` is a vertex elsewhere.
Shape shape_of_arrows(SampledLines lines, const Census& census, const Place& origin) {
  const auto first_word = [](std::string_view name) { return name.substr(0, name.find_first_of(" \t,:")); };
  const auto has_weight = [](std::string_view name) {
    return name.find(' ') != std::string_view::npos && is_number(name.substr(name.rfind(' ') + 1));
  };
  const auto longer = std::ranges::find_if(lines, [&](const SampledLine& line) {
    return line.fields.size() == 2 && !census.heads.contains(line.fields[1]) &&
           census.heads.contains(first_word(line.fields[1]));
  });
  if (longer == lines.end()) return Shape::pairs;
  if (std::ranges::all_of(census.seconds, has_weight) && std::ranges::none_of(census.heads, has_weight))
    return Shape::weighted;
  warn_at({origin.file, longer->number},
          cited(longer->fields[1]) + " is read as one name. If it lists several, add `format: adjacency`");
  return Shape::pairs;
}

Shape shape_of_fields(SampledLines lines, bool is_whole, Separator separator, const Place& origin) {
  const Census census(lines);
  if (letter_of(separator) == 0) return shape_of_arrows(lines, census, origin);
  if (census.extras.empty()) return Shape::pairs;
  if (census.lists_neighbours(is_whole)) return Shape::adjacency;
  const auto doubt = [&](const std::string& extras) {
    warn_at(origin, "the first two fields of a line are read as an edge, and the rest as " + extras +
                        ". Add `format: edges` if so, or `format: adjacency` if they are further neighbours");
  };
  const bool could_be_names = census.numbered && std::ranges::all_of(census.extras, is_numeral);
  if (std::ranges::all_of(census.extras, is_number) && (!could_be_names || census.widths.size() == 1)) {
    if (could_be_names && census.heads_distinct) doubt("weights");
    return Shape::weighted;
  }
  const auto is_vertex = [&](std::string_view name) {
    return census.heads.contains(name) || census.seconds.contains(name);
  };
  // Between blanks, a third word is as likely to be the rest of a name.
  if (separator == Separator::blank || census.widths.size() > 1 ||
      std::ranges::any_of(census.extras, is_vertex))
    return Shape::pairs;
  doubt("labels");
  return Shape::columns;
}

}  // namespace

EdgeLayout find_edge_layout(std::string_view opening, bool is_whole, const GraphOptions& options,
                            const Place& origin) {
  std::vector<SampledLine> sample = raw_sample(opening, is_whole);
  const bool is_automatic = options.format == GraphFormat::automatic;
  EdgeLayout layout;
  layout.comments.is_csv = options.format == GraphFormat::csv;
  layout.bracketed =
      most_lines(sample, [](std::string_view text) { return inside_brackets(text).has_value(); });
  layout.separator = usual_separator(sample, layout);
  const bool has_heads =
      options.format == GraphFormat::adjacency
          ? layout.separator == Separator::arrow ||
                most_lines(sample,
                           [](std::string_view text) {
                             return colon_after_head(text) != 0 || text.find("->") != std::string_view::npos;
                           })
          : is_automatic && !layout.bracketed && most_lines(sample, is_headed_line);
  if (has_heads) {
    layout.shape = Shape::headed;
    layout.separator = separator_of_neighbours(sample);
    split_sample(sample, layout);
    if (options.header == true && !sample.empty()) layout.lines_above = sample.front().number;
    return layout;
  }
  learn_comments(sample, layout);
  split_sample(sample, layout);
  if (is_automatic && is_matrix(sample, is_whole))
    throw ConfigError(origin,
                      "this is an adjacency matrix, which is not read: list the edges. If each line does "
                      "start with an edge, add `format: edges`");
  // The first line of an adjacency list could pass for a title.
  const bool is_adjacency =
      options.format == GraphFormat::adjacency ||
      (is_automatic && letter_of(layout.separator) != 0 && Census(sample).lists_neighbours(is_whole));
  const std::size_t above =
      is_adjacency && options.header != true ? 0 : find_heading(sample, options, origin, layout);
  if (is_adjacency) {
    layout.shape = Shape::adjacency;
  } else if (layout.shape == Shape::pairs && is_automatic) {
    layout.shape = shape_of_fields(SampledLines(sample).subspan(above), is_whole, layout.separator, origin);
  } else if (layout.shape == Shape::pairs && !Census(SampledLines(sample).subspan(above)).extras.empty()) {
    layout.shape = Shape::columns;
  }
  return layout;
}

}  // namespace gamesweep::jobs
