#include "jobs/input/yaml_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>
#include <vector>

#include "jobs/input/bounds.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

bool is_key_letter(char letter) {
  return is_letter(letter) || is_digit(letter) || letter == '_' || letter == '-';
}

// The length of the word that starts the text, if a colon follows it; otherwise 0.
std::size_t key_length(std::string_view text) {
  const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_key_letter) - text.begin());
  return length > 0 && is_letter(text.front()) && text.substr(length).starts_with(':') ? length : 0;
}

// Text copied from web pages has no-break spaces.
std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view no_break_space = "\u00a0";
  std::string result;
  for (std::size_t at = 0; (at = text.find(no_break_space)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).push_back(' ');
    text.remove_prefix(at + no_break_space.size());
  }
  return result.append(text);
}

// The number in the escape \uXXXX that starts the text, or 0.
std::uint32_t escaped_unit(std::string_view text) {
  std::uint32_t unit = 0;
  if (text.size() >= 6 && text.starts_with("\\u"))
    std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
  return unit;
}

class Screen {
 public:
  Screen(std::string_view text, Place origin) : rest_(text), origin_(std::move(origin)) {}

  std::string run() {
    indentation();
    while (!rest_.empty()) token();
    if (!brackets_.empty()) fail_unclosed_bracket();
    return std::move(output_);
  }

