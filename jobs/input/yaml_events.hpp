#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/error.hpp"

// What libfyaml makes of a text, in plain C++.
namespace gamesweep::jobs {

struct YamlEvent {
  enum class Kind : std::uint8_t { document, scalar, alias, list, map, end };
  enum class Style : std::uint8_t { plain, quoted, literal, folded };

  Kind kind = Kind::scalar;
  Style style = Style::plain;
  bool in_brackets = false;  // It stands within `[]` or `{}`.
  bool is_key = false;
  std::string text;  // Of a scalar, or the anchor that an alias names.
  std::string anchor;
  std::string tag;
  std::size_t line = 1;
  // Offsets in the source. A missing value begins and ends where the event before it ends.
  std::size_t begin = 0;
  std::size_t end = 0;
};

// In libfyaml's words, and where it noticed.
struct YamlFault {
  std::string message;
  std::size_t line = 1;
  std::size_t column = 1;
};

struct YamlEvents {
  std::vector<YamlEvent> events;  // Up to the fault, or to the first that is beyond the bounds of a config.
  std::optional<YamlFault> fault;
};

// Throws ConfigError only for a text that is far beyond the bounds of a config.
YamlEvents yaml_events(std::string_view text, const Place& origin);

[[noreturn]] void fail_too_deep(const Place& place);
[[noreturn]] void fail_too_many_values(const Place& place);

}  // namespace gamesweep::jobs
