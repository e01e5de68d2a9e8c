#include "jobs/game/graph_keys.hpp"

namespace gamesweep::jobs {

std::vector<Key> with_graph_keys(std::vector<Key> keys) {
  keys.push_back({"header", "",
                  "Whether the first line of a graph's file stands above the graph, or how many lines do"});
  keys.push_back(
      {"format", "auto",
       "That of a graph's file: auto, edges, csv, adjacency, dot, gml, graphml, dimacs or graph6"});
  keys.push_back(
      {"separator", "", "Between names in a graph's file: arrow, tab, semicolon, comma, bar, dash or blank"});
  keys.push_back(
      {"edge_columns", "", "The two columns of a graph's file that hold an edge, by title or number"});
  keys.push_back({"names", "checked",
                  "checked, or exact: a name in a graph's file is a vertex even if it looks like a slip"});
  keys.push_back({"encoding", default_encoding,
                  "That of a graph's or map's file without a byte-order mark, such as windows-1252"});
  return keys;
}

GraphOptions graph_options(const Parameters& parameters) {
  GraphOptions options{static_cast<GraphFormat>(
      parameters["format"].choice({graph_format_names.begin(), graph_format_names.end()}))};
  if (parameters.has("header")) {
    const Setting header = parameters["header"];
    options.header = header.is_integer() ? static_cast<std::size_t>(header.integer(0, 1000))
                     : header.boolean()  ? 1
                                         : 0;
  }
  if (parameters.has("separator"))
    options.separator = static_cast<Separator>(
        parameters["separator"].choice({separator_names.begin(), separator_names.end()}));
  if (parameters.has("edge_columns")) {
    const Setting columns = parameters["edge_columns"];
    const std::vector<Setting> ends = columns.items();
    if (ends.size() != 2) columns.fail("expected two columns, such as `[from, to]` or `[2, 3]`");
    options.edge_columns = {ends[0].text(), ends[1].text()};
  }
  options.exact_names = parameters["names"].choice({"checked", "exact"}) == 1;
  const Setting encoding = parameters["encoding"];
  options.encoding = encoding.text();
  if (!is_encoding(options.encoding)) {
    encoding.fail("unknown encoding " + cited(options.encoding) +
                  ": expected a name such as `windows-1252`, `latin1`, `shift_jis` or `utf-16le`");
  }
  return options;
}

}  // namespace gamesweep::jobs
