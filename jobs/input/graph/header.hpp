#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "jobs/input/graph/graph_format.hpp"

namespace gamesweep::jobs {

// A line of a file's opening that is no comment.
struct SampledLine {
  std::string_view text;
  std::size_t number = 0;
  Fields fields;
};

using SampledLines = std::span<const SampledLine>;

// What stands above the edges, and what that and the keys say of the columns.
struct Heading {
  std::size_t lines = 0;                   // Sampled ones.
  std::size_t last_line = 0;               // Its number in the file.
  std::string header;                      // The line that names the columns, if there is one.
  std::vector<std::string> possible_edge;  // The names in a header that could as well be vertices.

  std::size_t from = 0;
  std::size_t to = 1;
  bool has_named_ends = false;           // Then other columns say nothing of the graph, but for these:
  std::optional<std::size_t> type;       // Such as Gephi's, with `Undirected`.
  std::optional<std::size_t> direction;  // The same, and it may turn an edge round.
  std::optional<std::size_t> directed;   // True or false.
  std::size_t width = SIZE_MAX;          // The most fields of a line.
};

// Throws ConfigError.
Heading find_heading(SampledLines lines, Separator separator, const GraphOptions& options,
                     const Place& origin);

// Whether the other name belongs to the same series: it has the same pattern, or is the next letter.
bool is_kin(std::string_view name, std::string_view other);

// For a line with two readings. `other` is the one in which it is no part of the graph.
[[noreturn]] void refuse_first_line(const Place& place, std::string_view line, std::string_view other);

}  // namespace gamesweep::jobs
