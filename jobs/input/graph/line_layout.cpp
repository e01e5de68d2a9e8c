#include "jobs/input/graph/line_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

using Shape = LineLayout::Shape;

constexpr std::size_t most_sampled = 2000;

template <typename Test>
bool most_lines(SampledLines lines, Test test) {
  return std::ranges::count_if(lines, test, &SampledLine::text) * 2 > std::ssize(lines);
}

std::vector<SampledLine> sample_of(LineSource& source, Hashes hashes) {
  std::vector<SampledLine> sample;
  while (!source.text.empty() && sample.size() < most_sampled) {
    const std::string_view text = without_comment(source.take(), hashes);
    if (!text.empty()) sample.push_back({text, source.line});
  }
  return sample;
}

// `mill: pond gate`, but not `Room: 1,Room: 2`, `a,Note: x` or `a -> b: 2`.
bool is_headed(std::string_view line) {
  const std::optional<std::size_t> colon = colon_after_head(line);
  if (!colon || colon_after_head(line.substr(*colon + 1))) return false;
  const std::string_view head = trimmed(line.substr(0, *colon));
  return !is_cut(head, Separator::arrow) && !has_any(head, ";\t") &&
         (!is_cut(head, Separator::comma) || std::ranges::none_of(head, is_letter));
}

// As in `0,0 0,1`.
bool starts_with_cells(const Fields& words) {
  const auto commas = [](std::string_view word) {
    return is_numeral(word.substr(word.rfind(',') + 1)) ? std::ranges::count(word, ',') : 0;
  };
  return words.size() > 1 && commas(words[0]) > 0 && commas(words[0]) == commas(words[1]);
}

// `a:b,c`, but not `host:1,host:2`.
bool is_tightly_headed(std::string_view line) {
  const std::string_view head = line.substr(0, line.find(':'));
  return std::ranges::count(line, ':') == 1 && !has_any(trimmed(head), " \t,;|\"'([{") &&
         !is_cut(line, Separator::arrow);
}

// Whether the start of some line `a:b,c` is named in another, as it would not be if it were `a:b`.
bool heads_are_vertices(SampledLines lines) {
  std::set<std::string_view> heads;
  for (const SampledLine& line : lines) heads.insert(head_and_list(line.text).first);
  Fields words;
  return std::ranges::any_of(lines, [&](const SampledLine& line) {
    const auto [head, list] = head_and_list(line.text);
    split_at_any(list, " \t,;", words);
    std::erase(words, head);
    return std::ranges::any_of(words, [&](std::string_view word) { return heads.contains(word); });
  });
}

bool is_headed_file(SampledLines lines, const GraphOptions& options, const Place& origin) {
  if (options.format == GraphFormat::adjacency)
    return most_lines(lines,
                      [](std::string_view line) { return head_and_list(line).first != trimmed(line); });
  if (options.format == GraphFormat::csv || options.separator) return false;
  if (most_lines(lines, is_headed)) return true;
  if (options.format == GraphFormat::edges || is_one_of(extension_of(origin), "csv|tsv") ||
      !most_lines(lines, is_tightly_headed) || !is_tightly_headed(lines[0].text))
    return false;
  if (heads_are_vertices(lines)) return true;
  throw ConfigError(origin,
                    "each colon may follow a vertex and start its neighbours, or be part of a name. Add "
                    "`format: adjacency` or `format: edges`");
}

// Each name is a pair, as in `a b; c d` or `(1, 2), (2, 3)` but not `Old Town,New Town`, and few occur twice.
bool may_hold_several_edges(SampledLines lines) {
  std::set<std::string_view> names;
  std::size_t count = 0;
  bool is_shown = false;
  Fields ends;
  std::string_view latest_end;
  for (const SampledLine& line : lines) {
    if (line.fields.size() < 2) return false;
    for (const std::string_view name : line.fields) {
      split_at_any(name, " \t,;-()[]{}", ends);
      if (ends.size() != 2 || is_quoted(name)) return false;
      is_shown |= std::exchange(latest_end, ends[1]) == ends[0] || ends[0].size() + ends[1].size() == 2 ||
                  pattern_of(ends[0]) == pattern_of(ends[1]);
      names.insert(name);
      ++count;
    }
  }
  return is_shown && 4 * names.size() > 3 * count;
}

