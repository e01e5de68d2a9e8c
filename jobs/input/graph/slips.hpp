#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "jobs/input/graph/line_layout.hpp"

// Second readings of a file of names that show only once all of it is read.
namespace gamesweep::jobs {

struct LoneVertex {
  std::size_t line = 0;
  std::size_t vertex = 0;
};

// What the reader has noted beside the graph.
struct LineNotes {
  std::size_t first_line = 0;  // The first that is read as a part of the graph.
  std::string first_text;
  std::size_t lines = 0;
  std::vector<LoneVertex> lone;  // Names that stand alone on a line of an edge list.
  std::size_t lone_at_top = 0;   // How many of them stand above all edges.
};

// Throws ConfigError.
void refuse_slips(const EdgeList& graph, const LineNotes& notes, const LineLayout& layout,
                  const GraphOptions& options, const Place& origin);

}  // namespace gamesweep::jobs
