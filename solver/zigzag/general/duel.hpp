#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/zigzag/general/and_or_search.hpp"
#include "solver/zigzag/general/bit_graph.hpp"

namespace gamesweep::zigzag {

// What the reduced games of two players have in common. Players are 0 and 1.
//
// A player's *doors* are the cells beside that player's goal: if the other enters one, the owner wins at
// once. So a door is closed to the other player, and no goal is ever entered. In the games without draws,
// whoever has no move loses, since all that is left is to enter a door or the wrong goal, or to be stuck.
// Their searches ask whether A wins.
template <std::size_t Words>
class Duel {
 public:
  using Bits = Bitboard<Words>;
  using Key = std::array<std::uint64_t, Words + std::tuple_size_v<TaggedKey<Words>>>;

  [[gnu::noinline]] explicit Duel(const Rules& rules) : graph_(rules.board) {
    for (const std::size_t player : {0U, 1U}) {
      doors_[player] = graph_.neighbours(index(rules.goals[player])) - graph_.bits_of(rules.goals);
      distances_[player] = distances_from(rules.board, rules.goals[player]);
      goal_[player] = Bits::single(index(rules.goals[player]));
      near_goal_[player] = doors_[player] | graph_.around(doors_[player]);
    }
    for (std::size_t cell = 0; cell < rules.board.size(); ++cell)
      two_steps_.push_back(graph_.neighbours(cell) | graph_.around(graph_.neighbours(cell)));
  }

  template <typename Node>
  [[nodiscard]] static bool wish(const Node& node) {
    return node.turn == 0;
  }

  template <typename Node>
  [[nodiscard]] static std::uint32_t situation(const Node& node) {
    return node.turn;
  }

  // For `MoveOrder`. `open` has the cells of each player, and `situation` all else but the token.
  [[nodiscard]] Patterns patterns(const std::array<Bits, 2>& open, const Bits& moves, std::size_t token,
                                  std::uint32_t situation) const {
    const auto seen = [&](const Bits& window) {
      std::uint64_t state = 0;
      for (std::size_t i = 0; i < Words; ++i) {
        state += (open[0].words[i] & window.words[i]) * (0x9e3779b97f4a7c15 + 2 * i);
        state += (open[1].words[i] & window.words[i]) * (0xbf58476d1ce4e5b9 + 2 * i);
        state ^= state >> 32U;
      }
      return state;
    };
    const auto count = [](const Bits& cells) { return static_cast<std::uint64_t>(cells.count()); };
    const std::uint64_t size = count(open[0] | open[1]);
    const std::uint64_t balance = (count(open[0] - open[1]) * 64 + count(open[1] - open[0])) * 2 + size % 2;
    const std::uint64_t beside = seen(graph_.neighbours(token)) + token;
    const std::array<std::uint64_t, pattern_count> raw{count(moves),
                                                       size,
                                                       balance,
                                                       token * 16 + count(moves),
                                                       beside,
                                                       beside + balance * 1024,
                                                       seen(two_steps_[token]) + token,
                                                       seen(near_goal_[0]),
                                                       seen(near_goal_[1]),
                                                       seen(doors_[0] | doors_[1]) + token * 2 + size % 2};
    Patterns result;
    for (std::size_t i = 0; i < pattern_count; ++i)
      result[i] =
          static_cast<std::uint16_t>((raw[i] * 4 + situation) * 0xd6e8feb86659fd93 >> (64 - pattern_bits));
    return result;
  }

  [[nodiscard]] Bits free_cells(const Position& position) const {
    return graph_.cells() - goal_[0] - goal_[1] - graph_.bits_of(position.path);
  }

 protected:
  static constexpr Verdict win_for(std::size_t player) { return verdict_of(player == 0); }

  template <typename Node>
  static Key pack(const Bits& open_to_a, const Bits& open_to_b, const Node& node) {
    return pack({open_to_a, open_to_b}, node.token * 2U + node.turn);
  }
  static Key pack(const std::array<Bits, 2>& open, std::uint32_t tag) {
    Key key{};
    std::ranges::copy(open[0].words, key.begin());
    std::ranges::copy(tagged(open[1], tag), key.begin() + Words);
    return key;
  }

  [[nodiscard]] const BitGraph<Words>& graph() const { return graph_; }
  [[nodiscard]] const Bits& doors(std::size_t player) const { return doors_[player]; }
  [[nodiscard]] int distance(std::size_t player, std::size_t cell) const { return distances_[player][cell]; }
  [[nodiscard]] const Bits& goal(std::size_t player) const { return goal_[player]; }

 private:
  BitGraph<Words> graph_;
  std::array<Bits, 2> goal_;
  std::array<Bits, 2> doors_;
  std::array<Bits, 2> near_goal_;
  std::vector<Bits> two_steps_;  // From each cell.
  std::array<std::vector<int>, 2> distances_;
};

}  // namespace gamesweep::zigzag
