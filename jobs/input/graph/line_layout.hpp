#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "jobs/input/graph/header.hpp"

namespace gamesweep::jobs {

// Takes the lines of a text in turn, or the items of a list such as `[(1, 2), (2, 3)]`.
struct LineSource {
  std::string_view text;
  bool is_list = false;
  std::size_t line = 0;  // Where the latest starts.
  std::size_t next_line = 1;

  std::string_view take();
};

// How the lines of one file of names are read. It is decided once, from the file's opening.
struct LineLayout {
  enum class Shape : std::uint8_t {
    table,      // Two ends, perhaps among other fields.
    chains,     // Names with arrows or dashes between them.
    adjacency,  // A vertex, and then those to which it leads.
    headed,     // The same, with a colon or an arrow after the vertex.
  };

  Shape shape = Shape::table;
  Separator separator = Separator::blank;  // If headed, that of the neighbours.
  Hashes hashes = Hashes::alone;
  bool bracketed = false;  // Each line is a tuple, such as `(1, 2)`.
  bool aligned = false;    // Empty fields only move the ends of an edge to the right.
  bool weighted = false;   // Numbers after an edge are weights, even where they could be names.
  Heading heading;

  // What the opening shows of the names. A head is the first name of a line that has more.
  std::set<std::string> head_patterns;
  std::set<std::string, std::less<>> hashed_names;  // Such as `#7`, where it cannot be a comment.
  bool heads_have_blanks = false;
  bool heads_have_commas = false;

  [[nodiscard]] bool is_like_head(std::string_view name) const {
    return head_patterns.contains(pattern_of(name));
  }
  // Without a last word that is a number, unless heads have one too.
  [[nodiscard]] std::string_view without_weight(std::string_view name) const;
};

inline constexpr std::string_view word_gaps = " \t,:=()[]{}";

// Such as `{'weight': 2}` or `[label=x]`.
bool is_attributes(std::string_view field);
std::string_view without_attributes(std::string_view name);

// Of `a: b c`, `a: [b, c]` or `a -> b, c`. A line with neither mark is all head.
std::pair<std::string_view, std::string_view> head_and_list(std::string_view line);

// The opening is the whole file if `is_whole`. Throws ConfigError.
LineLayout find_line_layout(LineSource opening, bool is_whole, const GraphOptions& options,
                            const Place& origin);

}  // namespace gamesweep::jobs
