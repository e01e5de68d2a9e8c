#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "jobs/input/graph/edge_list.hpp"
#include "jobs/input/graph/fields.hpp"

// What spreadsheets and data frames leave in a list of edges, and what shows only once all of it is read.
namespace gamesweep::jobs {

// One column may write 12 and the other 12.0, which would cut the graph in two. Throws ConfigError.
void refuse_twin_numbers(const VertexNames& vertices, const Place& origin);

// `0,1` or `0,1,2`, as pandas heads columns without names.
bool counts_from_zero(std::string_view line, Separator separator);

// Why the first line, which has been read as a part of the graph, may be a header; empty if nothing suggests
// it.
std::string_view sign_of_header(const EdgeList& graph, const std::vector<std::string>& first,
                                bool counts_columns);

void warn_of_total(const EdgeList& graph, const Place& origin);

}  // namespace gamesweep::jobs
