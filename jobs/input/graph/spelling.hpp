#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/graph/graph_format.hpp"

namespace gamesweep::jobs {

// The text as it is, with its accents composed, and with them decomposed. They all look the same.
std::vector<std::string> spellings_of(std::string_view name);

// Joins the vertices whose names differ only in how their accents are encoded, and refuses names that differ
// only as by a slip of the pen. Throws ConfigError.
void settle_spellings(EdgeList& graph, const GraphOptions& options, const Place& origin);

// For a text with two readings, of which `other` is the one that is not a name.
[[noreturn]] void refuse_name(const Place& place, std::string_view name, std::string_view other);

}  // namespace gamesweep::jobs
