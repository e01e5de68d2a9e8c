#include "jobs/input/graph/edge_layout.hpp"

#include <algorithm>
#include <utility>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

using Reading = EdgeLayout::Reading;

Reading fan_of(Record& record) {
  if (record.fields.front().empty() || record.first_slip != SIZE_MAX) return Reading::no_edge;
  record.drop_empty_fields();
  record.directions.assign(record.fields.size(), Direction::forward);
  return Reading::fan;
}

// `mill: pond gate`, `mill: [pond, gate]` or `mill -> pond, gate`.
Reading read_headed(const EdgeLayout& layout, std::string_view line, Record& record) {
  const std::size_t colon = colon_after_head(line);
  split_record(colon == 0 ? line : line.substr(0, colon), Separator::arrow, record);
  if (record.fields.size() > (colon == 0 ? 2 : 1) || record.first_slip == 0 ||
      std::ranges::count(record.directions, Direction::forward) < std::ssize(record.directions))
    return Reading::no_edge;
  const std::string_view head = record.fields.front();
  if (colon == 0 && record.fields.size() == 1)
    return head.find_first_of(" \t,") == std::string_view::npos ? fan_of(record) : Reading::no_edge;
  std::string_view rest = trimmed(colon == 0 ? record.fields.back() : line.substr(colon + 1));
  if (!rest.starts_with(head.substr(0, 1))) rest = inside_brackets(rest).value_or(rest);
  split_record(rest, layout.separator, record);
  record.fields.insert(record.fields.begin(), head);
  return fan_of(record);
}

Reading read_columns(const EdgeLayout& layout, Record& record) {
  Fields& fields = record.fields;
  if (fields.size() <= layout.from || fields.size() > layout.width || fields[layout.from].empty())
    return Reading::no_edge;
  const bool lone = fields.size() <= layout.to || fields[layout.to].empty();
  if (layout.from + layout.to == 1 && record.first_slip < (lone ? 1 : 2)) return Reading::no_edge;
  if (layout.shape == EdgeLayout::Shape::weighted && fields.size() > 2 &&
      !std::all_of(fields.begin() + 2, fields.end(),
                   [](std::string_view field) { return field.empty() || is_number(field); })) {
    return Reading::no_edge;
  }
  fields = {fields[layout.from], lone ? "" : fields[layout.to]};
  if (std::ranges::any_of(fields, starts_with_spreadsheet_error)) return Reading::no_edge;
  record.drop_empty_fields();
  record.directions.assign(record.fields.size(), Direction::forward);
  return Reading::fan;
}

Reading read_chain(const EdgeLayout& layout, Record& record) {
  Fields& fields = record.fields;
  if (fields.size() == 2 && fields.back().empty()) return fan_of(record);
  if (layout.shape == EdgeLayout::Shape::weighted) {
    const std::size_t gap = fields.back().find_last_of(" \t");
    if (gap != std::string_view::npos && is_number(fields.back().substr(gap + 1)))
      fields.back() = fields.back().substr(0, fields.back().find_last_not_of(" \t:,", gap) + 1);
  }
  const bool whole = std::ranges::none_of(fields, &std::string_view::empty) && record.first_slip == SIZE_MAX;
  return whole ? Reading::chain : Reading::no_edge;
}

Reading read_pair(const EdgeLayout& layout, std::string_view line, Record& record) {
  const bool has_separator = record.fields.size() > 1;
  const bool has_first = !record.fields.front().empty();
  record.drop_empty_fields();
  record.directions.assign(1, Direction::forward);
  if (record.fields.size() == 2 && record.first_slip == SIZE_MAX) return Reading::chain;
  const bool is_lone = record.fields.size() == 1 && record.first_slip == SIZE_MAX && has_first;
  // Where the usual separator stands in the line, another would cut a faulty row in the wrong place.
  if ((layout.separator == Separator::blank || !has_separator) && !layout.comments.is_csv) {
    const Record usual = record;
    if (const auto other = split_in_two(line, record))
      return *other == Separator::blank && layout.separator != Separator::blank ? Reading::pair_of_words
                                                                                : Reading::chain;
    record = usual;
  }
  return is_lone ? Reading::fan : Reading::no_edge;
}

}  // namespace

std::optional<Separator> split_in_two(std::string_view line, Record& record) {
  for (const Separator separator : all_separators) {
    split_record(line, separator, record);
    record.drop_empty_fields();
    if (record.fields.size() == 2 && record.first_slip == SIZE_MAX) return separator;
  }
  return std::nullopt;
}

std::size_t colon_after_head(std::string_view line) {
  if (line.starts_with('"') || line.starts_with('\'')) {
    const std::size_t after = line.find(line.front(), 1) + 1;
    return line.substr(after).starts_with(':') ? after : 0;
  }
  std::size_t colon = line.find(": ");
  if (colon == std::string_view::npos) colon = line.find(":\t");
  if (colon == std::string_view::npos) colon = line.ends_with(':') ? line.size() - 1 : line.find(':');
  return colon == std::string_view::npos ? 0 : colon;
}

Reading EdgeLayout::read(std::string_view line, Record& record) const {
  if (shape == Shape::headed) return read_headed(*this, line, record);
  const bool is_set = bracketed && trimmed(line).starts_with('{');
  if (bracketed) line = inside_brackets(line).value_or(line);
  if (shape != Shape::adjacency) line = without_attributes(line);
  split_record(line, separator, record);
  Reading reading = Reading::no_edge;
  if (shape == Shape::adjacency) {
    reading = fan_of(record);
  } else if (letter_of(separator) == 0 && record.fields.size() > 1) {
    reading = read_chain(*this, record);
  } else {
    reading = shape == Shape::pairs || letter_of(separator) == 0 ? read_pair(*this, line, record)
                                                                 : read_columns(*this, record);
  }
  if (shape == Shape::pairs && from > to && record.fields.size() == 2)
    std::swap(record.fields[0], record.fields[1]);
  if (is_set) record.directions.assign(record.fields.size(), Direction::none);
  return reading;
}

bool EdgeLayout::take_plain_edge(std::string_view& text, Fields& names) const {
  if (letter_of(separator) == 0 || shape != Shape::pairs || from > 0) return false;
  const auto end_of_name = [&](std::size_t at) {
    while (at < text.size() && (is_digit(text[at]) || is_letter(text[at]) || text[at] == '_')) ++at;
    return at;
  };
  const std::size_t middle = end_of_name(0);
  if (middle == 0 || middle == text.size() || text[middle] != letter_of(separator)) return false;
  const std::size_t end = end_of_name(middle + 1);
  if (end == middle + 1 || end == text.size() || text[end] != '\n' || text.substr(0, end) == header)
    return false;
  names.push_back(text.substr(0, middle));
  names.push_back(text.substr(middle + 1, end - middle - 1));
  text.remove_prefix(end + 1);
  return true;
}

}  // namespace gamesweep::jobs
