#include "jobs/input/graph/graph_file.hpp"

#include <utility>

#include "jobs/input/bounds.hpp"
#include "jobs/input/graph/dimacs.hpp"
#include "jobs/input/graph/dot.hpp"
#include "jobs/input/graph/edge_lines.hpp"
#include "jobs/input/graph/gml.hpp"
#include "jobs/input/graph/graph6.hpp"
#include "jobs/input/graph/graphml.hpp"
#include "jobs/input/graph/spelling.hpp"
#include "jobs/input/text_file.hpp"

namespace gamesweep::jobs {
namespace {

EdgeList read_one_graph(GraphFormat format, std::string opening, TextReader& rest,
                        const GraphOptions& options, const Place& origin) {
  if (format == GraphFormat::graphml) return read_graphml(std::move(opening), rest, origin);
  if (format == GraphFormat::dimacs) return read_dimacs(std::move(opening), rest, origin);
  if (format != GraphFormat::dot && format != GraphFormat::gml)
    return read_edge_lines(std::move(opening), rest, options, origin);
  rest.append_rest(opening);
  return format == GraphFormat::dot ? parse_dot(opening, origin) : parse_gml(opening, origin);
}

}  // namespace

void read_graph_file(const std::filesystem::path& file, const GraphOptions& options,
                     const std::function<void(EdgeList)>& visit) {
  const Place origin{std::make_shared<const std::filesystem::path>(file)};
  const std::string name = as_utf8(file.filename().string());
  TextReader reader(file, max_input_bytes, options.encoding);
  std::string opening;
  std::string block;
  // Two blocks, since a short file's last line comes alone if it has no line end.
  for (int i = 0; i < 2 && reader.next(block); ++i) opening += block;
  const GraphFormat format =
      options.format == GraphFormat::automatic ? recognise_format(opening, origin) : options.format;
  if (format == GraphFormat::graph6) return read_graph6(std::move(opening), reader, origin, name, visit);

  EdgeList graph = read_one_graph(format, std::move(opening), reader, options, origin);
  if (graph.vertices.size() == 0) throw ConfigError(origin, "there are no edges in this file");
  graph.name = name;
  settle_spellings(graph, origin);
  visit(std::move(graph));
}

}  // namespace gamesweep::jobs
