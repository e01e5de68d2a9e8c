#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/placement/move_graph.hpp"

namespace gamesweep::placement {

// A `MoveGraph` in as few words as it needs. Bit m of a set is move m. The top 16 bits are never moves, and
// in a table's key they hold the board's number:
//
//   | board: 16 | ... move 2 | move 1 | move 0 |
template <std::size_t Words>
class Conflicts {
 public:
  using Set = Bitboard<Words>;
  static constexpr std::size_t most_moves = 64 * Words - 16;

  // From what `record` gave.
  Conflicts(std::span<const std::uint64_t> words, std::uint16_t number) : number_(number) {
    for (; !words.empty(); words = words.subspan(Words))
      std::ranges::copy(words.first(Words), closed_.emplace_back().words.begin());
    std::copy(closed_.end() - 2, closed_.end(), owned_.begin());
    closed_.resize(closed_.size() - 2);
  }
  // All that the values of its positions depend on.
  static std::vector<std::uint64_t> record(const MoveGraph& graph) {
    assert(graph.size() <= most_moves);
    std::vector<std::uint64_t> words;
    const auto add = [&](const MoveSet& set) {
      words.insert(words.end(), set.words.begin(), set.words.begin() + Words);
    };
    for (std::size_t move = 0; move < graph.size(); ++move) add(graph.conflicts(move));
    for (const Player player : values::both_players) add(graph.moves_of(player));
    return words;
  }
  void set_mirrors(const std::vector<MoveGraph::Mirror>& mirrors) {
    mirrors_.clear();
    for (const MoveGraph::Mirror& mirror : mirrors)
      mirrors_.push_back({mirror.answers, narrow(mirror.unpaired)});
  }

  static Set narrow(const MoveSet& wide) {
    Set set;
    std::copy_n(wide.words.begin(), Words, set.words.begin());
    return set;
  }
  [[nodiscard]] std::array<std::uint64_t, Words> key(Set position) const {
    position.words.back() |= std::uint64_t{number_} << 48U;
    return position.words;
  }

  // The move, and those in conflict with it.
  [[nodiscard]] const Set& cleared_by(std::size_t move) const { return closed_[move]; }
  [[nodiscard]] const Set& moves_of(Player player) const { return owned_[index(player)]; }
  [[nodiscard]] unsigned owners(std::size_t move) const {
    return (owned_[0].test(move) ? 1U : 0U) + (owned_[1].test(move) ? 2U : 0U);
  }
  [[nodiscard]] Set cleared_by_any(const Set& moves) const {
    Set cleared;
    moves.for_each([&](std::size_t move) { cleared |= closed_[move]; });
    return cleared;
  }

  // Removes the component of the lowest move from the position, and returns it.
  Set take_component(Set& position) const {
    const Set whole = position;
    for (Set front = position.take_lowest(); front.any() && position.any(); position -= front)
      front = cleared_by_any(front) & position;
    return whole - position;
  }

  // *Twins* have the same owners and clear the same moves. They are there together or not at all, and leave
  // the same position, so one of them will do. Only those among `suspects` are looked for.
  [[nodiscard]] Set without_twins(Set position, const Set& suspects) const {
    (suspects & position).for_each([&](std::size_t move) {
      if (!position.test(move)) return;
      (closed_[move] & position).for_each([&](std::size_t rival) {
        if (rival != move && ((closed_[move] ^ closed_[rival]) & position).none() &&
            owners(move) == owners(rival))
          position.reset(std::max(move, rival));
      });
    });
    return position;
  }

  // What a move leaves of a position without twins. New twins both differed in a move that is now gone.
  [[nodiscard]] Set after(const Set& position, std::size_t move) const {
    return without_twins(position - closed_[move], cleared_by_any(position & closed_[move]));
  }

  // A move is *dominated* by another of the player's that leaves them at least the same moves, and the
  // opponent at most the same. Since a player need never use a move, the other is at least as good in every
  // sum.
  [[nodiscard]] Set undominated_moves(const Set& position, Player player) const {
    const Set own = position & moves_of(player);
    const Set theirs = position & moves_of(other(player));
    Set kept = own;
    own.for_each([&](std::size_t move) {
      (closed_[move] & kept).for_each([&](std::size_t rival) {
        if (rival != move && ((closed_[rival] - closed_[move]) & own).none() &&
            ((closed_[move] - closed_[rival]) & theirs).none())
          kept.reset(move);
      });
    });
    return kept;
  }

  // Then its value is zero: see `MoveGraph::Mirror`.
  [[nodiscard]] bool is_mirrored(const Set& position) const {
    return std::ranges::any_of(mirrors_, [&](const Mirror& mirror) {
      if ((position & mirror.unpaired).any()) return false;
      for (Set rest = position; rest.any(); rest.reset(rest.lowest())) {
        if (!position.test(mirror.answers[rest.lowest()])) return false;
      }
      return true;
    });
  }

 private:
  struct Mirror {
    std::vector<std::uint16_t> answers;
    Set unpaired;
  };

  std::uint16_t number_;
  std::vector<Set> closed_;
  std::array<Set, 2> owned_{};
  std::vector<Mirror> mirrors_;
};

}  // namespace gamesweep::placement
