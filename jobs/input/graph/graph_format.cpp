#include "jobs/input/graph/graph_format.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "jobs/input/graph/readers.hpp"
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
    split_at_any(line, blanks, words);
    if (words.empty() || line.starts_with('#') || !ids.insert(words[0]).second) return false;
    if (words.size() > 1) labels.insert(words[1]);
  }
  split_at_any(take_line(text), blanks, words);
  return words.size() > 1 && ids.contains(words[0]) && ids.contains(words[1]) && !labels.empty() &&
         std::ranges::none_of(labels, [&](std::string_view label) { return ids.contains(label); });
}

// A vertex and its number of neighbours, and then a line `NEIGHBOUR {...}` for each.
bool is_multiline_adjacency(std::string_view text) {
  const Fields vertex = fields_of(take_line(text), Separator::blank);
  const Fields neighbour = fields_of(take_line(text), Separator::blank);
  return vertex.size() == 2 && is_numeral(vertex[1]) && neighbour.size() == 2 &&
         (neighbour[1] == "{}" || neighbour[1].starts_with("{'"));
}

// Lines `# VERTEX`, each above lines `NEIGHBOUR WEIGHT`. As an edge list, its weights would be vertices.
bool is_large_graph_layout(std::string_view text) {
  std::set<std::string_view> vertices;
  std::set<std::string_view> neighbours;
  Fields words;
  while (!text.empty()) {
    split_at_any(take_line(text), blanks, words);
    if (words.empty()) continue;
    if (words.size() != 2 || (words[0] != "#" && (vertices.empty() || !is_number(words[1])))) return false;
    words[0] == "#" ? vertices.insert(words[1]) : neighbours.insert(words[0]);
  }
  return vertices.size() > 1 &&
         std::ranges::any_of(vertices, [&](std::string_view vertex) { return neighbours.contains(vertex); });
}

std::string_view foreign_format(std::string_view opening) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> openings{
      {{"%%matrixmarket", "Matrix Market"},
       {"*vertices|*network", "Pajek"},
       {"*node data", "VNA"},
       {"leda.graph", "LEDA"},
       {"(tlp ", "Tulip"},
       {"dl n=|dl n =|dl\nn", "UCINET DL"},
       {"nodedef>", "GUESS GDF"},
       {">>planar_code|>>edge_code", "a code of plantri"},
       {"graph td\n|graph tb\n|graph lr\n|graph td;|graph lr;|flowchart ", "Mermaid"},
       {"@startuml", "PlantUML"},
       {"\\begin{tikzpicture}", "TikZ"},
       {"{\\rtf", "RTF"}}};
  std::string_view text = trimmed(opening);
  while ((text.starts_with('%') && !text.starts_with("%%")) || text.starts_with('#')) {
    take_line(text);
    text = trimmed(text);
  }
  const std::string start = lower_case(text.substr(0, 32));
  Fields forms;
  for (const auto& [list, name] : openings) {
    split_at_any(list, "|", forms);
    if (std::ranges::any_of(forms, [&](std::string_view form) { return start.starts_with(form); }))
      return name;
  }
  if (is_json_object(text)) return "JSON, or a Python dictionary";
  if (is_multiline_adjacency(text)) return "a multiline adjacency list of NetworkX";
  if (is_large_graph_layout(opening)) return "LGL";
  return is_trivial_graph_format(opening) ? "the Trivial Graph Format" : "";
}

[[noreturn]] void refuse_format(std::string_view name, const Place& origin) {
  throw ConfigError(origin,
                    "this is " + std::string(name) +
                        ", which is not read. Save the graph as an edge list, CSV, DOT, GML, GraphML, "
                        "DIMACS or graph6; if it is one of these, say which with `format`");
}

}  // namespace

std::string extension_of(const Place& origin) {
  const std::string dotted = lower_case(origin.file->extension().string());
  return dotted.empty() ? dotted : dotted.substr(1);
}

GraphFormat recognise_format(std::string_view opening, const Place& origin) {
  const std::string_view text = trimmed(opening);
  const auto starts = [&](std::string_view words) { return text.starts_with(words); };
  const auto has = [&](std::string_view words) { return text.find(words) != std::string_view::npos; };
  if (starts("<") && (has("<graphml") || has(":graphml"))) return GraphFormat::graphml;
  if (starts("<?xml") || starts("<!") || starts("<gexf") || starts("<html") || starts("<svg")) {
    refuse_format(has("<gexf") ? "GEXF" : "XML other than GraphML", origin);
  }
  if (is_dot(opening)) return GraphFormat::dot;
  if (is_gml(opening)) return GraphFormat::gml;
  if (is_dimacs(opening)) return GraphFormat::dimacs;
  const std::string extension = extension_of(origin);
  if (is_one_of(extension, "g6|s6|d6") || is_graph6(opening)) return GraphFormat::graph6;
  if (extension == "adjlist") return GraphFormat::adjacency;
  if (extension == "metis" || extension == "lgl") refuse_format(extension == "lgl" ? "LGL" : "METIS", origin);
  if (const std::string_view name = foreign_format(opening); !name.empty()) refuse_format(name, origin);
  return GraphFormat::automatic;
}

}  // namespace gamesweep::jobs
