#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/setting.hpp"

namespace gamesweep::jobs {

struct Document {
  Setting root;
  std::set<std::string> keys_with_anchors;  // Those of the root below which an anchor is defined.
};

// Parses one YAML or JSON document within the bounds of bounds.hpp, and applies `<<`. Throws ConfigError.
Document parse_yaml(std::string_view text, const Place& origin);

// A value of the command line: YAML if it starts with `[` or `{`, or else plain text.
Setting parse_word_value(std::string_view key, std::string_view value);
// A map of `KEY=VALUE` words.
Setting parse_words(const std::vector<std::string>& words);

}  // namespace gamesweep::jobs
