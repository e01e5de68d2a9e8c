#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "solver/zigzag/general/duel.hpp"
#include "solver/zigzag/general/wings.hpp"

namespace gamesweep::zigzag {

// `stuck: keep-reachable`, as in Slimetrail. Once only one goal can be reached, its owner has won. So a move
// must leave the mover's own goal reachable, and the player without such a move loses.
template <std::size_t Words>
class RaceGame : public Duel<Words> {
 public:
  using Bits = Bitboard<Words>;
  using Duel<Words>::Duel;
  static constexpr std::uint32_t layout = 0x5241'4301;

  struct Node {
    Bits free;
    std::array<Bits, 2> doors;  // Free cells that lead to each player's goal.
    Bits moves;
    std::uint16_t token = 0;
    std::uint8_t turn = 0;
  };

  // All but the token, the turn and the moves.
  [[nodiscard]] Node cells_after(const Position& position) const {
    const Bits unvisited = this->free_cells(position);
    const Bits free = graph().flood(graph().neighbours(index(position.token())) & unvisited, unvisited);
    return {free, {free & this->doors(0), free & this->doors(1)}};
  }

  // A door of both players looks like a plain cell here. That is safe, since it is one from the start.
  [[nodiscard]] static std::array<Bits, 2> open_cells(const Node& node) {
    const auto& [of_a, of_b] = node.doors;
    return {node.free - (of_b - of_a), node.free - (of_a - of_b)};
  }
  [[nodiscard]] static auto key(const Node& node) {
    return Duel<Words>::pack(open_cells(node), node.token * 2U + node.turn);
  }

  // The move is legal, and every free cell is joined to the token.
  Verdict play(const Node& node, std::size_t move, Node& child) const {
    assert(node.moves.test(move) && node.free.test(move));
    const std::size_t waiter = node.turn;
    const std::size_t mover = 1 - waiter;
    child = {.free = node.free - Bits::single(move),
             .doors = node.doors,
             .token = static_cast<std::uint16_t>(move),
             .turn = static_cast<std::uint8_t>(mover)};
    const Bits beside = graph().neighbours(move) & child.free;
    child.moves = beside - node.doors[waiter];
    if (graph().flood(beside.lowest_alone(), beside) != beside && choose_parts(child))
      return this->win_for(mover);
    if (child.moves.none()) return this->win_for(waiter);
    // What has just been cut off, or become a wing, touches the last two places of the token. But the loss of
    // a door can free any wing for folding.
    const Bits suspects =
        node.doors[waiter].test(move) ? child.free : beside | graph().neighbours(node.token);
    const Bits cells = child.free;
    const Bits reached = Wings<Words>::find(
        graph(), cells, child.moves, suspects,
        [&](std::size_t hinge, const Bits& wing) { fold_wing(child, wing & child.free, hinge); });
    child.free &= reached;
    child.doors[0] &= child.free;
    child.doors[1] &= child.free;
    if (child.doors[mover].none()) return this->win_for(waiter);
    if (child.doors[waiter].none()) return this->win_for(mover);
    child.moves -= child.doors[waiter];
    return child.moves.any() ? Verdict::unknown : this->win_for(waiter);
  }

  // Leave few replies and a small board, and block the other's goal before using up the cells near one's own.
  [[nodiscard]] int rank(const Node& child) const {
    return 12 * child.moves.count() + child.free.count() + 10 * this->distance(child.turn, child.token) -
           2 * this->distance(1 - child.turn, child.token);
  }

 private:
  using Duel<Words>::graph;

  // The token may split the board into parts. Keeps those with a door of the player to move, and is true if
  // one has none of the other's.
  bool choose_parts(Node& node) const {
    const Bits free = std::exchange(node.free, {});
    for (Bits left = node.moves; left.any();) {
      const Bits part = graph().flood(left.lowest_alone(), free);
      if ((part & node.doors[node.turn]).any()) {
        if ((part & node.doors[1 - node.turn]).none()) return true;
        node.free |= part;
      }
      left -= part;
    }
    node.moves &= node.free;
    return false;
  }

  // A wing without doors may never be entered. A wing with one player's doors wins for that player, so the
  // other must not step on the hinge, and has no use for the wing: the hinge becomes a door in its place.
  // Does nothing if the hinge would become a door of both players.
  static void fold_wing(Node& node, const Bits& wing, std::size_t hinge) {
    const std::array has_door{(wing & node.doors[0]).any(), (wing & node.doors[1]).any()};
    if (has_door[0] || has_door[1]) {
      const std::size_t owner = has_door[0] ? 0 : 1;
      if (has_door[1 - owner] || node.doors[1 - owner].test(hinge)) return;
      node.doors[owner].set(hinge);
    }
    node.free -= wing;
  }
};

}  // namespace gamesweep::zigzag
