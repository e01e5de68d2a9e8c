#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/graph/edge_list.hpp"

namespace gamesweep::jobs {

// The text as it is, with its accents composed, and with them decomposed. They all look the same.
std::vector<std::string> spellings_of(std::string_view name);

// Joins the vertices whose names differ only in how their accents are encoded. Warns of names that differ
// only in case, spacing or a stray mark.
void settle_spellings(EdgeList& graph, const Place& origin);

}  // namespace gamesweep::jobs
