#include "jobs/input/graph/slips.hpp"

#include <algorithm>

#include "jobs/input/graph/spelling.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

// Fewer names above the edges may be a title or counts, rather than a list of the vertices.
constexpr std::size_t shortest_vertex_list = 3;

template <typename Test>
bool any_vertex(const EdgeList& graph, std::size_t first, Test test) {
  for (std::size_t vertex = first; vertex < graph.vertices.size(); ++vertex) {
    if (test(graph.vertices[vertex])) return true;
  }
  return false;
}

bool has_later_edge(const EdgeList& graph, std::uint32_t vertex) {
  return std::any_of(graph.edges.begin() + 1, graph.edges.end(),
                     [&](EdgeList::Edge edge) { return edge.from == vertex || edge.to == vertex; });
}

// `4 3` above three edges between at most four vertices.
bool may_be_counts(const EdgeList& graph, const Fields& fields) {
  if (!is_numeral(fields[0]) || !is_numeral(fields[1]) || count_in(fields[1]) + 1 != graph.edges.size())
    return false;
  std::size_t vertices = graph.vertices.size();
  for (const std::uint32_t end : {graph.edges[0].from, graph.edges[0].to})
    vertices -= has_later_edge(graph, end) ? 0 : 1;
  return vertices <= count_in(fields[0]);
}

// What else the first line may be; empty if nothing suggests itself.
std::string_view other_reading(const EdgeList& graph, const LineNotes& notes, const LineLayout& layout) {
  if (notes.lone_at_top > 0) return notes.lone_at_top < shortest_vertex_list ? "a title or a count" : "";
  if (graph.edges.size() < 2) return "";
  Fields words;
  split_at_any(graph.vertices[0], blanks, words);
  if (layout.shape != LineLayout::Shape::chains && !has_later_edge(graph, 0) &&
      is_one_of(lower_case(words[0]),
                "graph|digraph|figure|fig.|table|example|exercise|board|title|edges|"
                "vertices|nodes"))
    return "a title";
  if (layout.shape != LineLayout::Shape::table || layout.bracketed) return "";
  const Fields fields = fields_of(notes.first_text, layout.separator);
  if (may_be_counts(graph, fields)) return "the numbers of its vertices and edges";
  std::size_t column = 0;
  if (notes.first_line == 1 && is_delimiter(layout.separator) &&
      std::ranges::all_of(fields, [&](std::string_view field) { return field == std::to_string(column++); }))
    return "the numbers of the columns, as pandas writes them";
  const auto has_kin = [&](std::string_view name) {
    return any_vertex(graph, name.size() == 1 && !is_digit(name[0]) ? 0 : 2,
                      [&](std::string_view other) { return is_kin(name, other); });
  };
  const auto [from, to] = graph.edges[0];
  const bool has_weight = fields.size() > 2 && (is_number(fields.back()) || is_attributes(fields.back()));
  const bool is_apart = !has_weight && !has_later_edge(graph, from) && !has_later_edge(graph, to);
  return is_apart && !(has_kin(graph.vertices[from]) && has_kin(graph.vertices[to]))
             ? "a header or a title, since it touches no other edge"
             : "";
}

void refuse_half_edges(const EdgeList& graph, const LineNotes& notes, bool top_is_settled,
                       const Place& origin) {
  if (notes.lone.empty()) return;
  std::vector<bool> has_edge(graph.vertices.size());
  bool numbered = true;
  for (const auto& [from, to] : graph.edges) has_edge[from] = has_edge[to] = true;
  for (std::size_t vertex = 0; vertex < has_edge.size() && numbered; ++vertex)
    numbered = !has_edge[vertex] || is_numeral(graph.vertices[vertex]);
  const bool lists_vertices = top_is_settled || notes.lone_at_top >= shortest_vertex_list;
  for (std::size_t at = lists_vertices ? notes.lone_at_top : 0; at < notes.lone.size(); ++at) {
    const auto [line, vertex] = notes.lone[at];
    const std::string_view name = graph.vertices[vertex];
    if (has_edge[vertex])
      refuse_name({origin.file, line}, name,
                  "half an edge, since it stands alone here and has edges elsewhere");
    if (numbered && !is_numeral(name)) refuse_name({origin.file, line}, name, "a remark among numbers");
  }
}

// `a,b;c`, where `b` and `c` are vertices, and no edge starts at a name that is written so.
void refuse_lists_in_cells(const EdgeList& graph, const Place& origin) {
  constexpr std::string_view marks = ",;|";
  const VertexNames& names = graph.vertices;
  Fields words;
  for (std::size_t vertex = 0; vertex < names.size(); ++vertex) {
    split_at_any(names[vertex], marks, words);
    if (words.size() < 2 || !std::ranges::all_of(words, [&](std::string_view word) {
          return names.find(trimmed(word)).has_value();
        }))
      continue;
    if (std::ranges::none_of(graph.edges,
                             [&](EdgeList::Edge edge) { return has_any(names[edge.from], marks); }))
      refuse_name(origin, names[vertex], "several, of which each then needs a line");
    return;
  }
}

// What spreadsheets and data frames write in place of a name.
void refuse_table_words(const EdgeList& graph, const Place& origin) {
  Fields words;
  split_at_any("NA|NaN|nan|NULL|None|<NA>|#N/A|#REF!|#VALUE!|#DIV/0!|#NAME?|#NUM!|-|--|?", "|", words);
  for (const std::string_view word : words) {
    if (graph.vertices.find(word)) refuse_name(origin, word, "a mark for a missing one");
  }
  split_at_any("Total|TOTAL|total|Total:|Totals|Grand Total|Grand total|Subtotal|Sum|Sum:|SUM|sum", "|",
               words);
  for (const std::string_view word : words) {
    const std::optional<std::uint32_t> vertex = graph.vertices.find(word);
    if (vertex && std::ranges::count(graph.edges, *vertex, &EdgeList::Edge::to) == 0)
      refuse_name(origin, word, "the start of a row that sums up the table");
  }
}

}  // namespace

void refuse_slips(const EdgeList& graph, const LineNotes& notes, const LineLayout& layout,
                  const GraphOptions& options, const Place& origin) {
  const Heading& heading = layout.heading;
  if (std::ranges::any_of(heading.possible_edge,
                          [&](const std::string& name) { return graph.vertices.find(name).has_value(); }))
    refuse_first_line({origin.file, heading.last_line}, heading.header, "a header");
  const bool is_adjacency = layout.shape == LineLayout::Shape::adjacency;
  if (is_adjacency && options.format == GraphFormat::automatic && notes.lines != graph.vertices.size())
    throw ConfigError(origin,
                      "each line may be a vertex with its neighbours, or an edge with other fields after it. "
                      "Add `format: adjacency` or `format: edges`");
  if (!options.header && heading.last_line == 0 && !is_adjacency) {
    if (const std::string_view other = other_reading(graph, notes, layout); !other.empty())
      refuse_first_line({origin.file, notes.first_line}, notes.first_text, other);
  }
  if (options.exact_names) return;
  refuse_table_words(graph, origin);
  if (is_delimiter(layout.separator)) refuse_lists_in_cells(graph, origin);
  refuse_half_edges(graph, notes, options.header == 0, origin);
}

}  // namespace gamesweep::jobs
