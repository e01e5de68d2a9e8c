#include <nlohmann/json.hpp>
#include <ostream>

#include "jobs/report/explanation/writers.hpp"

namespace gamesweep::jobs {
namespace {

using Json = nlohmann::ordered_json;

// ASCII, so that a terminal obeys none of it.
std::string dumped(const Json& json) { return json.dump(-1, ' ', true, Json::error_handler_t::replace); }

// Ends the object with a list that is written item by item: as one document, a strategy would take many times
// its own memory.
template <typename Items, typename Write>
void write_ending_in_list(std::ostream& out, Json object, const char* key, const Items& items, Write write) {
  constexpr std::string_view ending = "]}";
  object[key] = Json::array();
  const std::string text = dumped(object);
  out << text.substr(0, text.size() - ending.size());
  for (const auto& item : items) {
    out << (&item == items.data() ? "\n" : ",\n");
    write(item);
  }
  out << ending;
}

Json reason_json(const Reason& reason) {
  Json pairs = Json::array();
  if (const auto& board = reason.board) {
    for (const auto& [cell, answer] : board->pairs)
      pairs.push_back(Json::array({board->cell_name(cell), board->cell_name(answer)}));
  }
  return {{"text", reason.text}, {"pairs", std::move(pairs)}};
}

Json node_json(const StrategyGraph& graph, const StrategyNode& node) {
  Json moves = Json::array();
  for (const StrategyEdge& edge : node.edges)
    moves.push_back({{"move", edge.move}, {"to", edge.target}, {"mirrored", edge.mirrored}});
  return {{"line", node.depth <= longest_written_line ? Json(graph.line_to(node)) : Json()},
          {"parent", node.depth > 0 ? Json(node.parent) : Json()},
          {"move", node.depth > 0 ? Json(node.move) : Json()},
          {"position", node.position},
          {"to_move", node.mover},
          {"moves", std::move(moves)},
          {"end", node.ending ? Json(name(node.ending->outcome)) : Json()},
          {"settled", node.settled ? reason_json(*node.settled) : Json()}};
}

}  // namespace

void write_explanation_json(std::ostream& out, const Explanation& explanation) {
  Json moves = Json::array();
  for (const RatedMove& rated : explanation.hints.moves)
    moves.push_back(
        {{"move", rated.move}, {"value", move_value_name(rated.value)}, {"detail", rated.detail}});
  Json reasons = Json::array();
  for (const Reason& reason : explanation.reasons) reasons.push_back(reason_json(reason));
  const auto write_graph = [&](const StrategyGraph& graph) {
    write_ending_in_list(
        out, {{"player", graph.player}, {"wins", graph.wins}, {"complete", graph.open_ends() == 0}}, "nodes",
        graph.nodes, [&](const StrategyNode& node) { out << dumped(node_json(graph, node)); });
  };
  write_ending_in_list(out,
                       {{"position", explanation.position},
                        {"to_move", explanation.mover},
                        {"outcome", name(explanation.outcome)},
                        {"moves", std::move(moves)},
                        {"all_moves", explanation.hints.complete},
                        {"reasons", std::move(reasons)}},
                       "strategies", explanation.strategies, write_graph);
  out << '\n';
}

}  // namespace gamesweep::jobs
