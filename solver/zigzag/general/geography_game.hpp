#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "solver/zigzag/general/duel.hpp"
#include "solver/zigzag/general/pairing.hpp"
#include "solver/zigzag/general/wings.hpp"

namespace gamesweep::zigzag {

// `stuck: loses`, as in Rastros: vertex geography in which some cells are open to one player only. A cell is
// closed to a player once entering it is known to lose, now or at any later time.
template <std::size_t Words>
class GeographyGame : public Duel<Words> {
 public:
  using Bits = Bitboard<Words>;
  using Duel<Words>::Duel;
  static constexpr std::uint32_t layout = 0x4745'4f01;

  struct Node {
    std::array<Bits, 2> open;  // To each player.
    Bits moves;
    std::uint16_t token = 0;
    std::uint8_t turn = 0;
  };

  // All but the token, the turn and the moves.
  [[nodiscard]] Node cells_after(const Position& position) const {
    const Bits free = this->free_cells(position);
    return {{free - this->doors(1), free - this->doors(0)}};
  }

  [[nodiscard]] static std::array<Bits, 2> open_cells(const Node& node) { return node.open; }
  [[nodiscard]] static auto key(const Node& node) {
    return Duel<Words>::pack(node.open[0], node.open[1], node);
  }

  Verdict play(const Node& node, std::size_t move, Node& child) const {
    assert(node.moves.test(move));
    const std::size_t waiter = node.turn;
    const std::size_t mover = 1 - waiter;
    Cells cells{node.open[mover] - Bits::single(move), node.open[waiter] - Bits::single(move), move};
    for (bool changed = true; changed;) {
      if (!keep_reachable_cells(cells)) return this->win_for(waiter);
      if (has_dead_end_move(cells)) return this->win_for(mover);
      const auto crowding = graph().template crowding<4>(cells.present());
      changed = close_mouths(cells, crowding[1]) || drop_detours(cells, crowding[3]) ||
                fold_wings(cells, graph().neighbours(node.token));
    }
    child.open[mover] = cells.mover;
    child.open[waiter] = cells.waiter;
    child.moves = moves_of(cells);
    child.token = static_cast<std::uint16_t>(move);
    child.turn = static_cast<std::uint8_t>(mover);
    const std::optional<bool> wins = wins_by_pairing(cells);
    return wins ? this->win_for(*wins ? mover : waiter) : Verdict::unknown;
  }

  // Leave few replies, and spare the cells near one's own goal, which are the ones that win a move later on.
  [[nodiscard]] int rank(const Node& child) const {
    return 9 * child.moves.count() - 5 * this->distance(1 - child.turn, child.token);
  }

 private:
  using Duel<Words>::graph;

  // The cells that are open to the player to move, and to the other.
  struct Cells {
    Bits mover;
    Bits waiter;
    std::size_t token;

    [[nodiscard]] Bits present() const { return mover | waiter | Bits::single(token); }
  };

  [[nodiscard]] Bits moves_of(const Cells& cells) const {
    return graph().neighbours(cells.token) & cells.mover;
  }

  // A player can enter only what lies at the end of a walk in which the two take turns. False without a move.
  bool keep_reachable_cells(Cells& cells) const {
    const Bits moves = moves_of(cells);
    if (moves.none()) return false;
    graph().keep_walks(moves, cells.mover, cells.waiter);
    return true;
  }

  [[nodiscard]] bool has_dead_end_move(const Cells& cells) const {
    return (moves_of(cells) - graph().around(cells.waiter)).any();
  }

  // A dead end is a cell with one way in, its *mouth*. Whoever enters the mouth loses, if the other may go on
  // into the dead end. A cell that only one player may enter is a dead end if the other may enter just one of
  // its neighbours.
  bool close_mouths(Cells& cells, const Bits& with_two_neighbours) const {
    Bits mouths;
    ((cells.mover & cells.waiter) - with_two_neighbours).for_each([&](std::size_t end) {
      mouths |= graph().neighbours(end);
    });
    const Bits mover_mouths =
        (mouths | sole_ways_into(cells.waiter - cells.mover, cells.mover)) & cells.mover;
    const Bits waiter_mouths =
        (mouths | sole_ways_into(cells.mover - cells.waiter, cells.waiter | Bits::single(cells.token))) &
        cells.waiter;
    cells.mover ^= mover_mouths;
    cells.waiter ^= waiter_mouths;
    return (mover_mouths | waiter_mouths).any();
  }

  // Those of `ways` that are the only one beside some of the cells.
  [[nodiscard]] Bits sole_ways_into(const Bits& cells, const Bits& ways) const {
    Bits sole;
    cells.for_each([&](std::size_t cell) {
      const Bits beside = graph().neighbours(cell) & ways;
      sole |= has_several(beside) ? Bits{} : beside;
    });
    return sole;
  }

  // Only pairs with a cell of few neighbours are worth a look.
  bool drop_detours(Cells& cells, const Bits& with_four_neighbours) const {
    Bits shared = cells.mover & cells.waiter;
    Bits present = cells.present();
    const Bits before = present;
    (shared - with_four_neighbours).for_each([&](std::size_t cell) {
      if (!shared.test(cell)) return;
      if (const std::optional<std::size_t> partner = graph().detour_partner(cell, shared, present)) {
        const Bits pair = Bits::single(cell) | Bits::single(*partner);
        shared -= pair;
        present -= pair;
      }
    });
    cells.mover &= present;
    cells.waiter &= present;
    return present != before;
  }

  // A game that enters a wing ends there. If pairings settle it for both players, the wing can go: whoever
  // would win by going in makes the hinge a losing move for the other. New wings touch the cell that
  // the token has left, so the `suspects` are its neighbours.
  bool fold_wings(Cells& cells, const Bits& suspects) const {
    const Bits before = cells.present();
    Wings<Words>::find(
        graph(), cells.mover | cells.waiter, moves_of(cells), suspects,
        [&](std::size_t hinge, const Bits& wing) {
          const Cells inside{cells.mover & wing, cells.waiter & wing, hinge};
          const std::optional<bool> mover_wins = cells.waiter.test(hinge) ? wins_by_pairing(inside) : false;
          if (!mover_wins) return;
          const std::optional<bool> waiter_wins =
              cells.mover.test(hinge) ? wins_by_pairing({inside.waiter, inside.mover, hinge}) : false;
          if (!waiter_wins) return;
          cells.mover -= *waiter_wins ? wing | Bits::single(hinge) : wing;
          cells.waiter -= *mover_wins ? wing | Bits::single(hinge) : wing;
        });
    return cells.present() != before;
  }

  // A player wins by a pairing if every cell that the other may enter has a mate that this player may enter.
  // That takes a board on which no cell is open to the other alone.
  // Says whether the player to move wins, if a pairing is found.
  [[nodiscard]] std::optional<bool> wins_by_pairing(const Cells& cells) const {
    const Bits mover_only = cells.mover - cells.waiter;
    const Bits waiter_only = cells.waiter - cells.mover;
    if (mover_only.any() && waiter_only.any()) return std::nullopt;
    const bool wins = mover_only.any() || (waiter_only.none() && cells.mover.count() % 2 == 1);
    const bool found =
        wins ? Pairing<Words>::found(graph(), cells.waiter | Bits::single(cells.token), mover_only)
             : Pairing<Words>::found(graph(), cells.mover, waiter_only);
    return found ? std::optional(wins) : std::nullopt;
  }
};

}  // namespace gamesweep::zigzag
