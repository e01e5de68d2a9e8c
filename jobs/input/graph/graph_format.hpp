#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "jobs/input/error.hpp"
#include "jobs/input/graph/fields.hpp"
#include "jobs/input/text_file.hpp"

namespace gamesweep::jobs {

// The first four are lines of names. With `automatic`, the lines show which of the other three they are.
enum class GraphFormat : std::uint8_t { automatic, edges, csv, adjacency, dot, gml, graphml, dimacs, graph6 };

inline constexpr std::array<std::string_view, 9> graph_format_names{
    "auto", "edges", "csv", "adjacency", "dot", "gml", "graphml", "dimacs", "graph6"};

// What a user may say of a file that can be read in two ways.
struct GraphOptions {
  GraphFormat format = GraphFormat::automatic;
  std::optional<std::size_t> header;  // How many lines stand above the graph, comments not counted.
  std::optional<Separator> separator;
  std::optional<std::array<std::string, 2>> edge_columns;  // Titles, or numbers from 1.
  bool exact_names = false;                                // Even those that look like slips.
  std::string encoding = default_encoding;
};

// That of the file, in lower case and without the dot.
std::string extension_of(const Place& origin);

// By the opening of the file. Throws ConfigError for a format that is known but not read.
GraphFormat recognise_format(std::string_view opening, const Place& origin);

}  // namespace gamesweep::jobs
