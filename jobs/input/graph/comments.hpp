#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "jobs/input/graph/fields.hpp"

namespace gamesweep::jobs {

// Tells comments from names that hold a `#`. Between blanks, `#` always starts a comment. Where names may
// have spaces, as in CSV, `# a remark` is a comment while `berth #1` and `#7` are names.
struct CommentRule {
  Separator separator = Separator::blank;
  bool is_csv = false;    // The user said so: then only `# ` starts a comment.
  bool numbered = false;  // The vertices are numerals, so `#1,2` is an edge that was commented out.
  std::set<std::string, std::less<>> hashed_names;  // Those seen where no comment could stand.

  struct Stripped {
    std::string_view line;  // Empty also for a row of separators alone.
    bool doubtful = false;  // The comment could be a part of an edge.
  };

  [[nodiscard]] Stripped strip(std::string_view line) const;
  void learn_names(std::string_view line);
};

}  // namespace gamesweep::jobs
