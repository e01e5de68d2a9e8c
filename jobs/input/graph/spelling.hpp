#pragma once

#include <array>
#include <string>
#include <string_view>

#include "jobs/input/graph/edge_list.hpp"

namespace gamesweep::jobs {

// The text as it is, with its accents composed, and with them decomposed. All three look the same.
std::array<std::string, 3> spellings_of(std::string_view name);

// Joins the vertices whose names differ only in how their accents are encoded. Warns of names that differ
// only in case, spacing or a stray mark.
void settle_spellings(EdgeList& graph, const Place& origin);

}  // namespace gamesweep::jobs