 private:
  struct Bracket {
    char letter;
    std::size_t line;
  };

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
    throw ConfigError({origin_.file, line}, cause);
  }

  [[noreturn]] void fail_unclosed_bracket() const {
    fail(brackets_.back().line,
         std::string("unclosed bracket: this `") + brackets_.back().letter + "` has no match");
  }

  void copy(std::size_t count) {
    const std::string_view part = rest_.substr(0, count);
    line_ += static_cast<std::size_t>(std::ranges::count(part, '\n'));
    output_ += part;
    rest_.remove_prefix(part.size());
  }

  [[nodiscard]] bool blank_at(std::size_t at) const {
    return at >= rest_.size() || rest_[at] == ' ' || rest_[at] == '\t' || rest_[at] == '\n';
  }

  [[nodiscard]] std::string_view rest_of_line() const { return rest_.substr(0, rest_.find('\n')); }

  void indentation() {
    const std::string_view line = rest_of_line();
    const std::size_t width = line.find_first_not_of(" \t");
    if (width == std::string_view::npos || line[width] == '#' || !brackets_.empty()) return;
    if (line.find('\t') < width) fail(line_, "a tab in the indentation: YAML is indented with spaces only");
    indent_ = width;
    expects_key_ = true;
  }

  void token() {
    const char letter = rest_.front();
    if (letter == '\n') {
      copy(1);
      return indentation();
    }
    if (letter == ' ' || letter == '\t') {
      output_ += ' ';
      return rest_.remove_prefix(1);
    }
    if (letter == '#') return rest_.remove_prefix(rest_of_line().size());
    if (++tokens_ > 4 * max_config_values) fail(line_, too_many_values_message());
    if (letter == '-' && blank_at(1) && brackets_.empty()) return copy(1);
    const bool at_key = std::exchange(expects_key_, false);
    if (letter == '[' || letter == '{') return open_bracket();
    if (!brackets_.empty() && (letter == ']' || letter == '}')) return close_bracket();
    if (!brackets_.empty() && letter == ',') return comma();
    if (letter == ':' && (blank_at(1) || !brackets_.empty())) return copy(1);
    if (letter == '"' || letter == '\'') return quoted_scalar();
    if ((letter == '|' || letter == '>') && brackets_.empty()) return block_scalar();
    refuse_foreign_syntax(at_key);
    if (letter == '&' || letter == '*' || letter == '!') return copy(rest_.find_first_of(" \t\n,]}"));
    if (rest_.starts_with("---") && blank_at(3)) return copy(3);
    if (at_key && !blank_at(key_length(rest_) + 1) && key_length(rest_) > 0) return cramped_key();
    plain_scalar();
  }

  void refuse_foreign_syntax(bool at_key) const {
    if (rest_.starts_with('!') && !rest_.starts_with("!!")) {
      fail(line_, "YAML reads a leading `!` as a tag: write `not`, or put the value in quotes");
    }
    if (rest_.starts_with("```")) fail(line_, "this is a Markdown fence: remove the line");
    if (at_key && (rest_.starts_with("// ") || rest_.starts_with("/*")))
      fail(line_, "a comment starts with `#`");
  }

  void open_bracket() {
    brackets_.push_back({rest_.front(), line_});
    if (brackets_.size() > max_config_depth) fail(line_, too_deep_message());
    expects_key_ = rest_.front() == '{';
    copy(1);
  }

  void close_bracket() {
    if ((brackets_.back().letter == '[') != (rest_.front() == ']')) fail_unclosed_bracket();
    brackets_.pop_back();
    copy(1);
  }

  void comma() {
    if (++commas_ > max_config_values) fail(line_, too_many_values_message());
    expects_key_ = brackets_.back().letter == '{';
    copy(1);
  }

  // `rows:3` is one word to YAML. No value of a config looks like that at the start of a line.
  void cramped_key() {
    copy(key_length(rest_) + 1);
    output_ += ' ';
  }

  void plain_scalar() {
    std::size_t length = 1;
    for (; length < rest_.size(); ++length) {
      const char letter = rest_[length];
      if (letter == '\n' || (letter == ':' && blank_at(length + 1)) ||
          (letter == '#' && blank_at(length - 1)))
        break;
      if (!brackets_.empty() && std::string_view(",[]{}").find(letter) != std::string_view::npos) break;
    }
    copy(length);
  }

  // A quoted text may go on over several lines. One that runs into a key has lost its closing quote.
  void quoted_scalar() {
    const char quote = rest_.front();
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      if (quote == '"' ? rest_[at] == '\\' : rest_.substr(at).starts_with("''")) {
        ++at;
      } else if (rest_[at] == quote) {
        return quote == '"' ? copy_joining_surrogates(at + 1) : copy(at + 1);
      } else if (rest_[at] == '\n') {
        at = std::min(rest_.find_first_not_of(" \t\n-{", at), rest_.size()) - 1;
        if (starts_with_key(rest_.substr(at + 1))) break;
      }
    }
    fail(line_, std::string("unclosed quote: the ") + quote + " that opens here has no match");
  }

  // JSON escapes a character above U+FFFF as two halves, which yaml-cpp refuses.
  void copy_joining_surrogates(std::size_t count) {
    for (std::size_t at = 0; (at = rest_.substr(0, count).find('\\')) != std::string_view::npos;) {
      copy(at);
      const std::uint32_t high = escaped_unit(rest_) - 0xd800;
      const std::uint32_t low = high < 0x400 ? escaped_unit(rest_.substr(6)) - 0xdc00 : 0x400;
      if (low < 0x400) {
        output_ += fmt::format("\\U{:08x}", 0x10000 + (high << 10U) + low);
        rest_.remove_prefix(12);
        count -= at + 12;
      } else {
        copy(2);
        count -= at + 2;
      }
    }
    copy(count);
  }

  static bool starts_with_key(std::string_view text) {
    if (!text.starts_with('"')) return key_length(text) > 0;
    const std::size_t end = text.find_first_of("\"\n", 1);
    return end != std::string_view::npos && text.substr(end).starts_with("\":");
  }

  // The lines after `|` or `>` are text for as long as they are indented like the first.
  void block_scalar() {
    copy(rest_of_line().size());
    std::size_t least_indent = 0;
    while (rest_.size() > 1) {
      const std::string_view line = rest_.substr(1, rest_.find('\n', 1) - 1);
      if (!trimmed(line).empty()) {
        const std::size_t indent = line.find_first_not_of(' ');
        if (least_indent == 0) least_indent = std::max(indent, indent_ + 1);
        if (indent < least_indent) return;
      }
      copy(line.size() + 1);
    }
  }

  std::string_view rest_;
  Place origin_;
  std::string output_;
  std::vector<Bracket> brackets_;
  std::size_t line_ = 1;
  std::size_t indent_ = 0;
  std::size_t tokens_ = 0;
  std::size_t commas_ = 0;
  bool expects_key_ = true;
};

}  // namespace

std::string screen_yaml(std::string_view text, const Place& origin) {
  const std::string spaced = with_plain_spaces(text);
  return Screen(spaced, origin).run();
}

std::string too_deep_message() {
  return "nested too deeply: the limit is " + std::to_string(max_config_depth) + " levels";
}

std::string too_many_values_message() {
  return "too many values: the limit is " + std::to_string(max_config_values) +
         ", with every alias written out";
}

}  // namespace gamesweep::jobs
