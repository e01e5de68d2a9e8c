#include "jobs/input/yaml_slips.hpp"

#include <algorithm>

#include "jobs/budget/memory_account.hpp"
#include "jobs/input/bounds.hpp"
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

std::size_t line_number_at(std::string_view text, std::size_t offset) {
  return static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

// From the start of that line to the end of the text.
std::string_view from_line(std::string_view text, std::size_t line) {
  for (; line > 1 && !text.empty(); --line)
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text;
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

// Spaces out the keys that start a line, and drops the tabs that stand for no indentation.
std::string with_tidy_lines(std::string_view text) {
  std::string tidy;
  for (; !text.empty(); text = from_line(text, 2)) {
    std::string line(first_line(text));
    const std::size_t content = std::min(line.find_first_not_of(" \t"), line.size());
    const std::size_t key = std::min(line.find_first_not_of(" \t-"), line.size());
    const bool is_blank = content == line.size() || line[content] == '#';
    std::replace(line.data() + (is_blank ? 0 : content), line.data() + key, '\t', ' ');
    const std::string_view rest = std::string_view(line).substr(key);
    if (starts_with_cramped_key(rest)) line.insert(key + key_length(rest) + 1, " ");
    tidy += line + '\n';
  }
  return tidy;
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
    const std::string_view below = from_line(text.substr(event.begin, event.end - event.begin), 2);
    return before.find_first_not_of(" -") == nowhere &&
           (trimmed(before).empty() || key_length(trimmed(below)) > 0);
  });
}

// `{a:1}` is the key `a:1` without a value.
std::string with_spaced_brackets(std::string_view text, const std::vector<YamlEvent>& events) {
  std::string spaced;
  std::size_t copied = 0;
  for (std::size_t at = 0; at + 1 < events.size(); ++at) {
    const YamlEvent& key = events[at];
    const YamlEvent& value = events[at + 1];
    if (!key.is_key || !key.in_brackets || key.style != YamlEvent::Style::plain ||
        !starts_with_cramped_key(key.text) || value.kind != YamlEvent::Kind::scalar ||
        value.begin != value.end || key.begin < copied) {
      continue;
    }
    const std::size_t gap = key.begin + key_length(key.text) + 1;
    spaced.append(text.substr(copied, gap - copied)).push_back(' ');
    copied = gap;
  }
  return spaced.append(text.substr(copied));
}

// `[3, 4]#note`
std::string with_spaced_comment(std::string text, const YamlFault& fault) {
  const std::size_t line = text.size() - from_line(text, fault.line).size();
  const std::size_t mark = text.find('#', line + fault.column - 1);
  if (fault.message.find("comment") != nowhere && mark != nowhere && text[mark - 1] != ' ')
    text.insert(mark, " ");
  return text;
}

[[noreturn]] void fail_unclosed_quote(const Place& origin, std::size_t line) {
  throw ConfigError({origin.file, line}, "unclosed quote: the quote that opens here has no match");
}

// A quoted text may go on over several lines, further in than its key. One that runs into the next key has
// lost its closing quote, and has taken that of a later line.
void check_quoted_lines(std::string_view text, const std::vector<YamlEvent>& events, const Place& origin) {
  for (std::size_t at = 1; at < events.size(); ++at) {
    const YamlEvent& event = events[at];
    if (event.style != YamlEvent::Style::quoted) continue;
    std::string_view rest = from_line(text.substr(event.begin, event.end - event.begin), 2);
    if (rest.empty()) continue;
    const std::size_t line = start_of_line(text, events[at - 1].is_key ? events[at - 1].begin : event.begin);
    const bool under_key = events[at - 1].is_key && !event.in_brackets;
    const std::size_t indent = text.find_first_not_of(under_key ? " -" : " ", line) - line;
    for (; !rest.empty(); rest = from_line(rest, 2)) {
      const std::size_t key = std::min(rest.find_first_not_of(" -{"), rest.size());
      if (rest.find_first_not_of(' ') <= indent && key_length(rest.substr(key)) > 0)
        fail_unclosed_quote(origin, event.line);
    }
  }
}

// libfyaml holds all the tokens of a line before it gives out the first, and `operator new` does not see
// them. Signs within quotes and comments count here too, so these bounds are far looser than those on the
// events.
void check_signs(std::string_view text, const Place& origin) {
  constexpr std::size_t bytes_per_sign = 800;
  constexpr std::size_t most_open = 10'000;
  std::size_t open = 0;
  std::size_t signs = 0;
  std::size_t most_in_line = 0;
  for (std::size_t line = 1; !text.empty(); ++line, text = from_line(text, 2)) {
    const std::size_t signs_above = signs;
    for (const char letter : first_line(text)) {
      const bool opens = letter == '[' || letter == '{';
      signs += opens || letter == ',' ? 1 : 0;
      open += opens ? 1 : 0;
      open -= open > 0 && (letter == ']' || letter == '}') ? 1 : 0;
      if (open > most_open) fail_too_deep({origin.file, line});
    }
    if (signs > 2 * max_config_values) fail_too_many_values({origin.file, line});
    most_in_line = std::max(most_in_line, signs - signs_above);
  }
  note_allocation(most_in_line * bytes_per_sign);
}