// The one that cuts most lines, where blanks count only for lines that nothing else cuts.
Separator find_separator(SampledLines lines, const GraphOptions& options, const Place& origin) {
  using enum Separator;
  std::map<Separator, std::size_t> votes;
  std::map<Separator, std::size_t> in_weights;  // As the comma of `a b 2,5` is.
  bool tabs_keep_blanks = false;
  for (const SampledLine& line : lines) {
    if (options.format != GraphFormat::csv && line.text.starts_with('#')) continue;
    const Fields words = fields_of(line.text, blank);
    bool only_blanks = words.size() > 1;
    for (const Separator separator : {arrow, tab, semicolon, comma, bar, dash}) {
      Fields fields = fields_of(line.text, separator);
      std::erase(fields, std::string_view());
      if (fields.size() < 2 || (separator == comma && starts_with_cells(words)) ||
          std::ranges::all_of(fields, [](std::string_view field) { return is_cut(field, dash); }))
        continue;
      only_blanks = false;
      ++votes[separator];
      tabs_keep_blanks |= separator == tab && fields.size() < words.size();
      if (fields.size() == 2 && is_number(fields[1]) && words.size() == 3 && is_number(words[2]))
        ++in_weights[separator];
    }
    if (only_blanks) ++votes[blank];
  }
  const auto most = [&](std::initializer_list<Separator> among) {
    return std::ranges::max(among, {}, [&](Separator separator) { return votes[separator]; });
  };
  const Separator delimiter = most({tab, semicolon, comma, bar});
  if (options.format == GraphFormat::csv) return votes[delimiter] > 0 ? delimiter : comma;
  if (is_one_of(extension_of(origin), "csv|tsv") && votes[delimiter] > 0) return delimiter;
  const Separator best = most({arrow, delimiter, dash, blank});
  if (votes[best] == 0 || (best == tab && !tabs_keep_blanks && votes[blank] > 0)) return blank;
  if (best != delimiter) return best;
  const std::string_view name = separator_names.at(static_cast<std::size_t>(best));
  if (in_weights[best] == votes[best])
    throw ConfigError(origin, fmt::format("each line may be two words and a weight, or two names with a {0} "
                                          "between them. Add `separator: blank` or `separator: {0}`",
                                          name));
  return best;
}

void learn_names(SampledLines lines, LineLayout& layout) {
  for (const SampledLine& line : lines) {
    if (line.fields.size() <= std::max(layout.heading.from, layout.heading.to)) continue;
    const std::string_view head = unquoted(line.fields[layout.heading.from]);
    layout.head_patterns.insert(pattern_of(head));
    layout.heads_have_blanks |= is_cut(head, Separator::blank);
    layout.heads_have_commas |= is_cut(head, Separator::comma);
    for (const std::string_view name : std::span(line.fields).subspan(1)) {
      if (name.starts_with('#')) layout.hashed_names.emplace(name);
    }
  }
}

void find_headed_layout(std::vector<SampledLine>& lines, const GraphOptions& options, LineLayout& layout) {
  for (SampledLine& line : lines) {
    const auto [head, list] = head_and_list(line.text);
    line.fields = head == trimmed(line.text) ? Fields{"", ""} : Fields{head, list};
  }
  const std::size_t above = std::min(options.header.value_or(0), lines.size());
  if (above > 0) layout.heading = {.lines = above, .last_line = lines[above - 1].number};
  const SampledLines below = SampledLines(lines).subspan(above);
  learn_names(below, layout);
  const auto cuts = [&](Separator separator) {
    return std::ranges::any_of(below,
                               [&](const SampledLine& line) { return is_cut(line.fields[1], separator); });
  };
  const bool has_commas = !layout.heads_have_commas && (layout.heads_have_blanks || cuts(Separator::comma));
  layout.separator = options.separator.value_or(cuts(Separator::semicolon) ? Separator::semicolon
                                                : has_commas               ? Separator::comma
                                                                           : Separator::blank);
  layout.shape = Shape::headed;
  layout.weighted = options.format == GraphFormat::edges;
}

// A square with a zero diagonal or only zeros and ones, perhaps with names above and beside it.
bool is_matrix(SampledLines lines) {
  const std::size_t width = lines.empty() ? 0 : lines.back().fields.size();
  const std::size_t side = std::min(width, lines.size());
  if (width < 3 || lines.size() < 3 || lines.size() > width + 1 || lines.size() + 1 < width) return false;
  for (std::size_t back = 1; back <= side - (lines.size() == width && width > 3 ? 1 : 0); ++back) {
    const Fields& row = lines[lines.size() - back].fields;
    const auto is_bit = [](std::string_view field) { return field == "0" || field == "1"; };
    if (row.size() != width || (row[width - back].find_first_not_of("0.e+") != std::string_view::npos &&
                                !std::ranges::all_of(row, is_bit)))
      return false;
  }
  return true;
}

