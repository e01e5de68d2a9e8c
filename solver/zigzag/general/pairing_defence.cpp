#include "solver/zigzag/general/pairing_defence.hpp"

#include "solver/zigzag/general/pairing.hpp"

namespace gamesweep::zigzag {

PairingDefence pairing_defence(const Rules& rules, const Position& position) {
  const bool applies = rules.stuck == Stuck::draw || rules.stuck == Stuck::loses;
  if (!applies || rules.board.size() > max_searched_cells) return {};
  using Graph = BitGraph<widest_words>;
  const Graph graph(rules.board);
  const auto doors = [&](Side side) { return graph.neighbours(index(rules.goal(side))); };
  const Side attacker = position.to_move();
  if (doors(attacker).test(index(position.token()))) return {};

  const Graph::Bits free = graph.cells() - Graph::bits_of(position.path) - Graph::bits_of(rules.goals);
  Graph::Bits entries = free - doors(other(attacker));
  Graph::Bits answers = free - doors(attacker);
  const Graph::Bits moves = graph.neighbours(index(position.token())) & entries;
  graph.keep_walks(moves, entries, answers);
  Pairing pairing(graph);
  const Graph::Bits useless = pairing.paired_cells(entries, answers, !two_colouring(rules.board));

  PairingDefence defence{.pairs = pairing.pairs_of(useless), .settles_all = (moves - useless).none()};
  (moves & useless).for_each([&](std::size_t move) { defence.settled_moves.push_back(cell_at(move)); });
  return defence;
}

}  // namespace gamesweep::zigzag
