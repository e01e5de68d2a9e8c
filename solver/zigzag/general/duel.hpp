#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/zigzag/general/and_or_search.hpp"
#include "solver/zigzag/general/bit_graph.hpp"

namespace gamesweep::zigzag {

// What the two games without draws have in common. Their searches ask whether A wins. Players are 0 and 1.
//
// Neither game has goals. A player's *doors* are the cells beside that player's goal: if the other enters
// one, the owner wins at once. So a door is closed to the other player, and whoever has no move loses, since
// all that is left is to enter a door or the wrong goal, or to be stuck.
template <std::size_t Words>
class Duel {
 public:
  using Bits = Bitboard<Words>;
  using Key = std::array<std::uint64_t, Words + std::tuple_size_v<TaggedKey<Words>>>;

  explicit Duel(const Rules& rules) : graph_(rules.board), goals_(graph_.bits_of(rules.goals)) {
    for (const std::size_t player : {0U, 1U}) {
      doors_[player] = graph_.neighbours(index(rules.goals[player])) - goals_;
      distances_[player] = distances_from(rules.board, rules.goals[player]);
    }
  }

  template <typename Node>
  [[nodiscard]] static bool wish(const Node& node) {
    return node.turn == 0;
  }

 protected:
  static constexpr Verdict win_for(std::size_t player) { return verdict_of(player == 0); }

  template <typename Node>
  static Key pack(const Bits& open_to_a, const Bits& open_to_b, const Node& node) {
    Key key{};
    std::ranges::copy(open_to_a.words, key.begin());
    std::ranges::copy(tagged(open_to_b, node.token * 2U + node.turn), key.begin() + Words);
    return key;
  }

  [[nodiscard]] const BitGraph<Words>& graph() const { return graph_; }
  [[nodiscard]] const Bits& doors(std::size_t player) const { return doors_[player]; }
  [[nodiscard]] int distance(std::size_t player, std::size_t cell) const { return distances_[player][cell]; }
  [[nodiscard]] Bits free_cells(const Position& position) const {
    return graph_.cells() - goals_ - graph_.bits_of(position.path);
  }

 private:
  BitGraph<Words> graph_;
  Bits goals_;
  std::array<Bits, 2> doors_;
  std::array<std::vector<int>, 2> distances_;
};

}  // namespace gamesweep::zigzag
