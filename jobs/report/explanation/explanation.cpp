#include "jobs/report/explanation/explanation.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

// Plays a line of moves while it lives, or goes to a bookmark.
class Excursion {
 public:
  Excursion(Match& match, const std::vector<std::string>& line) : match_(match), moves_(line.size()) {
    for (const std::string& move : line) match.play(move);
  }
  Excursion(Match& match, const std::function<void()>& bookmark) : match_(match), moves_(1) { bookmark(); }
  Excursion(const Excursion&) = delete;
  Excursion& operator=(const Excursion&) = delete;
  ~Excursion() {
    for (; moves_ > 0; --moves_) match_.undo();
  }

 private:
  Match& match_;
  std::size_t moves_;
};

// Breadth first, so that a merged node keeps its shortest line.
class Unfolding {
 public:
  Unfolding(Match& match, const Explanation& root, bool of_mover, Budget& budget)
      : match_(match),
        root_(root),
        of_mover_(of_mover),
        budget_(budget),
        graph_{of_mover ? root.mover : root.opponent, root.outcome != Outcome::draw} {}

  // Nothing if the budget ends.
  std::optional<StrategyGraph> unfold(std::size_t depth) && {
    edge_to_here({});
    for (std::size_t number = 0; number < graph_.nodes.size(); ++number) {
      const StrategyNode& node = graph_.nodes[number];
      if (node.ending || node.settled || node.depth >= depth) continue;
      const std::size_t deeper = node.depth + 1;
      const std::function<void()> bookmark = std::move(bookmarks_[number]);
      const Excursion there =
          bookmark ? Excursion(match_, bookmark) : Excursion(match_, graph_.line_to(node));
      const std::vector<std::string> moves =
          node.own_turn ? own_move() : match_.moves(most_strategy_nodes + 1);
      if (moves.empty() || budget_.exhausted()) return std::nullopt;
      for (const std::string& move : moves) {
        const Excursion step(match_, std::vector{move});
        const StrategyEdge edge = edge_to_here({.depth = deeper, .parent = number, .move = move});
        graph_.nodes[number].edges.push_back(edge);
      }
      if (moves.size() > most_strategy_nodes || graph_.nodes.size() > most_strategy_nodes)
        throw std::length_error("the strategy has over " + counted(most_strategy_nodes, "position"));
    }
    return std::move(graph_);
  }

 private:
  // With the opponent to move: an argument that needs no further moves, if it shows all that is claimed.
  [[nodiscard]] std::optional<Reason> settling_reason() const {
    std::optional<Ceiling> ceiling = match_.ending() ? std::nullopt : match_.ceiling();
    if (!ceiling || (graph_.wins && ceiling->at_best != Outcome::second)) return std::nullopt;
    return std::move(ceiling->reason);
  }

  // One that ends the explanation, or else the search's. Empty if the budget ends.
  std::vector<std::string> own_move() {
    constexpr std::size_t most_tried = 64;
    for (const std::string& move : match_.moves(most_tried)) {
      const Excursion step(match_, std::vector{move});
      if (settling_reason()) return {move};
    }
    const RatedMove best = match_.best_move(budget_);
    return best.value == Outcome::unknown ? std::vector<std::string>() : std::vector{best.move};
  }

  // `node` has the way here, and is filled in and kept if the position is new.
  StrategyEdge edge_to_here(StrategyNode node) {
    const bool movers_turn = node.depth % 2 == 0;
    Identity identity = match_.identity();
    const auto [known, fresh] =
        numbers_.emplace((movers_turn ? '0' : '1') + identity.up_to_mirrors, graph_.nodes.size());
    StrategyEdge edge{node.move, known->second};
    edge.mirrored = !fresh && exact_[edge.target] != identity.exact;
    if (!fresh) return edge;
    exact_.push_back(std::move(identity.exact));
    bookmarks_.push_back(match_.bookmark());
    node.position = match_.position();
    node.mover = movers_turn ? root_.mover : root_.opponent;
    node.own_turn = movers_turn == of_mover_;
    node.ending = match_.ending();
    if (!node.own_turn) node.settled = settling_reason();
    graph_.nodes.push_back(std::move(node));
    return edge;
  }

  Match& match_;
  const Explanation& root_;
  bool of_mover_;
  Budget& budget_;
  StrategyGraph graph_;
  std::unordered_map<std::string, std::size_t> numbers_;
  std::vector<std::string> exact_;                // Of each node.
  std::vector<std::function<void()>> bookmarks_;  // Likewise, until it is unfolded.
};

}  // namespace

std::size_t StrategyGraph::open_ends() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      nodes, [](const StrategyNode& node) { return node.edges.empty() && !node.ending && !node.settled; }));
}

std::vector<std::string> StrategyGraph::line_to(const StrategyNode& node) const {
  std::vector<std::string> line(node.depth);
  for (const StrategyNode* step = &node; step->depth > 0; step = &nodes[step->parent])
    line[step->depth - 1] = step->move;
  return line;
}

std::string result_text(Outcome outcome, const std::string& mover, const std::string& opponent) {
  if (outcome == Outcome::draw) return "a draw";
  if (outcome == Outcome::unknown) return "unknown";
  return (outcome == Outcome::first ? mover : opponent) + " wins";
}

Explanation explain(Match& match, std::size_t depth, Budget& budget) {
  const auto [mover, opponent] = match.players();
  Explanation found{match.position(), mover, opponent, Outcome::unknown, match.ending()};
  if (found.ending) {
    found.outcome = found.ending->outcome;
    return found;
  }
  found.outcome = match.best_move(budget).value;
  found.hints = match.hints(budget);
  found.reasons = match.reasons(found.hints, budget);
  if (depth == 0 || found.outcome == Outcome::unknown) return found;
  for (const bool of_mover : {true, false}) {
    if (found.outcome == (of_mover ? Outcome::second : Outcome::first)) continue;
    std::optional<StrategyGraph> graph = Unfolding(match, found, of_mover, budget).unfold(depth);
    if (!graph) {
      found.strategies.clear();
      break;
    }
    found.strategies.push_back(*std::move(graph));
  }
  return found;
}

}  // namespace gamesweep::jobs
