#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "jobs/input/graph/edge_layout.hpp"
#include "jobs/input/graph/graph_format.hpp"

// Finds the layout of a file of names from a sample of its lines: the separator, then what stands above the
// edges, then what the fields of a line are. Each step warns where it could have decided otherwise.
namespace gamesweep::jobs {

struct SampledLine {
  std::string_view text;  // Without a comment, brackets or attributes.
  std::size_t number = 0;
  Fields fields;  // By the file's separator, without empty ones.
  Fields ends;    // Empty unless the line could be an edge, perhaps by another separator.
  Separator separator = Separator::blank;  // That of `ends`.
};

using SampledLines = std::span<const SampledLine>;

// `opening` is the whole file if `is_whole`. Throws ConfigError.
EdgeLayout find_edge_layout(std::string_view opening, bool is_whole, const GraphOptions& options,
                            const Place& origin);

// Tells titles and a header from the edges. Returns how many of the lines they are.
std::size_t find_heading(SampledLines lines, const GraphOptions& options, const Place& origin,
                         EdgeLayout& layout);

}  // namespace gamesweep::jobs
