#include "jobs/input/graph/edge_list.hpp"

#include <spdlog/spdlog.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <deque>

#include "jobs/input/bounds.hpp"
#include "jobs/input/graph/dot.hpp"
#include "jobs/input/graph/edge_layout.hpp"
#include "jobs/input/text_file.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

class EdgeListBuilder {
 public:
  EdgeListBuilder(EdgeLayout layout, Place origin) : layout_(std::move(layout)), place_(std::move(origin)) {}

  void add_lines(std::string_view text) {
    names_.clear();
    rewritten_.clear();
    while (!text.empty()) {
      if (++place_.line <= layout_.lines_above) {
        take_edge_line(text);
      } else if (!layout_.take_plain_edge(text, names_)) {
        add_line(take_edge_line(text));
      }
    }
    numbers_.clear();
    graph_.vertices.add_all(names_, numbers_);
    for (std::size_t i = 0; i < numbers_.size(); i += 2)
      graph_.edges.push_back({numbers_[i], numbers_[i + 1]});
    if (graph_.edges.size() > max_edges)
      throw ConfigError(place_, "too many edges: the limit is " + std::to_string(max_edges));
  }

  EdgeList finish() { return std::move(graph_); }

 private:
  void add_line(std::string_view line) {
    if (line.empty()) return;
    if (layout_.header && line == layout_.header->line) return;  // Files that were joined repeat it.
    const auto separator = layout_.read_edge(line, fields_);
    if (!separator) {
      throw ConfigError(place_,
                        cited(line) +
                            " is not an edge: write two names a line, such as `a b`. Start a remark with "
                            "`#`; with more columns, head two of them `from` and `to`");
    }
    graph_.undirected |= *separator == "--";
    for (const std::string_view field : fields_) names_.push_back(with_single_quotes(field));
  }

  // Spreadsheets double a quote within a name.
  std::string_view with_single_quotes(std::string_view field) {
    if (field.find("\"\"") == std::string_view::npos) return field;
    std::string& name = rewritten_.emplace_back(field);
    for (std::size_t at = 0; (at = name.find("\"\"", at)) != std::string::npos; ++at) name.erase(at, 1);
    return name;
  }

  EdgeLayout layout_;
  Place place_;
  EdgeList graph_;
  Fields fields_;
  Fields names_;
  std::deque<std::string> rewritten_;  // Those of `names_` that are not in the text as they are.
  std::vector<std::uint32_t> numbers_;
};

// A data frame may write one column as 12 and the other as 12.0, which would cut the graph in two.
void refuse_twin_numbers(const VertexNames& vertices, const Place& origin) {
  for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
    const std::string_view name = vertices[vertex];
    if (name.ends_with(".0") && is_digit(name.front()) && vertices.find(name.substr(0, name.size() - 2))) {
      throw ConfigError(origin, cited(name) + " and " + cited(name.substr(0, name.size() - 2)) +
                                    " would be two vertices: write each number in one way");
    }
  }
}

EdgeList read_graph(const Place& origin) {
  TextReader reader(*origin.file, max_input_bytes);
  std::string block;
  std::string opening;
  // Two blocks, since a short file's last line comes alone if it has no line end.
  for (int i = 0; i < 2 && reader.next(block); ++i) opening += block;
  if (is_dot(opening)) {
    while (reader.next(block)) opening += block;
    return parse_dot(opening, origin);
  }
  EdgeLayout layout = find_edge_layout(opening);
  for (const std::string& title : layout.titles) {
    spdlog::warn("{}: {} is taken for a title, not an edge; start it with `#` to say so",
                 origin.file->string(), cited(title));
  }
  EdgeListBuilder builder(std::move(layout), origin);
  builder.add_lines(opening);
  while (reader.next(block)) builder.add_lines(block);
  EdgeList graph = builder.finish();
  refuse_twin_numbers(graph.vertices, origin);
  return graph;
}

}  // namespace

std::string EdgeList::fingerprint() const {
  std::string names;
  for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex)
    names.append(vertices[vertex]).push_back('\0');
  const XXH128_hash_t of_edges = XXH3_128bits(edges.data(), edges.size() * sizeof(Edge));
  names += fmt::format("{:016x}{:016x}", of_edges.high64, of_edges.low64);
  const XXH128_hash_t hash = XXH3_128bits(names.data(), names.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

EdgeList read_edge_list(const std::filesystem::path& file) {
  const Place origin{std::make_shared<const std::filesystem::path>(file)};
  EdgeList graph = read_graph(origin);
  if (graph.vertices.size() == 0) throw ConfigError(origin, "there are no edges in this file");
  return graph;
}

}  // namespace gamesweep::jobs
