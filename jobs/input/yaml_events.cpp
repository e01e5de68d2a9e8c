#include "jobs/input/yaml_events.hpp"

// Where the header is split, its part on atomics does not compile as C++ (0.9.6).
#if __has_include(<libfyaml/libfyaml-core.h>)
#include <libfyaml/libfyaml-core.h>
#else
#include <libfyaml.h>
#endif

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <new>

#include "jobs/budget/memory_account.hpp"
#include "jobs/input/bounds.hpp"

namespace gamesweep::jobs {
namespace {

using EventKind = YamlEvent::Kind;

std::string token_text(fy_token* token) {
  std::size_t length = 0;
  const char* text = token == nullptr ? nullptr : fy_token_get_text(token, &length);
  return text == nullptr ? std::string() : std::string(text, length);
}

YamlEvent::Style style_of_scalar(fy_token* value) {
  switch (value == nullptr ? FYSS_PLAIN : fy_token_scalar_style(value)) {
    case FYSS_SINGLE_QUOTED:
    case FYSS_DOUBLE_QUOTED:
      return YamlEvent::Style::quoted;
    case FYSS_LITERAL:
      return YamlEvent::Style::literal;
    case FYSS_FOLDED:
      return YamlEvent::Style::folded;
    default:
      return YamlEvent::Style::plain;
  }
}

std::optional<YamlEvent> content_of(const fy_event& event) {
  switch (event.type) {
    case FYET_DOCUMENT_START:
      return YamlEvent{.kind = EventKind::document};
    case FYET_SCALAR:
      return YamlEvent{.kind = EventKind::scalar,
                       .style = style_of_scalar(event.scalar.value),
                       .text = token_text(event.scalar.value),
                       .anchor = token_text(event.scalar.anchor),
                       .tag = token_text(event.scalar.tag)};
    case FYET_ALIAS:
      return YamlEvent{.kind = EventKind::alias, .text = token_text(event.alias.anchor)};
    case FYET_SEQUENCE_START:
      return YamlEvent{.kind = EventKind::list,
                       .anchor = token_text(event.sequence_start.anchor),
                       .tag = token_text(event.sequence_start.tag)};
    case FYET_MAPPING_START:
      return YamlEvent{.kind = EventKind::map,
                       .anchor = token_text(event.mapping_start.anchor),
                       .tag = token_text(event.mapping_start.tag)};
    case FYET_SEQUENCE_END:
    case FYET_MAPPING_END:
      return YamlEvent{.kind = EventKind::end};
    default:
      return std::nullopt;
  }
}

class EventCollector {
 public:
  explicit EventCollector(std::string_view text) : text_(text) {}

  // False once the events are more, or deeper, than any config's.
  bool add(fy_event& source) {
    std::optional<YamlEvent> event = content_of(source);
    if (!event) return true;
    place(source, *event);
    if (event->kind == EventKind::end) {
      open_.pop_back();
    } else if (!open_.empty()) {
      event->in_brackets = open_.back().in_brackets;
      event->is_key = open_.back().is_map && open_.back().children++ % 2 == 0;
    }
    if (event->kind == EventKind::list || event->kind == EventKind::map) {
      const bool has_bracket =
          text_.substr(event->begin).starts_with(event->kind == EventKind::map ? '{' : '[');
      open_.push_back({event->kind == EventKind::map, has_bracket || event->in_brackets});
    }
    events.push_back(std::move(*event));
    return open_.size() <= max_config_depth && events.size() <= 3 * max_config_values;
  }

  std::vector<YamlEvent> events;

 private:
  struct Collection {
    bool is_map = false;
    bool in_brackets = false;
    std::size_t children = 0;
  };

  void place(fy_event& source, YamlEvent& event) const {
    const fy_mark* begin = fy_event_start_mark(&source);
    const fy_mark* end = fy_event_end_mark(&source);
    if (begin != nullptr && end != nullptr) {
      event.line = static_cast<std::size_t>(std::max(begin->line, 0)) + 1;
      event.begin = std::min(begin->input_pos, text_.size());
      event.end = std::clamp(end->input_pos, event.begin, text_.size());
    } else if (!events.empty()) {
      event.line = events.back().line;
      event.begin = event.end = events.back().end;
    }
  }

