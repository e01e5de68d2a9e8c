#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "jobs/input/graph/comments.hpp"

namespace gamesweep::jobs {

// How the lines of one file of names are read. It is decided once, from the file's opening.
struct EdgeLayout {
  enum class Shape : std::uint8_t {
    pairs,      // Two ends, or a chain of arrows.
    weighted,   // Two ends, and then numbers.
    columns,    // The ends stand in the fields `from` and `to`, among others.
    adjacency,  // A vertex, and then those to which it leads.
    headed,     // The same, with a colon or an arrow after the vertex.
  };

  Separator separator = Separator::blank;  // The usual one. A pair may have another.
  Shape shape = Shape::pairs;
  bool bracketed = false;  // Each line is a tuple, such as `(1, 2)`.
  CommentRule comments;

  std::size_t lines_above = 0;  // Before the first edge.
  std::string header;           // The line that names the columns, if there is one.
  std::size_t from = 0;
  std::size_t to = 1;
  std::size_t width = SIZE_MAX;  // The most fields of a line.

  enum class Reading : std::uint8_t {
    chain,          // Each field leads to the next.
    fan,            // The first field leads to each of the others, of which there may be none.
    pair_of_words,  // A chain, split at a blank although the file has delimiters.
    no_edge,
  };

  // Leaves the vertices of a line without a comment in the record.
  Reading read(std::string_view line, Record& record) const;

  // A short cut for nearly every line of a large file. If the text starts with a line of two plain names and
  // the usual separator, takes that line and appends the names.
  bool take_plain_edge(std::string_view& text, Fields& names) const;
};

// The first separator that cuts the line into exactly two names, which it leaves in the record.
std::optional<Separator> split_in_two(std::string_view line, Record& record);

// Where the colon after the first name of an adjacency line stands, or 0.
std::size_t colon_after_head(std::string_view line);

}  // namespace gamesweep::jobs
