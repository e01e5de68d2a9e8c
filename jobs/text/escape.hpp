#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Makes any bytes stay text in each output language. Bytes that are not UTF-8 become U+FFFD.
namespace gamesweep::jobs {

// On one line, with control characters spelt out, so that a terminal obeys none of them.
std::string terminal_text(std::string_view text);
// Quoted where needed. What a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_field(std::string_view text);
// With its quotation marks.
std::string json_string(std::string_view text);
// For a cell of a table, or a line of prose.
std::string markdown_text(std::string_view text);
// For pdfLaTeX without packages. A character that its fonts lack is written as <U+4E2D>.
std::string latex_text(std::string_view text);
// For the content and the quoted attributes of HTML and SVG.
std::string html_text(std::string_view text);

// The columns that it takes in a terminal.
std::size_t text_width(std::string_view text);
// At most `width` columns, the last three of them dots if some were cut.
std::string shortened(std::string_view text, std::size_t width);
// Lines of at most `width` columns, broken at spaces where there are any.
std::vector<std::string> wrapped_lines(std::string_view text, std::size_t width);

}  // namespace gamesweep::jobs
