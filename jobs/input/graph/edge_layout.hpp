#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How the lines of an edge list are read.
namespace gamesweep::jobs {

using Fields = std::vector<std::string_view>;

// Takes the next line from the text, without its comment. A row of separators alone comes out empty.
std::string_view take_edge_line(std::string_view& text);

struct EdgeLayout {
  struct Header {
    std::string line;
    std::size_t from = 0;  // The fields that hold an edge's ends.
    std::size_t to = 1;
    std::size_t width = 2;
  };

  std::string_view separator = " ";  // The usual one. A line may have another.
  std::optional<Header> header;
  std::size_t lines_above = 0;  // Before the first edge.
  std::vector<std::string> titles;

  // Leaves the two ends of the line's edge in `fields`. Returns the line's separator, or nothing if the line
  // is not an edge.
  std::optional<std::string_view> read_edge(std::string_view line, Fields& fields) const;
  // A short cut for nearly every line of a large file. If the text starts with a line of two plain names and
  // the usual separator, takes that line and appends the names.
  bool take_plain_edge(std::string_view& text, Fields& names) const;
};

// Finds the separator, and tells a title and a header from the edges, by the opening lines of a file.
EdgeLayout find_edge_layout(std::string_view opening);

}  // namespace gamesweep::jobs
