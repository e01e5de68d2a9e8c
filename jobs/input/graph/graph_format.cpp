#include "jobs/input/graph/graph_format.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "jobs/input/graph/dimacs.hpp"
#include "jobs/input/graph/dot.hpp"
#include "jobs/input/graph/fields.hpp"
#include "jobs/input/graph/gml.hpp"
#include "jobs/input/graph/graph6.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

// `{"nodes": ...`, `[{"source": ...` or Python's `{1: [2, 3]...`, but not the edge `{1, 2}`.
bool is_json_object(std::string_view text) {
  if (text.starts_with('[')) text = trimmed(text.substr(1));
  const std::size_t mark = text.find_first_of(":,}");
  return text.starts_with('{') && mark != std::string_view::npos && text[mark] == ':';
}

// Lines of `ID LABEL`, a line `#`, and then edges between those ids.
bool is_trivial_graph_format(std::string_view text) {
  std::set<std::string_view> ids;
  std::set<std::string_view> labels;
  Fields words;
  for (std::string_view line; !text.empty() && (line = trimmed(take_line(text))) != "#";) {
    split_at_blanks(line, words);
    if (words.empty() || line.starts_with('#') || !ids.insert(words[0]).second) return false;
    if (words.size() > 1) labels.insert(words[1]);
  }
  split_at_blanks(take_line(text), words);
  return words.size() > 1 && ids.contains(words[0]) && ids.contains(words[1]) && !labels.empty() &&
         std::ranges::none_of(labels, [&](std::string_view label) { return ids.contains(label); });
}

// A vertex and its number of neighbours, and then a line `NEIGHBOUR {...}` for each.
bool is_multiline_adjacency(std::string_view text) {
  Record vertex;
  Record neighbour;
  split_record(trimmed(take_line(text)), Separator::blank, vertex);
  split_record(trimmed(take_line(text)), Separator::blank, neighbour);
  if (vertex.fields.size() != 2 || !is_numeral(vertex.fields[1]) || neighbour.fields.size() != 2)
    return false;
  return neighbour.fields[1] == "{}" || neighbour.fields[1].starts_with("{'");
}

std::string_view foreign_format(std::string_view opening) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 21> openings{
      {{"%%matrixmarket", "Matrix Market"},
       {"*vertices", "Pajek"},
       {"*network", "Pajek"},
       {"*node data", "VNA"},
       {"leda.graph", "LEDA"},
       {"(tlp ", "Tulip"},
       {"dl n=", "UCINET DL"},
       {"dl n =", "UCINET DL"},
       {"dl\nn", "UCINET DL"},
       {"nodedef>", "GUESS GDF"},
       {">>planar_code", "plantri's planar code"},
       {">>edge_code", "plantri's edge code"},
       {"graph td\n", "Mermaid"},
       {"graph tb\n", "Mermaid"},
       {"graph lr\n", "Mermaid"},
       {"graph td;", "Mermaid"},
       {"graph lr;", "Mermaid"},
       {"flowchart ", "Mermaid"},
       {"@startuml", "PlantUML"},
       {"\\begin{tikzpicture}", "TikZ"},
       {"{\\rtf", "RTF"}}};
  std::string_view text = trimmed(opening);
  while ((text.starts_with('%') && !text.starts_with("%%")) || text.starts_with('#')) {
    take_line(text);
    text = trimmed(text);
  }
  const std::string start = lower_case(text.substr(0, 32));
  for (const auto& [words, name] : openings) {
    if (start.starts_with(words)) return name;
  }
  if (is_json_object(text)) return "JSON, or a Python dictionary";
  if (is_multiline_adjacency(text)) return "a multiline adjacency list of NetworkX";
  return is_trivial_graph_format(opening) ? "the Trivial Graph Format" : "";
}

[[noreturn]] void refuse_format(std::string_view name, const Place& origin) {
  throw ConfigError(origin,
                    "this is " + std::string(name) +
                        ", which is not read. Save the graph as an edge list, CSV, DOT, GML, GraphML, "
                        "DIMACS or graph6; if it is one of these, say which with `format`");
}

}  // namespace

GraphFormat recognise_format(std::string_view opening, const Place& origin) {
  const std::string_view text = trimmed(opening);
  const auto starts = [&](std::string_view words) { return text.starts_with(words); };
  if (starts("<?xml") || starts("<!") || starts("<graphml") || starts("<gexf") || starts("<html") ||
      starts("<svg")) {
    if (text.find("<graphml") != std::string_view::npos) return GraphFormat::graphml;
    refuse_format(text.find("<gexf") != std::string_view::npos ? "GEXF" : "XML other than GraphML", origin);
  }
  if (is_dot(opening)) return GraphFormat::dot;
  if (is_gml(opening)) return GraphFormat::gml;
  if (is_dimacs(opening)) return GraphFormat::dimacs;
  const std::string extension = lower_case(origin.file->extension().string());
  if (extension == ".g6" || extension == ".s6" || extension == ".d6" || is_graph6(opening))
    return GraphFormat::graph6;
  if (extension == ".metis") refuse_format("METIS", origin);
  if (const std::string_view name = foreign_format(opening); !name.empty()) refuse_format(name, origin);
  return GraphFormat::automatic;
}

}  // namespace gamesweep::jobs