// What decides between `1 2 3` as an edge with a weight, and as a vertex with two neighbours.
struct Census {
  Census(SampledLines lines, const Heading& heading) {
    for (const auto& [text, number, fields] : lines) {
      widths.insert(fields.size());
      most_names = std::max(most_names, std::ssize(fields) - std::ranges::count(fields, ""));
      if (fields.size() > heading.from) heads_repeat |= !heads.insert(fields[heading.from]).second;
      if (fields.size() <= heading.to) continue;
      edge_widths.insert(fields.size());
      others.insert(fields.begin() + 1, fields.end());
      const std::string_view extra = fields[std::min(heading.to + 1, fields.size() - 1)];
      has_numbers |= fields.size() > heading.to + 1 && is_number(extra);
      has_fractions |= is_number(extra) && is_numeral(fields[heading.to]) && pattern_of(extra) != "0";
    }
  }

  // Each vertex has one line, as NetworkX writes. The reader checks this beyond the opening.
  [[nodiscard]] bool lists_neighbours(bool is_whole) const {
    if (heads_repeat || widths.empty() || (widths.size() == 1 && (*widths.begin() < 3 || has_numbers)))
      return false;
    return is_whole ? std::ranges::includes(heads, others) : widths.size() > 2;
  }
  [[nodiscard]] bool has_weights() const {
    return has_fractions || (has_numbers && heads_repeat && edge_widths.size() == 1);
  }

  std::set<std::string_view> heads;
  std::set<std::string_view> others;
  std::set<std::size_t> widths;
  std::set<std::size_t> edge_widths;
  std::ptrdiff_t most_names = 0;  // Fields of one line that are not empty.
  bool heads_repeat = false;
  bool has_numbers = false;
  bool has_fractions = false;
};

// Every arrow is followed by a name and a number, and one of them shows that these are two things.
bool chains_have_weights(SampledLines lines, const LineLayout& layout) {
  bool is_shown = false;
  for (const SampledLine& line : lines) {
    if (line.fields.size() < 2) continue;
    const std::string_view last = without_attributes(line.fields.back());
    const std::string_view name = layout.without_weight(last);
    if (name == last) return false;
    is_shown |= has_any(last.substr(name.size()), ".:") || (layout.is_like_head(name) && !is_number(name));
  }
  return is_shown;
}

// Of a table whose columns nothing names. `is_short` if these lines are all of it.
void refuse_other_readings(SampledLines lines, bool is_short, const LineLayout& layout,
                           const GraphOptions& options, const Place& origin) {
  const auto is_infix = [](const SampledLine& line) {
    const Fields& words = line.fields;
    return words.size() > 2 && is_numeral(words[0]) && !is_number(words[1]) && is_numeral(words[2]);
  };
  if (options.format == GraphFormat::automatic && layout.heading.from == 0 && !lines.empty() &&
      std::ranges::all_of(lines, is_infix))
    throw ConfigError(origin,
                      "each line may be an edge and a weight, or two vertices with a word between them, as "
                      "in `1 to 2`. Add `format: edges` or `edge_columns: [1, 3]`");
  if (is_short && !options.separator && options.format != GraphFormat::csv && may_hold_several_edges(lines))
    throw ConfigError(origin,
                      fmt::format("a line may hold several edges, or names of two parts. Give each edge "
                                  "a line, or add `separator: {}`",
                                  separator_names.at(static_cast<std::size_t>(layout.separator))));
}

}  // namespace

std::string_view LineSource::take() {
  line = next_line;
  const std::size_t gap = is_list ? std::min(text.find_first_not_of(" \t\n,"), text.size()) : 0;
  const std::size_t length = gap > 0 || !is_list ? gap : group_length(text);
  const std::string_view taken = length > 0 ? text.substr(0, length) : take_record(text);
  text.remove_prefix(length);
  next_line += static_cast<std::size_t>(std::ranges::count(taken, '\n')) + (length > 0 ? 0 : 1);
  // Excel's note of the separator.
  return gap > 0 || (line == 1 && taken.starts_with("sep=")) ? "" : taken;
}

std::string_view LineLayout::without_weight(std::string_view name) const {
  const std::size_t end = name.find_last_not_of(word_gaps);
  const std::size_t gap = name.find_last_of(word_gaps, end);
  if (gap == std::string_view::npos || gap == 0 || group_length(name) == name.size() ||
      !is_number(name.substr(gap + 1, end - gap)) || is_like_head(name))
    return name;
  return name.substr(0, name.find_last_not_of(" \t,:=([{", gap) + 1);
}

bool is_attributes(std::string_view field) {
  return field == "{}" || (group_length(field) == field.size() && has_any(field, ":="));
}

