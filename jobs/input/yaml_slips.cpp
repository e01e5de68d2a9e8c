#include "jobs/input/yaml_slips.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr const char* unclosed_quote = "unclosed quote: the quote that opens here has no match";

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
        throw ConfigError({origin.file, event.line}, unclosed_quote);
    }
  }
}

// Text that is copied from a web page has no-break spaces. Only within quotes are they meant.
std::string with_plain_spaces(std::string_view text, const Place& origin) {
  constexpr std::string_view no_break = "\u00a0";
  std::string plain;
  std::vector<std::size_t> places;
  for (std::size_t at = 0; (at = text.find(no_break)) != nowhere; text.remove_prefix(at + no_break.size())) {
    places.push_back(plain.append(text.substr(0, at)).size());
    plain += ' ';
  }
  plain += text;
  if (places.empty()) return plain;
  std::string mended;
  std::size_t copied = 0;
  for (const YamlEvent& event : yaml_events(plain, origin).events) {
    if (event.style != YamlEvent::Style::quoted) continue;
    for (auto at = std::ranges::lower_bound(places, event.begin); at != places.end() && *at < event.end;
         ++at) {
      mended.append(plain, copied, *at - copied).append(no_break);
      copied = *at + 1;
    }
  }
  return mended.append(plain, copied);
}

std::string_view line_of(std::string_view text, std::size_t line) {
  for (; line > 1; --line) text = below_first_line(text);
  return text.substr(0, text.find('\n'));
}

// The cause, if the line shows it by itself.
std::string_view slip_in_line(std::string_view line) {
  const std::string_view words = trimmed(line);
  if (words.starts_with("```")) return "this is a Markdown fence: remove the line";
  if (words.starts_with("//") || words.starts_with("/*")) return "a comment starts with `#`";
  if (line.find('\t') < line.find_first_not_of(" \t"))
    return "a tab in the indentation: YAML is indented with spaces only";
  for (const std::string_view opening : {": !", "- !", "[!"}) {
    const std::size_t at = line.find(opening);
    if (at != nowhere && !line.substr(at + opening.size()).starts_with('!')) return bang_is_a_tag;
  }
  return "";
}

// The innermost that is open at the fault, if the rest of the text has too few to close it.
const YamlEvent* unclosed_bracket(std::string_view text, const std::vector<YamlEvent>& events) {
  std::vector<const YamlEvent*> open;
  for (const YamlEvent& event : events) {
    if (event.kind == YamlEvent::Kind::list || event.kind == YamlEvent::Kind::map) open.push_back(&event);
    if (event.kind == YamlEvent::Kind::end) open.pop_back();
  }
  for (; !open.empty(); open.pop_back()) {
    const std::string_view rest = text.substr(open.back()->begin);
    const std::string_view pair = open.back()->kind == YamlEvent::Kind::map ? "{}" : "[]";
    if (rest.starts_with(pair[0]) && std::ranges::count(rest, pair[0]) > std::ranges::count(rest, pair[1]))
      return open.back();
  }
  return nullptr;
}

// libfyaml speaks of YAML's grammar, and of the line where it gave up rather than that of the slip.
ConfigError in_plain_words(std::string_view text, const std::vector<YamlEvent>& events,
                           const YamlFault& fault, const Place& origin) {
  const auto says = [&](std::string_view words) { return fault.message.find(words) != nowhere; };
  const auto at = [&](std::size_t line, std::string_view cause) {
    return ConfigError({origin.file, line}, std::string(cause));
  };
  // A text without quotes runs on into the line of the slip.
  const bool runs_on = says("multiline plain");
  std::size_t line = fault.line;
  if (runs_on && line_of(text, line).find(": ") != nowhere) ++line;
  if (const std::string_view cause = slip_in_line(line_of(text, line)); !cause.empty())
    return at(line, cause);
  if (says("closing quote")) return at(line, unclosed_quote);
  if (says("quoted scalar")) {
    const std::size_t quote = text.find_first_of("\"'", events.empty() ? 0 : events.back().end);
    const auto opening = static_cast<std::size_t>(std::ranges::count(text.substr(0, quote), '\n')) + 1;
    if (opening < line) return at(opening, unclosed_quote);
  }
  if (says("trailing content")) return at(line, "there is text after a closing quote: quote the whole value");
  if (const YamlEvent* bracket = unclosed_bracket(text, events))
    return at(bracket->line, fmt::format("unclosed bracket: this `{}` has no match", text[bracket->begin]));
  if (const std::string_view faulty = line_of(text, line); faulty.find('|', faulty.find('{')) != nowhere)
    return at(line, "not valid YAML: put a game such as \"{1|{0|-1}}\" in quotes");
  if (runs_on || says("block mapping") || says("expected ':'") || says("'-' indicator") ||
      says("after mapping"))
    return at(line,
              "a `:` is missing or unexpected. Indent each key like its neighbours, give each a colon, and "
              "quote a text that holds `: `");
  if (says("invalid comment")) return at(line, "put a space before the `#` of a comment");
  return at(line, fmt::format("not valid YAML at column {}: {}", fault.column, fault.message));
}

}  // namespace

std::vector<YamlEvent> events_of_typed_yaml(std::string& text, const Place& origin) {
  text = with_plain_spaces(text, origin);
  YamlEvents parsed = yaml_events(text, origin);
  const auto mend = [&](const Gaps& gaps) {
    if (gaps.empty()) return;
    text = with_spaces(text, gaps);
    parsed = yaml_events(text, origin);
  };
  if (parsed.fault || has_cramped_lines(text, parsed.events)) mend(gaps_at_line_starts(text));
  mend(gaps_in_brackets(parsed.events));
  check_quoted_lines(text, parsed.events, origin);
  if (parsed.fault) throw in_plain_words(text, parsed.events, *parsed.fault, origin);
  return std::move(parsed.events);
}

}  // namespace gamesweep::jobs
