#include "jobs/input/yaml_slips.hpp"

#include <algorithm>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

// The length of the word that starts the text, if a colon follows it; otherwise 0.
std::size_t key_length(std::string_view text) {
  const auto in_key = [](char letter) {
    return is_letter(letter) || is_digit(letter) || letter == '_' || letter == '-';
  };
  const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, in_key) - text.begin());
  return length > 0 && is_letter(text.front()) && text.substr(length).starts_with(':') ? length : 0;
}

// `rows:3` is one word to YAML.
bool starts_with_cramped_key(std::string_view text) {
  const std::size_t after = key_length(text) + 1;
  return after > 1 && after < text.size() && text[after] != ' ' && text[after] != '\t' && text[after] != '\n';
}

std::size_t start_of_line(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}

std::string_view below_first_line(std::string_view text) {
  const std::size_t end = text.find('\n');
  return end == nowhere ? "" : text.substr(end + 1);
}

// The offsets at which a space is missing, in order.
using Gaps = std::vector<std::size_t>;

Gaps gaps_at_line_starts(std::string_view text) {
  Gaps gaps;
  for (std::string_view rest = text; !rest.empty(); rest = below_first_line(rest)) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" -"), rest.size()));
    if (starts_with_cramped_key(rest)) gaps.push_back(text.size() - rest.size() + key_length(rest) + 1);
  }
  return gaps;
}

// Whether a line of keys such as `rows:3` has passed for a text. A list's one-line item may be meant as one.
bool has_cramped_lines(std::string_view text, const std::vector<YamlEvent>& events) {
  return std::ranges::any_of(events, [&](const YamlEvent& event) {
    if (event.kind != YamlEvent::Kind::scalar || event.style != YamlEvent::Style::plain ||
        event.in_brackets || !starts_with_cramped_key(event.text)) {
      return false;
    }
    const std::size_t line = start_of_line(text, event.begin);
    const std::string_view before = text.substr(line, event.begin - line);
    const std::string_view below = below_first_line(text.substr(event.begin, event.end - event.begin));
    return before.find_first_not_of(" -") == nowhere &&
           (trimmed(before).empty() || key_length(trimmed(below)) > 0);
  });
}

// `{a:1}` is the key `a:1` without a value.
Gaps gaps_in_brackets(const std::vector<YamlEvent>& events) {
  Gaps gaps;
  for (std::size_t at = 0; at + 1 < events.size(); ++at) {
    const YamlEvent& key = events[at];
    const YamlEvent& value = events[at + 1];
    if (key.is_key && key.in_brackets && key.style == YamlEvent::Style::plain &&
        starts_with_cramped_key(key.text) && value.kind == YamlEvent::Kind::scalar &&
        value.begin == value.end) {
      gaps.push_back(key.begin + key_length(key.text) + 1);
    }
  }
  return gaps;
}

std::string with_spaces(std::string_view text, const Gaps& gaps) {
  std::string spaced;
  std::size_t copied = 0;
  for (const std::size_t gap : gaps) {
    spaced.append(text.substr(copied, gap - copied)).push_back(' ');
    copied = gap;
  }
  return spaced.append(text.substr(copied));
}

// A quoted text may go on over several lines, further in than its key. One that runs into the next key has
// lost its closing quote, and has taken that of a later line.
void check_quoted_lines(std::string_view text, const std::vector<YamlEvent>& events, const Place& origin) {
  for (std::size_t at = 1; at < events.size(); ++at) {
    const YamlEvent& event = events[at];
    if (event.style != YamlEvent::Style::quoted) continue;
    std::string_view rest = below_first_line(text.substr(event.begin, event.end - event.begin));
    if (rest.empty()) continue;
    const std::size_t line = start_of_line(text, events[at - 1].is_key ? events[at - 1].begin : event.begin);
    const bool under_key = events[at - 1].is_key && !event.in_brackets;
    const std::size_t indent = text.find_first_not_of(under_key ? " -" : " ", line) - line;
    for (; !rest.empty(); rest = below_first_line(rest)) {
      const std::size_t key = std::min(rest.find_first_not_of(" -{"), rest.size());
      if (rest.find_first_not_of(' ') <= indent && key_length(rest.substr(key)) > 0)
        throw ConfigError({origin.file, event.line},
                          "unclosed quote: the quote that opens here has no match");
    }
  }
}

}  // namespace

std::vector<YamlEvent> events_of_typed_yaml(std::string& text, const Place& origin) {
  YamlEvents parsed = yaml_events(text, origin);
  const auto mend = [&](const Gaps& gaps) {
    if (gaps.empty()) return;
    text = with_spaces(text, gaps);
    parsed = yaml_events(text, origin);
  };
  if (parsed.fault || has_cramped_lines(text, parsed.events)) mend(gaps_at_line_starts(text));
  mend(gaps_in_brackets(parsed.events));
  check_quoted_lines(text, parsed.events, origin);
  if (parsed.fault) throw ConfigError(*parsed.fault);
  return std::move(parsed.events);
}

}  // namespace gamesweep::jobs
