#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "solver/zigzag/general/duel.hpp"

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
    const Bits free = this->free_cells(position);
    return {free, {free & this->doors(0), free & this->doors(1)}};
  }

  // A door of both players looks like a plain cell here. That is safe, since it is one from the start.
  [[nodiscard]] static auto key(const Node& node) {
    const auto& [of_a, of_b] = node.doors;
    return Duel<Words>::pack(node.free - (of_b - of_a), node.free - (of_a - of_b), node);
  }

  // The move is legal.
  Verdict play(const Node& node, std::size_t move, Node& child) const {
    assert(node.moves.test(move) && node.free.test(move));
    const std::size_t waiter = node.turn;
    const std::size_t mover = 1 - waiter;
    const Bits free = node.free - Bits::single(move);
    const Bits moves = (graph().neighbours(move) & free) - node.doors[waiter];
    child = {.doors = node.doors,
             .token = static_cast<std::uint16_t>(move),
             .turn = static_cast<std::uint8_t>(mover)};
    // The token splits the board into parts, and the mover picks one.
    for (Bits left = moves; left.any();) {
      const Bits part = graph().flood(Bits::single(left.lowest()), free);
      if ((part & node.doors[mover]).any()) {
        if ((part & node.doors[waiter]).none()) return this->win_for(mover);
        child.free |= part;
      }
      left -= part;
    }
    child.moves = moves & child.free;
    for (Bits unseen = child.free; (unseen & child.moves).any();) {
      cut_off_wings(child, (unseen & child.moves).lowest(), unseen);
    }
    child.doors[0] &= child.free;
    child.doors[1] &= child.free;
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

  // A wing is a set of cells that the token can reach only through one cell, its hinge. A wing without doors
  // may never be entered. A wing with one player's doors wins for that player, so the other must not step on
  // the hinge, and has no use for the wing: the hinge becomes a door in its place.
  //
  // This is a depth-first search for cut vertices. Returns the neighbours of `hinge` and of the cells below
  // it.
  Bits cut_off_wings(Node& node, std::size_t hinge, Bits& unseen) const {
    const Bits earlier = node.free - unseen;
    const Bits& neighbours = graph().neighbours(hinge);
    Bits touched = neighbours;
    unseen -= Bits::single(hinge);
    while ((neighbours & unseen).any()) {
      const Bits before = unseen;
      const Bits reach = cut_off_wings(node, (neighbours & unseen).lowest(), unseen);
      const Bits branch = before - unseen;
      if (((reach & earlier) | (branch & node.moves)).none()) fold_wing(node, branch & node.free, hinge);
      touched |= reach;
    }
    return touched;
  }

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
