#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "solver/zigzag/general/duel.hpp"
#include "solver/zigzag/general/wings.hpp"

namespace gamesweep::zigzag {

// `stuck: draw` on any board: can the attacker force a win? The attacker's goal and its doors are *traps*,
// and the attacker wins exactly when the defender has nothing else left to enter. A cell beside a trap is a
// *finish*. As in `GeographyGame`, a cell is closed to the attacker once entering it is known not to win.
template <std::size_t Words>
class PursuitGame : public Duel<Words> {
 public:
  using Bits = Bitboard<Words>;
  using Duel<Words>::Duel;
  static constexpr std::uint32_t layout = 0x5055'5201;

  struct Node {
    Bits ours;    // Open to the attacker.
    Bits theirs;  // Open to the defender, and no trap.
    Bits traps;   // Free ones.
    Bits moves;
    std::uint16_t token = 0;
    std::uint8_t turn = 0;
    std::uint8_t attacker = 0;
  };

  // All but the token, the turn and the moves. `free` has no goal.
  [[nodiscard]] Node cells_among(const Bits& free, std::size_t attacker) const {
    return {.ours = free - this->doors(1 - attacker),
            .theirs = free - this->doors(attacker),
            .traps = (free & this->doors(attacker)) | this->goal(attacker),
            .attacker = static_cast<std::uint8_t>(attacker)};
  }

  // Which cells are traps follows from the attacker, so they can share a set with `theirs`.
  [[nodiscard]] static std::array<Bits, 2> open_cells(const Node& node) {
    return {node.ours, node.theirs | node.traps};
  }
  [[nodiscard]] static std::uint32_t situation(const Node& node) { return node.attacker * 2U + node.turn; }
  [[nodiscard]] static auto key(const Node& node) {
    return Duel<Words>::pack(open_cells(node), node.token * 4U + situation(node));
  }

  [[nodiscard]] static bool wish(const Node& node) { return node.turn == node.attacker; }

  Verdict play(const Node& node, std::size_t move, Node& child) const {
    const Bits token = Bits::single(move);
    child = {.ours = node.ours - token,
             .theirs = node.theirs - token,
             .traps = node.traps - token,
             .token = static_cast<std::uint16_t>(move),
             .turn = static_cast<std::uint8_t>(1 - node.turn),
             .attacker = node.attacker};
    const bool attacks = wish(child);
    if (!attacks && moves_of(child).none()) return verdict_of((graph().neighbours(move) & child.traps).any());
    for (Bits before; before != child.ours || before.none();) {
      if (!keep_reachable_cells(child)) return Verdict::no;
      before = child.ours;
      const Bits finishes = graph().around(child.traps) & child.ours;
      if (!keep_ways_to(finishes, child)) return Verdict::no;
      close_mouths(child);
      if (child.ours == before) close_wings(finishes, child);
    }
    child.moves = moves_of(child);
    // Each open cell leads to a finish, so one without a reply is a finish itself.
    return attacks && (child.moves - graph().around(child.theirs)).any() ? Verdict::yes : Verdict::unknown;
  }

  // Leave few replies.
  [[nodiscard]] static int rank(const Node& child) { return 6 * child.moves.count(); }

 private:
  using Duel<Words>::graph;

  [[nodiscard]] Bits moves_of(const Node& node) const {
    return graph().neighbours(node.token) & (wish(node) ? node.ours : node.theirs);
  }

  // Nothing counts but what a walk in turns can reach. False if that leaves the attacker no trap.
  bool keep_reachable_cells(Node& node) const {
    const Bits moves = moves_of(node);
    wish(node) ? graph().keep_walks(moves, node.ours, node.theirs)
               : graph().keep_walks(moves, node.theirs, node.ours);
    node.traps &= graph().around(node.ours);
    return node.traps.any();
  }

  // A win needs a walk in turns to a finish. False if the defender can step off all such walks now.
  bool keep_ways_to(const Bits& finishes, Node& node) const {
    Bits leading = node.theirs;
    graph().keep_walks(finishes, node.ours, leading);
    return wish(node) || (moves_of(node) - leading).none();
  }

  // If the attacker enters the only way into a cell of theirs, the defender goes on, and the attacker is
  // stuck. The cell must be sure to be free then: closed to the attacker, or without another neighbour.
  void close_mouths(Node& node) const {
    const Bits token = Bits::single(node.token);
    const Bits two_ways = graph().template crowding<2>(wish(node) ? node.ours : node.ours | token)[1];
    const Bits two_neighbours = graph().template crowding<2>(node.ours | node.theirs | token)[1];
    node.ours -= graph().around(node.theirs - two_ways - (node.ours & two_neighbours));
  }

  // No win follows once the token is in a wing without a finish. So the attacker stays out of it, and off a
  // hinge from which the defender could go in.
  void close_wings(const Bits& finishes, Node& node) const {
    const Bits cells = node.ours | node.theirs;
    // With the finishes as further ways in, only the wings without one are left to find.
    const Bits ways_in = moves_of(node) | finishes;
    Wings<Words>::find(graph(), cells, ways_in, cells, [&](std::size_t hinge, const Bits& wing) {
      assert((wing & finishes).none());
      if ((wing & node.theirs & graph().neighbours(hinge)).any()) node.ours -= Bits::single(hinge);
      node.ours -= wing;
    });
  }
};

}  // namespace gamesweep::zigzag
