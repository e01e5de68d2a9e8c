#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/graph/edge_list.hpp"

// Cuts the lines of a graph file into names. Quotes and brackets keep a name together.
namespace gamesweep::jobs {

using Fields = std::vector<std::string_view>;

// Without its line end.
std::string_view take_line(std::string_view& text);
// As `take_line`, but a quoted field may hold line ends (RFC 4180).
std::string_view take_record(std::string_view& text);

inline constexpr std::string_view blanks = " \t";
void split_at_any(std::string_view line, std::string_view gaps, Fields& words);

inline bool has_any(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != std::string_view::npos;
}
// Whether it is in a list such as `one|two`.
bool is_one_of(std::string_view word, std::string_view list);

bool is_numeral(std::string_view text);  // Digits alone.
bool is_number(std::string_view text);   // Such as `-2.5e3` or `1,5`.
// With `0` for each whole number, so that `v1` is like `v12` and `0,1` like `2,2`, but `3` not like `2.5`.
std::string pattern_of(std::string_view name);
std::size_t count_in(std::string_view numeral);

// The length of the bracketed group that starts the text; 0 if there is none.
std::size_t group_length(std::string_view text);
// What the brackets hold if the text is one group, perhaps with a comma after it, and otherwise the text.
std::string_view inside_brackets(std::string_view text);
bool is_quoted(std::string_view field);
std::string_view unquoted(std::string_view field);

// From the least to the most likely to be part of a name.
enum class Separator : std::uint8_t { arrow, tab, semicolon, comma, bar, dash, blank };
inline constexpr std::array<std::string_view, 7> separator_names{"arrow", "tab",  "semicolon", "comma",
                                                                 "bar",   "dash", "blank"};

// The separator of a table's columns, or a space; 0 for one that draws the edge.
inline char letter_of(Separator separator) {
  return std::array{'\0', '\t', ';', ',', '|', '\0', ' '}[static_cast<std::size_t>(separator)];
}
inline bool is_delimiter(Separator separator) {
  return letter_of(separator) != 0 && separator != Separator::blank;
}

struct Record {
  Fields fields;                      // With their quotes. None is empty between blanks, or at the end.
  std::vector<Direction> directions;  // After each, where the separator draws the edge.
};

void split_record(std::string_view line, Separator separator, Record& record);
Fields fields_of(std::string_view line, Separator separator);
inline bool is_cut(std::string_view text, Separator separator) {
  return fields_of(text, separator).size() > 1;
}

// Which words that start with `#` begin a comment. Each includes those before it.
enum class Hashes : std::uint8_t { none, alone, not_before_digits, all };

// Empty for a comment or a ruled line. A line such as `#7,a` is kept unless all hashes begin comments.
std::string_view without_comment(std::string_view line, Hashes hashes);

// Where the colon after the first name of an adjacency line stands, if the line has one.
std::optional<std::size_t> colon_after_head(std::string_view line);

}  // namespace gamesweep::jobs
