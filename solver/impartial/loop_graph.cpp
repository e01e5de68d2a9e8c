#include "solver/impartial/loop_graph.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "solver/core/pace.hpp"

namespace gamesweep::impartial {
namespace {

// Loops are numbered by their shape: the sorted numbers of the loops inside. Shape 0 is the small loop.
// The recursion is shallow, since the board is small.
class LoopExplorer {
 public:
  LoopExplorer(Circle circle, Convention convention, Budget& budget)
      : circle_(circle), convention_(convention), pace_(budget) {
    shape_of({});
  }

  LoopGraph explore(const LoopBoard& board) {
    const auto& regions = board.regions();
    std::vector<Loops> insides(regions.size());
    for (std::size_t region = regions.size(); region-- > 0;) {
      insides[region].resize(regions[region].loops);
      if (region > 0) insides[regions[region].parent].push_back(shape_of(insides[region]));
    }
    node_of(shape_of(insides[0]));
    return std::move(graph_);
  }

 private:
  using Shape = std::size_t;
  using Loops = std::vector<Shape>;

  Shape shape_of(Loops inside) {
    std::ranges::sort(inside);
    const auto [entry, is_new] = shapes_.try_emplace(inside, shapes_.size());
    if (is_new) insides_.push_back(&entry->first);
    return entry->second;
  }

  [[nodiscard]] std::string text_of(Shape shape) const {
    const Loops& inside = *insides_[shape];
    const auto small = std::ranges::count(inside, 0);
    std::multiset<std::string> drawn;
    for (const Shape loop : inside) {
      if (loop != 0) drawn.insert("(" + text_of(loop) + ")");
    }
    std::string text = small > 0 || inside.empty() ? std::to_string(small) : "";
    for (const std::string& loop : drawn) text += loop;
    return text;
  }

  // Tries each way to put the remaining loops, from `next` on, into the circle or beside it.
  void choose(const Loops& loops, std::size_t next, Loops circled, Loops beside, std::set<Shape>& after) {
    pace_.step(200);
    if (next == loops.size()) {
      if (circled.size() < 3 || circled.size() > most_circled(circle_, loops.size())) return;
      beside.push_back(shape_of(circled));
      after.insert(shape_of(beside));
      return;
    }
    const auto alike = static_cast<std::size_t>(std::ranges::count(loops, loops[next]));
    beside.insert(beside.end(), alike, loops[next]);
    for (std::size_t taken = 0; taken < alike; ++taken) {
      choose(loops, next + alike, circled, beside, after);
      circled.push_back(loops[next]);
      beside.pop_back();
    }
    choose(loops, next + alike, circled, beside, after);
  }

  const std::set<Shape>& moves_of(Shape shape) {
    if (const auto known = moves_.find(shape); known != moves_.end()) return known->second;
    const Loops& loops = *insides_[shape];
    std::set<Shape> after;
    choose(loops, 0, {}, {}, after);
    for (std::size_t index = 0; index < loops.size(); ++index) {
      for (const Shape changed : moves_of(loops[index])) {
        Loops next = loops;
        next[index] = changed;
        after.insert(shape_of(next));
      }
    }
    return moves_[shape] = std::move(after);
  }

  std::size_t node_of(Shape shape) {
    if (const auto known = nodes_.find(shape); known != nodes_.end()) return known->second;
    LoopGraph::Node node{text_of(shape), convention_ == Convention::misere && moves_of(shape).empty()};
    for (const Shape after : moves_of(shape)) {
      node.successors.push_back(node_of(after));
      node.next_player_wins |= !graph_.nodes[node.successors.back()].next_player_wins;
    }
    graph_.nodes.push_back(std::move(node));
    return nodes_[shape] = graph_.nodes.size() - 1;
  }

  Circle circle_;
  Convention convention_;
  Pace pace_;
  std::map<Loops, Shape> shapes_;
  std::vector<const Loops*> insides_;
  std::map<Shape, std::set<Shape>> moves_;
  std::map<Shape, std::size_t> nodes_;
  LoopGraph graph_;
};

}  // namespace

bool has_small_graph(const LoopBoard& board) {
  Heap innermost = 0;
  for (const LoopBoard::Region& region : board.regions())
    innermost += region.small + (region.loops == 0 ? 1 : 0);
  return innermost <= LoopGraph::most_loops && board.regions().size() <= LoopGraph::most_loops;
}

LoopGraph loop_graph(const LoopBoard& board, Circle circle, Budget& budget, Convention convention) {
  if (!has_small_graph(board)) throw std::length_error("the game graph is too large");
  return LoopExplorer(circle, convention, budget).explore(board);
}

}  // namespace gamesweep::impartial