bool lacks_closing_bracket(std::string_view rest) {
  const auto count = [&](char letter) { return std::ranges::count(rest, letter); };
  return rest.starts_with('[') ? count('[') > count(']') : count('{') > count('}');
}

// Causes that show in the line itself.
std::string foreign_syntax(std::string_view line) {
  line = trimmed(line);
  if (line.starts_with("```")) return "this is a Markdown fence: remove the line";
  if (line.starts_with("//") || line.starts_with("/*")) return "a comment starts with `#`";
  if (line.find(": !") != nowhere && line.find(": !!") == nowhere) return std::string(bang_is_a_tag);
  return "";
}

[[noreturn]] void explain(std::string_view text, const YamlEvents& parsed, const Place& origin) {
  const YamlFault& fault = *parsed.fault;
  const auto says = [&](std::string_view words) { return fault.message.find(words) != nowhere; };
  const auto fail = [&](std::size_t line, const std::string& cause) {
    throw ConfigError({origin.file, line}, cause);
  };
  const std::size_t parsed_to = parsed.events.empty() ? 0 : parsed.events.back().end;
  // A slip just after a plain text may be reported at that text, or at the line after the slip.
  for (std::size_t line = line_number_at(text, parsed_to); line <= fault.line; ++line) {
    if (line + 2 < fault.line) continue;
    const std::string cause = foreign_syntax(first_line(from_line(text, line)));
    if (!cause.empty()) fail(line, cause);
  }
  const std::string_view faulty = first_line(from_line(text, fault.line));
  if (says("tab ") || faulty.find('\t') < faulty.find_first_not_of(" \t"))
    fail(fault.line, "a tab in the indentation: YAML is indented with spaces only");
  const std::size_t quote_line = line_number_at(text, text.find_first_of("\"'", parsed_to));
  if (says("closing quote") || (says("quoted scalar") && quote_line < fault.line))
    fail_unclosed_quote(origin, std::min(quote_line, fault.line));
  if (says("trailing content"))
    fail(fault.line, "there is text after a closing quote: quote the whole value");
  if (fault.open_bracket && lacks_closing_bracket(text.substr(*fault.open_bracket))) {
    fail(line_number_at(text, *fault.open_bracket),
         std::string("unclosed bracket: this `") + text[*fault.open_bracket] + "` has no match");
  }
  if (says("multiline") || says("nested block mapping") || says("expected ':'")) {
    const bool is_below = says("multiline") && faulty.find(": ") != nowhere;
    fail(fault.line + (is_below ? 1 : 0),
         "a `:` is missing or unexpected. Indent each key like its neighbours, give each a colon, and quote "
         "a text "
         "that holds `: `");
  }
  if (says("node content")) fail(fault.line, "there is stray text here, or a value is missing");
  const bool in_block = says("block") || says("expected key") || says("indent");
  throw ConfigError({origin.file, fault.line},
                    "not valid YAML: " + fault.message + (in_block ? "; check the indentation" : ""));
}

}  // namespace

void fail_too_deep(const Place& place) {
  throw ConfigError(place, "nested too deeply: the limit is " + std::to_string(max_config_depth) + " levels");
}

void fail_too_many_values(const Place& place) {
  throw ConfigError(place, "too many values: the limit is " + std::to_string(max_config_values) +
                               ", with every alias written out");
}

std::vector<YamlEvent> events_of_typed_yaml(std::string& text, const Place& origin) {
  // Text copied from web pages has no-break spaces.
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool no_break = text.compare(at, 2, "\u00a0") == 0;
    plain += no_break ? ' ' : text[at];
    at += no_break ? 1 : 0;
  }
  text = std::move(plain);
  check_signs(text, origin);
  constexpr int most_rounds = 64;
  for (int round = 0;; ++round) {
    YamlEvents parsed = yaml_events(text);
    std::string mended = with_spaced_brackets(text, parsed.events);
    if (mended == text && parsed.fault) mended = with_spaced_comment(text, *parsed.fault);
    if (mended == text && (parsed.fault || has_cramped_lines(text, parsed.events)))
      mended = with_tidy_lines(text);
    if (mended != text && round < most_rounds) {
      text = std::move(mended);
      continue;
    }
    check_quoted_lines(text, parsed.events, origin);
    if (parsed.fault) explain(text, parsed, origin);
    return std::move(parsed.events);
  }
}

}  // namespace gamesweep::jobs
