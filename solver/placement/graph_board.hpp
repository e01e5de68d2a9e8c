#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "solver/placement/board.hpp"
#include "solver/placement/conflicts.hpp"
#include "solver/placement/lanes.hpp"
#include "solver/placement/likeness.hpp"
#include "solver/placement/search_options.hpp"
#include "solver/placement/shared_tables.hpp"

namespace gamesweep::placement {

// The board of any game: a position is the set of moves that remain.
template <std::size_t Words>
class GraphBoard {
 public:
  using Set = Bitboard<Words>;
  using Moves = MoveList<Conflicts<Words>::most_moves>;
  static constexpr bool is_graph = true;
  static constexpr bool has_quick_likeness = false;

  GraphBoard(const MoveGraph& game, SharedTables<Words>& tables, const SearchOptions& options)
      : graph_(tables.add(Conflicts<Words>::record(game))),
        graphs_(tables.graphs()),
        prunes_(options.prunes),
        is_impartial_(game.is_impartial()) {
    for (const MoveGraph::Mirror& mirror : game.mirrors())
      mirrors_.push_back({mirror.answers, graph_.narrow(mirror.unpaired)});
    const Set all = graph_.narrow(game.all());
    all.for_each([&](std::size_t move) {
      remoteness_.push_back(options.whim(move) + graph_.mean_distance(move, all));
    });
    is_dense_ = prunes_ && is_impartial_ && is_crowded(all);
  }

  [[nodiscard]] const Conflicts<Words>& graph() const { return graph_; }
  [[nodiscard]] bool has_likeness() const { return prunes_; }
  [[nodiscard]] Likeness<Words> likeness(const decltype(Set::words)& key) const { return {graphs_, key}; }
  [[nodiscard]] VectorLevel level() const { return level_; }
  // Then it is over in a few moves, and seldom falls apart.
  [[nodiscard]] bool is_dense(const Set& position) const {
    return is_dense_ && with_bit_instructions(level_, [&] { return is_crowded(position); });
  }

  [[nodiscard]] Set position_of(const MoveSet& moves) const {
    const Set position = graph_.narrow(moves);
    return prunes_ ? graph_.without_twins(position, position) : position;
  }
  [[nodiscard]] auto key(const Set& position) const { return graph_.key(position); }
  Set take_component(Set& position) const { return graph_.take_component(position); }
  [[nodiscard]] static int cost(const Set& component) { return 8 * component.count(); }
  [[nodiscard]] int remoteness(MoveNumber move) const { return remoteness_[move]; }

  // See `MoveGraph::Mirror`.
  [[nodiscard]] bool is_mirrored(const Set& position) const {
    return prunes_ && std::ranges::any_of(mirrors_, [&](const Mirror& mirror) {
             if ((position & mirror.unpaired).any()) return false;
             for (Set rest = position; rest.any(); rest.take_lowest()) {
               if (!position.test(mirror.answers[rest.lowest()])) return false;
             }
             return true;
           });
  }

  [[nodiscard]] Moves moves(const Set& position, Player player) const {
    Moves moves;
    (prunes_ && !is_impartial_ ? undominated_moves(position, player) : position & graph_.moves_of(player))
        .for_each([&](std::size_t move) { moves.push_back(move); });
    return moves;
  }

  // On a dense board, twins are too few to look for.
  [[nodiscard]] Set after(const Set& position, MoveNumber move) const {
    return prunes_ && !is_dense_ ? graph_.after(position, move) : position - graph_.cleared_by(move);
  }

  unsigned split_after(const Set& position, Batch moves, std::vector<Part<Set>>& parts) const {
    return with_bit_instructions(level_, [&] {
      unsigned odd = 0;
      for (std::uint32_t lane = 0; lane < moves.size(); ++lane) {
        for (Set rest = after(position, moves[lane]); rest.any();) {
          const Set component = take_component(rest);
          if (is_mirrored(component)) continue;
          if (component.count() > 1 || !is_impartial_) {
            parts.push_back({component, key(component), lane});
          } else {
            odd ^= 1U << lane;
          }
        }
      }
      return odd;
    });
  }

  // A player who makes only safe moves gets all of those, and the opponent at most one move in each group.
  [[nodiscard]] Margins margins_after(const Set& position, Batch moves, Player player) const {
    if (!prunes_) return Margins::unknown();
    return with_bit_instructions(level_, [&] {
      Margins margins;
      for (std::size_t lane = 0; lane < moves.size(); ++lane) {
        margins.second[lane] = margin(position - graph_.cleared_by(moves[lane]), player);
        margins.first[lane] = margins.second[lane] - 1;
      }
      return margins;
    });
  }

  [[nodiscard]] Ratings leads_after(const Set& position, Batch moves, Player mover) const {
    return with_bit_instructions(level_, [&] {
      Ratings leads{};
      for (std::size_t lane = 0; lane < moves.size(); ++lane) {
        const Set rest = position - graph_.cleared_by(moves[lane]);
        const auto promise = [&](Player player) {
          return 64 * margin(rest, player) + 8 * (rest & graph_.moves_of(player)).count();
        };
        leads[lane] = promise(mover) - promise(other(mover)) - remoteness_[moves[lane]] / 4;
      }
      return leads;
    });
  }

 private:
  struct Mirror {
    std::vector<std::uint16_t> answers;
    Set unpaired;
  };

  // Whether a move clears a sixth of the position, on average.
  [[nodiscard]] bool is_crowded(const Set& position) const {
    int cleared = 0;
    position.for_each([&](std::size_t move) { cleared += (graph_.cleared_by(move) & position).count(); });
    return 6 * cleared >= position.count() * position.count();
  }

  // A move is *dominated* by another of the player's that leaves them at least the same moves, and the
  // opponent at most the same. Since a player need never use a move, the other is at least as good in every
  // sum.
  [[nodiscard]] Set undominated_moves(const Set& position, Player player) const {
    const Set own = position & graph_.moves_of(player);
    const Set theirs = position & graph_.moves_of(other(player));
    Set kept = own;
    own.for_each([&](std::size_t move) {
      const Set& cleared = graph_.cleared_by(move);
      (cleared & kept).for_each([&](std::size_t rival) {
        if (rival != move && ((graph_.cleared_by(rival) - cleared) & own).none() &&
            ((cleared - graph_.cleared_by(rival)) & theirs).none())
          kept.reset(move);
      });
    });
    return kept;
  }

  [[nodiscard]] int margin(const Set& position, Player player) const {
    int moves = 0;
    const Set theirs = position & graph_.moves_of(other(player));
    // *Safe* moves conflict neither with each other nor with any of the opponent's.
    for (Set rest = position - graph_.cleared_by_any(theirs); rest.any(); ++moves)
      rest -= graph_.cleared_by(rest.lowest());
    // In a *group*, every two moves conflict.
    for (Set rest = theirs; rest.any(); --moves) {
      for (Set joining = rest; joining.any();) {
        const std::size_t move = joining.lowest();
        rest -= joining.lowest_alone();
        joining &= graph_.cleared_by(move) & rest;
      }
    }
    return moves;
  }

  const Conflicts<Words>& graph_;
  const std::deque<Conflicts<Words>>& graphs_;  // Of all that share its tables, by their numbers.
  VectorLevel level_ = vector_level();
  bool prunes_;
  bool is_impartial_;
  bool is_dense_ = false;
  std::vector<Mirror> mirrors_;
  std::vector<int> remoteness_;
};

}  // namespace gamesweep::placement
