#include "jobs/input/graph/table_slips.hpp"

#include <algorithm>

#include "jobs/text/names.hpp"

namespace gamesweep::jobs {

void refuse_twin_numbers(const VertexNames& vertices, const Place& origin) {
  for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
    const std::string_view name = vertices[vertex];
    if (name.ends_with(".0") && is_digit(name.front()) && vertices.find(name.substr(0, name.size() - 2))) {
      throw ConfigError(origin, cited(name) + " and " + cited(name.substr(0, name.size() - 2)) +
                                    " would be two vertices: write each number in one way");
    }
  }
}

bool counts_from_zero(std::string_view line, Separator separator) {
  Record record;
  split_record(line, separator, record);
  std::size_t column = 0;
  return is_delimiter(separator) && std::ranges::all_of(record.fields, [&](std::string_view field) {
           return field == std::to_string(column++);
         });
}

std::string_view sign_of_header(const EdgeList& graph, const std::vector<std::string>& first,
                                bool counts_columns) {
  if (first.size() == 1) return is_numeral(first[0]) ? "may count the vertices" : "";
  if (first.size() != 2 || graph.edges.size() < 3) return "";
  if (counts_columns) return "may name the columns, as pandas does";
  if (is_numeral(first[0]) && is_numeral(first[1]) && count_in(first[1]) + 1 == graph.edges.size() &&
      graph.vertices.size() <= count_in(first[0]) + 2) {
    return "may count the vertices and the edges";
  }
  const bool apart = std::none_of(graph.edges.begin() + 1, graph.edges.end(),
                                  [](EdgeList::Edge edge) { return edge.from < 2 || edge.to < 2; });
  return apart && !is_numeral(first[0]) ? "touches no other edge, and may name the columns" : "";
}

// The last row of a spreadsheet brings the last one or two new names.
void warn_of_total(const EdgeList& graph, const Place& origin) {
  for (std::size_t back = 1; back <= std::min<std::size_t>(2, graph.vertices.size()); ++back) {
    const std::size_t vertex = graph.vertices.size() - back;
    if (!find_name(graph.vertices[vertex], {"total", "totals", "grand total", "sum"})) continue;
    if (std::ranges::count(graph.edges, vertex, &EdgeList::Edge::to) > 0) continue;
    warn_at(origin, cited(graph.vertices[vertex]) +
                        " is read as a vertex. If its row only sums up a table, remove it");
  }
}

}  // namespace gamesweep::jobs
