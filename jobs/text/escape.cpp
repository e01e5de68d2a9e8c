#include "jobs/text/escape.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/text/unicode.hpp"

namespace gamesweep::jobs {
namespace {

// `replace` gives a character's replacement, or nothing to keep it.
template <typename Replace>
std::string translated(std::string_view text, Replace replace) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const Character character = take_character(text);
    const std::string replacement = replace(character.code);
    result += replacement.empty() ? character.bytes : std::string_view(replacement);
  }
  return result;
}

bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

bool is_one_of(char32_t code, std::u32string_view set) { return set.find(code) != std::u32string_view::npos; }

bool is_word_character(char32_t code) {
  return (code >= '0' && code <= '9') || ((code | 0x20U) >= 'a' && (code | 0x20U) <= 'z');
}

std::string spelt_control(char32_t code) {
  if (code == '\n') return "\\n";
  return code == '\t' ? "\\t" : fmt::format("\\x{:02x}", static_cast<unsigned>(code));
}

bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return false;
  if (text[0] == '\t' || text[0] == '\r') return true;
  const bool negative_number = text[0] == '-' && text.find_first_not_of("0123456789.", 1) == text.npos;
  return !negative_number && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

// The accented letters that LaTeX can build from its default fonts.
bool is_latex_letter(char32_t code) {
  return code >= U'À' && code <= U'ž' && !is_one_of(code, U"Ð×Þð÷þĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų");
}

// The length in bytes of the longest opening that is no wider than `width`.
std::size_t fitting_length(std::string_view text, std::size_t width) {
  std::size_t length = 0;
  std::size_t used = 0;
  for (std::string_view rest = text; !rest.empty(); length = text.size() - rest.size()) {
    used += character_width(take_character(rest).code);
    if (used > width) break;
  }
  return length;
}

}  // namespace

std::string terminal_text(std::string_view text) {
  return translated(text, [](char32_t code) { return is_control(code) ? spelt_control(code) : ""; });
}

std::string csv_field(std::string_view text) {
  std::string field = translated(text, [](char32_t code) { return code == '"' ? "\"\"" : ""; });
  if (looks_like_formula(text)) field.insert(0, "'");
  // Some spreadsheets also split at semicolons and tabs.
  return field.find_first_of(",;\"\t\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::string json_string(std::string_view text) {
  const auto replace = [](char32_t code) -> std::string {
    if (is_one_of(code, U"\"\\")) return {'\\', static_cast<char>(code)};
    return is_control(code) ? fmt::format("\\u{:04x}", static_cast<unsigned>(code)) : "";
  };
  return '"' + translated(text, replace) + '"';
}

std::string markdown_text(std::string_view text) {
  char32_t previous = ' ';
  const bool has_carets = std::ranges::count(text, '^') > 1;  // Between two, Pandoc sets a superscript.
  return translated(text, [&](char32_t code) -> std::string {
    if (code == '^' && has_carets) return "\\^";
    // An underscore after a letter cannot open emphasis, and column names read better without a backslash.
    const bool harmless = code == '_' && is_word_character(previous);
    previous = code;
    if (code == '\n') return "<br>";
    if (is_control(code)) return spelt_control(code);
    if (code == '<') return "&lt;";
    if (!harmless && is_one_of(code, U"\\`*_[]|&~$#")) return {'\\', static_cast<char>(code)};
    return "";
  });
}

std::string latex_text(std::string_view text) {
  char32_t previous = ' ';
  return translated(text, [&previous](char32_t code) -> std::string {
    const bool ligature = code == previous && is_one_of(code, U"-'");
    previous = code;
    if (is_control(code)) return " ";
    if (is_one_of(code, U"#%&_{}")) return {'\\', static_cast<char>(code)};
    // Only the typewriter font has all of these in their ASCII places.
    if (is_one_of(code, U"\\~^\"<>|$")) return fmt::format("\\texttt{{\\char{}}}", static_cast<int>(code));
    // At the start of a row, [ and * would be options of the line break before it.
    if (ligature || is_one_of(code, U"[*`")) return {'{', '}', static_cast<char>(code)};
    if (code < 0x80 || is_latex_letter(code)) return "";
    return fmt::format("$<$U+{:04X}$>$", static_cast<unsigned>(code));
  });
}

std::string html_text(std::string_view text) {
  return translated(text, [](char32_t code) -> std::string {
    if (is_one_of(code, U"&<>\"'")) return fmt::format("&#{};", static_cast<int>(code));
    // XML, and so a saved figure, has no way to write these.
    const bool forbidden = (is_control(code) && !is_one_of(code, U"\n\t\r")) || (code | 1U) == 0xFFFF;
    return forbidden ? "\uFFFD" : "";
  });
}

std::size_t text_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += character_width(take_character(text).code);
  return width;
}

std::string shortened(std::string_view text, std::size_t width) {
  if (fitting_length(text, width) == text.size()) return std::string(text);
  const std::size_t dots = std::min<std::size_t>(width, 3);
  return as_utf8(text.substr(0, fitting_length(text, width - dots))).append(dots, '.');
}

std::vector<std::string> wrapped_lines(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    // The widest character must fit.
    const std::size_t fitting = fitting_length(text, std::max<std::size_t>(width, 2));
    const std::size_t space = fitting == text.size() ? std::string_view::npos : text.rfind(' ', fitting);
    lines.emplace_back(text.substr(0, std::min(space, fitting)));
    text.remove_prefix(space == std::string_view::npos ? fitting : space + 1);
  }
  return lines;
}

}  // namespace gamesweep::jobs