  std::string_view text_;
  std::vector<Collection> open_;
};

YamlFault first_fault(fy_diag* diagnostics) {
  void* position = nullptr;
  const fy_diag_error* error = fy_diag_errors_iterate(diagnostics, &position);
  if (error == nullptr) return {"it cannot be parsed"};
  return {error->msg, static_cast<std::size_t>(std::max(error->line, 1)),
          static_cast<std::size_t>(std::max(error->column, 1))};
}

// libfyaml holds all the tokens of a line before it gives out the first, and `operator new` does not see
// them. Signs within quotes and comments count here too, so these bounds are far looser than those on the
// events.
void check_signs(std::string_view text, const Place& origin) {
  constexpr std::size_t bytes_per_sign = 800;
  constexpr std::size_t most_open = 10'000;
  std::size_t line = 1;
  std::size_t open = 0;
  std::size_t signs = 0;
  std::size_t signs_above = 0;
  std::size_t most_in_line = 0;
  for (const char letter : text) {
    if (letter == '\n') {
      ++line;
      signs_above = signs;
    }
    const bool opens = letter == '[' || letter == '{';
    signs += opens || letter == ',' ? 1 : 0;
    open += opens ? 1 : 0;
    open -= open > 0 && (letter == ']' || letter == '}') ? 1 : 0;
    if (open > most_open) fail_too_deep({origin.file, line});
    if (signs > 2 * max_config_values) fail_too_many_values({origin.file, line});
    most_in_line = std::max(most_in_line, signs - signs_above);
  }
  note_allocation(most_in_line * bytes_per_sign);
}

}  // namespace

void fail_too_deep(const Place& place) {
  throw ConfigError(place, fmt::format("nested too deeply: the limit is {} levels", max_config_depth));
}

void fail_too_many_values(const Place& place) {
  throw ConfigError(place, fmt::format("too many values: the limit is {}, with every alias written out",
                                       max_config_values));
}

YamlEvents yaml_events(std::string_view text, const Place& origin) {
  if (text.empty()) return {};
  check_signs(text, origin);
  fy_diag_cfg reporting{};
  fy_diag_cfg_default(&reporting);
  reporting.fp = nullptr;
  reporting.output_fn = [](fy_diag*, void*, const char*, std::size_t) {};
  const std::unique_ptr<fy_diag, decltype(&fy_diag_destroy)> diagnostics(fy_diag_create(&reporting),
                                                                         &fy_diag_destroy);
  if (!diagnostics) throw std::bad_alloc();
  fy_diag_set_collect_errors(diagnostics.get(), true);

  // People close a bracket at the start of a line, where YAML wants it indented.
  fy_parse_cfg options{};
  options.flags =
      static_cast<fy_parse_cfg_flags>(  // NOLINT(clang-analyzer-optin.core.EnumCastOutOfRange): bits
          FYPCF_QUIET | FYPCF_SLOPPY_FLOW_INDENTATION | FYPCF_JSON_NONE);
  options.diag = diagnostics.get();
  const std::unique_ptr<fy_parser, decltype(&fy_parser_destroy)> parser(fy_parser_create(&options),
                                                                        &fy_parser_destroy);
  if (!parser || fy_parser_set_string(parser.get(), text.data(), text.size()) != 0) throw std::bad_alloc();

  const auto release = [&](fy_event* event) { fy_parser_event_free(parser.get(), event); };
  EventCollector collector(text);
  while (const std::unique_ptr<fy_event, decltype(release)> event{fy_parser_parse(parser.get()), release}) {
    if (!collector.add(*event)) return {std::move(collector.events)};
  }
  if (!fy_parser_get_stream_error(parser.get())) return {std::move(collector.events)};
  return {std::move(collector.events), first_fault(diagnostics.get())};
}

}  // namespace gamesweep::jobs
