#include "jobs/input/graph/graph_file.hpp"

#include <utility>

#include "jobs/input/bounds.hpp"
#include "jobs/input/graph/readers.hpp"

namespace gamesweep::jobs {

void read_graph_file(const std::filesystem::path& file, const GraphOptions& options,
                     const std::function<void(EdgeList)>& visit) {
  GraphSource source{"",
                     TextReader(file, max_input_bytes, options.encoding),
                     options,
                     {std::make_shared<const std::filesystem::path>(file)}};
  // Two blocks, since a short file's last line comes alone if it has no line end.
  std::string block;
  for (int i = 0; i < 2 && source.rest.next(block); ++i) source.text += block;
  GraphFormat& format = source.options.format;
  if (format == GraphFormat::automatic) format = recognise_format(source.text, source.origin);
  const std::string name = as_utf8(file.filename().string());
  if (format == GraphFormat::graph6) return read_graph6(source, name, visit);

  EdgeList graph = format == GraphFormat::dot       ? read_dot(source)
                   : format == GraphFormat::gml     ? read_gml(source)
                   : format == GraphFormat::graphml ? read_graphml(source)
                   : format == GraphFormat::dimacs  ? read_dimacs(source)
                                                    : read_edge_lines(source);
  if (graph.vertices.size() == 0) throw ConfigError(source.origin, "there are no edges in this file");
  graph.name = name;
  std::string().swap(source.text);  // It may be the whole file.
  visit(std::move(graph));
}

}  // namespace gamesweep::jobs
