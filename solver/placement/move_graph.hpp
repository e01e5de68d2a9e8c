#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "solver/boards/board.hpp"
#include "solver/core/bitboard.hpp"
#include "solver/values/player.hpp"

// Games in which a move only ever rules out other moves. Two moves *conflict* if either rules out the other,
// and a position is the set of moves that remain. Its *components*, between which no moves conflict, form a
// sum.
namespace gamesweep::placement {

using boards::Cell;
using values::Player;

inline constexpr std::size_t most_moves = 496;
using MoveSet = Bitboard<8>;

enum class Owner : std::uint8_t { left, right, both };

constexpr Owner owner_of(Player player) { return player == Player::left ? Owner::left : Owner::right; }

struct Placement {
  Owner owner = Owner::both;
  std::vector<Cell> cells;  // Ascending.

  auto operator<=>(const Placement&) const = default;
};

// A game that is played on a flat square grid, where shifts of its cells find the conflicts.
struct FlatGame {
  enum class Rule : std::uint8_t { cram, node_kayles, domineering };
  Rule rule = Rule::cram;
  std::size_t cols = 0;  // Cells are numbered by rows.
};

// A game on one board.
class MoveGraph {
 public:
  // Whether two moves that share no cell conflict all the same. It is symmetric.
  using Clash = std::function<bool(const Placement&, const Placement&)>;

  // Moves that are listed twice count once. Throws std::length_error if more than `most_moves` remain.
  explicit MoveGraph(std::vector<Placement> moves, const Clash& clash = {});

  [[nodiscard]] std::size_t size() const { return moves_.size(); }
  [[nodiscard]] const Placement& operator[](std::size_t move) const { return moves_[move]; }
  // Itself included.
  [[nodiscard]] const MoveSet& conflicts(std::size_t move) const { return conflicts_[move]; }
  [[nodiscard]] const MoveSet& moves_of(Player player) const { return owned_[index(player)]; }
  [[nodiscard]] MoveSet all() const { return owned_[0] | owned_[1]; }
  [[nodiscard]] bool is_impartial() const { return owned_[0] == owned_[1]; }

  // Pairs each move with an answer to it, such that conflicts between moves are conflicts between their
  // answers. In a position that consists of whole pairs, none in conflict, the second player wins by
  // answering.
  struct Mirror {
    std::vector<Cell> images;
    std::vector<std::uint16_t> answers;
    MoveSet unpaired;  // The moves that have no answer, or rule it out.
  };
  // Offers the image of each cell under a reflection of the board. It is ignored unless it gives a `Mirror`.
  void offer_mirror(const std::vector<Cell>& images);
  [[nodiscard]] const std::vector<Mirror>& mirrors() const { return mirrors_; }

  // A *swap* pairs each move with one of the other player's, and keeps the conflicts. It turns a position
  // into its negative. This offers the image of each cell, and is ignored unless it gives one.
  void offer_swap(const std::vector<Cell>& images);
  // Empty if there is none.
  [[nodiscard]] const std::vector<std::uint16_t>& swap() const { return swap_; }

  // The moves must be all that the rule allows on their cells.
  void declare(FlatGame game) { flat_game_ = game; }
  [[nodiscard]] const std::optional<FlatGame>& flat_game() const { return flat_game_; }
  // The moves must be the edges of a graph, for either player, and clash only where they share a cell.
  void declare_arc_kayles() { is_arc_kayles_ = true; }
  [[nodiscard]] bool is_arc_kayles() const { return is_arc_kayles_; }

 private:
  // For each move, the other player's on the images of its cells; or itself if there is none.
  [[nodiscard]] std::vector<std::uint16_t> answers_by(const std::vector<Cell>& images) const;
  [[nodiscard]] bool keeps_conflicts(const std::vector<std::uint16_t>& answers, const MoveSet& moves) const;

  std::optional<FlatGame> flat_game_;
  bool is_arc_kayles_ = false;
  std::vector<std::uint16_t> swap_;
  std::vector<Placement> moves_;
  std::vector<MoveSet> conflicts_;
  std::array<MoveSet, 2> owned_{};
  std::vector<Mirror> mirrors_;
};

}  // namespace gamesweep::placement
