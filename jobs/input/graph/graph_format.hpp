#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "jobs/input/error.hpp"
#include "jobs/input/text_file.hpp"

namespace gamesweep::jobs {

// The first four are lines of names. With `automatic`, the lines show which of the other three they are.
enum class GraphFormat : std::uint8_t { automatic, edges, csv, adjacency, dot, gml, graphml, dimacs, graph6 };

inline constexpr std::array<std::string_view, 9> graph_format_names{
    "auto", "edges", "csv", "adjacency", "dot", "gml", "graphml", "dimacs", "graph6"};

// What a user may say of a file that can be read in two ways.
struct GraphOptions {
  GraphFormat format = GraphFormat::automatic;
  std::optional<bool> header;  // True if the first line is not an edge, and false if it is.
  std::string encoding = default_encoding;
};

// By the opening of the file. Throws ConfigError for a format that is known but not read.
GraphFormat recognise_format(std::string_view opening, const Place& origin);

}  // namespace gamesweep::jobs
