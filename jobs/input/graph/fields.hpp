#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// Cuts the lines of a graph file into names.
namespace gamesweep::jobs {

using Fields = std::vector<std::string_view>;

// Without its line end.
std::string_view take_line(std::string_view& text);
// As `take_line`, but a quoted field may hold line ends (RFC 4180). Sets `cut_short` if the text ends within
// one.
std::string_view take_record(std::string_view& text, bool& cut_short);

void split_at_blanks(std::string_view line, Fields& words);

bool is_numeral(std::string_view text);  // Digits alone.
bool is_number(std::string_view text);   // Such as `-2.5e3` or `1,5`.
std::size_t count_in(std::string_view numeral);
// Such as `#REF!` and `#N/A`, which would otherwise pass for comments.
bool starts_with_spreadsheet_error(std::string_view text);

// The length of the bracketed group that starts the text; 0 if there is none.
std::size_t group_length(std::string_view text);
// What the brackets hold, if the text is one group, perhaps with a comma after it.
std::optional<std::string_view> inside_brackets(std::string_view text);

// From the least to the most likely to be part of a name.
enum class Separator : std::uint8_t { arrow, dashes, tab, semicolon, comma, bar, spaced_dash, blank };
inline constexpr std::array all_separators{Separator::arrow,       Separator::dashes, Separator::tab,
                                           Separator::semicolon,   Separator::comma,  Separator::bar,
                                           Separator::spaced_dash, Separator::blank};

// The separator of a table's columns, or a space; 0 for one that draws the edge.
char letter_of(Separator separator);
inline bool is_delimiter(Separator separator) {
  return letter_of(separator) != 0 && separator != Separator::blank;
}

enum class Direction : std::uint8_t { forward, backward, none };

struct Record {
  Fields fields;                      // Without their quotes.
  std::vector<Direction> directions;  // Between each two.
  // The first field, empty ones not counted, that can only be a slip: an unclosed quote, a part of another
  // edge, or a dash for "nothing".
  std::size_t first_slip = SIZE_MAX;

  void drop_empty_fields() { std::erase(fields, std::string_view()); }
};

// Splits outside quotes and brackets. Spaces and tabs in a row count as one blank.
void split_record(std::string_view line, Separator separator, Record& record);

// Without `{'weight': 2}` or `[label=x];` after an edge.
std::string_view without_attributes(std::string_view line);

}  // namespace gamesweep::jobs
