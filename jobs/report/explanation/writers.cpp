#include "jobs/report/explanation/writers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

#include "jobs/report/terminal/play.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::size_t most_settled_boards = 12;

std::string first_sentence(const std::string& text) { return text.substr(0, text.find(". ")); }

std::string strategy_title(const StrategyGraph& graph) {
  return fmt::format("How {} {}", graph.player, graph.wins ? "wins" : "avoids defeat");
}

// Empty if the node has moves.
std::string leaf_text(const StrategyNode& node, const Explanation& explanation) {
  const std::string& waiter = node.mover == explanation.mover ? explanation.opponent : explanation.mover;
  if (node.ending) return "the end: " + result_text(node.ending->outcome, node.mover, waiter);
  if (node.settled) return first_sentence(node.settled->text) + (node.settled->board ? ", by a pairing" : "");
  return node.edges.empty() ? "and so on" : "";
}

std::vector<Figure> settled_figures(const StrategyGraph& graph) {
  std::vector<Figure> figures;
  for (std::size_t number = 0; number < graph.nodes.size() && figures.size() < most_settled_boards;
       ++number) {
    const StrategyNode& node = graph.nodes[number];
    if (!node.settled || !node.settled->board || node.depth == 0) continue;
    figures.push_back(
        {fmt::format("[{}] {}", number, first_sentence(node.settled->text)), "", *node.settled->board});
  }
  return figures;
}

void write_paragraph(std::ostream& out, const std::string& text, const TerminalStyle& style) {
  for (const std::string& line : wrapped_lines(terminal_text(text), style.width)) out << line << '\n';
}

void write_boards(std::ostream& out, const std::vector<Figure>& figures, const TerminalStyle& style) {
  if (figures.empty()) return;
  out << '\n';
  print_figures(out, figures, style);
  for (const LegendEntry& entry : legend_of(figures)) out << "  " << legend_text({entry}, style) << '\n';
}

void write_strategy(std::ostream& out, const StrategyGraph& graph, const Explanation& explanation,
                    const TerminalStyle& style) {
  out << '\n' << terminal_text(strategy_title(graph)) << ": " << counted(graph.nodes.size(), "position");
  out << (graph.open_ends() == 0 ? ", and complete\n" : "; --depth shows more\n");
  for (std::size_t number = 0; number < graph.nodes.size(); ++number) {
    const StrategyNode& node = graph.nodes[number];
    std::vector<std::string> moves;
    moves.reserve(node.edges.size());
    for (const StrategyEdge& edge : node.edges)
      moves.push_back(fmt::format("{} -> [{}]{}", edge.move, edge.target, edge.mirrored ? " mirrored" : ""));
    const std::string way = node.depth <= longest_written_line
                                ? fmt::format("{}", fmt::join(graph.line_to(node), " "))
                                : fmt::format("[{}] and {}", node.parent, node.move);
    const std::string place = node.depth == 0 ? "now" : "after " + way;
    const std::string next = moves.empty()
                                 ? leaf_text(node, explanation)
                                 : fmt::format("{} {} {}", node.mover, node.own_turn ? "plays" : "may play",
                                               fmt::join(moves, ";  "));
    out << terminal_text(fmt::format("  [{}] {}: {}", number, place, next)) << '\n';
  }
  write_boards(out, settled_figures(graph), style);
}

// In a DOT label a backslash starts an escape.
std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : terminal_text(text)) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

}  // namespace

void write_explanation_text(std::ostream& out, const Explanation& explanation, const TerminalStyle& style) {
  write_paragraph(out, explanation.position, style);
  if (explanation.ending) write_paragraph(out, explanation.ending->reason, style);
  write_paragraph(out,
                  fmt::format("With best play: {}.",
                              result_text(explanation.outcome, explanation.mover, explanation.opponent)),
                  style);
  if (!explanation.ending) out << '\n';
  print_hints(out, explanation.hints);
  for (const Reason& reason : explanation.reasons) {
    out << '\n';
    write_paragraph(out, reason.text, style);
    if (reason.board) write_boards(out, {{.content = *reason.board}}, style);
  }
  for (const StrategyGraph& graph : explanation.strategies) write_strategy(out, graph, explanation, style);
}

void write_explanation_dot(std::ostream& out, const Explanation& explanation) {
  out << "digraph strategy {\n  node [shape=box];\n";
  for (std::size_t part = 0; part < explanation.strategies.size(); ++part) {
    const StrategyGraph& graph = explanation.strategies[part];
    out << fmt::format("  subgraph cluster_{} {{\n    label={};\n", part, dot_string(strategy_title(graph)));
    for (std::size_t number = 0; number < graph.nodes.size(); ++number) {
      const StrategyNode& node = graph.nodes[number];
      const std::string label = node.edges.empty() ? leaf_text(node, explanation) : node.mover + " to move";
      out << fmt::format("    n{}_{} [label={}, tooltip={}{}];\n", part, number, dot_string(label),
                         dot_string(node.position), node.own_turn ? ", style=rounded" : "");
      for (const StrategyEdge& edge : node.edges) {
        out << fmt::format("    n{0}_{1} -> n{0}_{2} [label={3}{4}];\n", part, number, edge.target,
                           dot_string(edge.move + (edge.mirrored ? " (mirrored)" : "")),
                           edge.mirrored ? ", style=dashed" : "");
      }
    }
    out << "  }\n";
  }
  out << "}\n";
}

std::vector<Figure> explanation_figures(const Explanation& explanation) {
  std::vector<Figure> figures;
  for (const Reason& reason : explanation.reasons) {
    if (reason.board) figures.push_back({first_sentence(reason.text), "", *reason.board});
  }
  for (const StrategyGraph& graph : explanation.strategies) {
    for (Figure& figure : settled_figures(graph)) figures.push_back(std::move(figure));
  }
  return figures;
}

}  // namespace gamesweep::jobs