std::string_view without_attributes(std::string_view name) {
  if (!name.ends_with('}') && !name.ends_with(']')) return name;
  const Fields words = fields_of(name, Separator::blank);
  return words.size() > 1 && is_attributes(words.back())
             ? trimmed(name.substr(0, name.size() - words.back().size()))
             : name;
}

std::pair<std::string_view, std::string_view> head_and_list(std::string_view line) {
  const auto parts = [](std::string_view head, std::string_view list) {
    const std::string_view inside = inside_brackets(list);
    const bool is_name = head.starts_with(list.substr(0, 1)) && group_length(inside) == 0;
    return std::pair(head, is_name ? list : inside);
  };
  Record record;
  split_record(line, Separator::arrow, record);
  const Fields& fields = record.fields;
  const std::size_t colon = colon_after_head(line).value_or(
      fields.size() == 1 && !is_quoted(line) ? line.find(':') : std::string_view::npos);
  if (colon != std::string_view::npos)
    return parts(trimmed(line.substr(0, colon)), trimmed(line.substr(colon + 1)));
  if (fields.empty() || fields.size() > 2 || record.directions[0] != Direction::forward)
    return {trimmed(line), ""};
  return parts(fields[0], fields.size() == 2 ? fields[1] : "");
}

LineLayout find_line_layout(LineSource opening, bool is_whole, const GraphOptions& options,
                            const Place& origin) {
  const GraphFormat format = options.format;
  LineLayout layout;
  LineSource again = opening;
  std::vector<SampledLine> lines = sample_of(opening, Hashes::not_before_digits);
  is_whole = is_whole && opening.text.empty();
  layout.bracketed = most_lines(lines, [](std::string_view line) {
    return inside_brackets(trimmed(line)).size() < trimmed(line).size();
  });
  const auto strip_brackets = [&] {
    for (SampledLine& line : lines)
      line.text = layout.bracketed ? inside_brackets(trimmed(line.text)) : line.text;
  };
  strip_brackets();
  const bool has_heads = is_headed_file(lines, options, origin);
  if (has_heads) {
    find_headed_layout(lines, options, layout);
  } else {
    layout.separator = options.separator ? *options.separator : find_separator(lines, options, origin);
  }
  const bool takes_hashes = options.exact_names && format == GraphFormat::csv;
  layout.hashes = layout.separator == Separator::blank ? Hashes::all
                  : takes_hashes                       ? Hashes::none
                  : format == GraphFormat::edges       ? Hashes::not_before_digits
                                                       : Hashes::alone;
  if (has_heads) return layout;

  lines = sample_of(again, layout.hashes);
  strip_brackets();
  for (SampledLine& line : lines) line.fields = fields_of(line.text, layout.separator);
  std::erase_if(lines, [&](const SampledLine& line) {
    return line.fields.empty() ||
           (line.fields[0].starts_with('#') && (line.fields.size() == 1 || format == GraphFormat::edges));
  });
  const bool is_table = letter_of(layout.separator) != 0;
  const bool is_open = format == GraphFormat::automatic && !options.edge_columns && is_table;
  if (is_open && is_matrix(lines))
    throw ConfigError(origin,
                      "this is an adjacency matrix, which is not read: list the edges. If each line does "
                      "start with an edge, add `format: edges`");
  // Its first line could pass for a header.
  const bool is_list = is_open && !options.header && Census(lines, {}).lists_neighbours(is_whole);
  if (!is_list) layout.heading = find_heading(lines, layout.separator, options, origin);
  const SampledLines below = SampledLines(lines).subspan(layout.heading.lines);
  learn_names(below, layout);
  const Census census(below, layout.heading);
  if (!is_table) {
    layout.shape = Shape::chains;
    layout.weighted =
        format == GraphFormat::edges || (!options.exact_names && chains_have_weights(below, layout));
  } else if (is_list || format == GraphFormat::adjacency ||
             (is_open && !layout.heading.has_named_ends && census.lists_neighbours(is_whole))) {
    layout.shape = Shape::adjacency;
  } else {
    if (!layout.heading.has_named_ends)
      refuse_other_readings(below, is_whole && !opening.is_list, layout, options, origin);
    layout.weighted =
        layout.bracketed || census.has_weights() || is_one_of(extension_of(origin), "edgelist|edges|el|ncol");
    // Among commas, `c,,2` below `a,b` is half an edge.
    layout.aligned = !layout.heading.has_named_ends && census.most_names <= 2 &&
                     (layout.separator == Separator::tab || census.edge_widths.size() == 1);
  }
  return layout;
}

}  // namespace gamesweep::jobs
