#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "jobs/game/match.hpp"

// Why a position has its value, in any game that can be played.
namespace gamesweep::jobs {

struct StrategyEdge {
  std::string move;
  std::size_t target = 0;
  bool mirrored = false;  // The target shows a mirror image of the position that the move leads to.
};

struct StrategyNode {
  // A shortest way here has `depth` moves, of which the last is `move` from the node `parent`.
  std::size_t depth = 0;
  std::size_t parent = 0;
  std::string move;
  std::string position;
  std::string mover;
  bool own_turn = false;  // Of the player whose strategy this is.
  std::vector<StrategyEdge> edges;
  // A node without edges has one of these, or else lies at the limit on depth.
  std::optional<Ending> ending;
  std::optional<Reason> settled;
};

// One move wherever the player is to move, and all of the opponent's. Equal positions are one node.
struct StrategyGraph {
  std::string player;
  bool wins = false;                // If not, it avoids defeat.
  std::vector<StrategyNode> nodes;  // The first is the root.

  [[nodiscard]] std::size_t open_ends() const;
  [[nodiscard]] std::vector<std::string> line_to(const StrategyNode& node) const;
};

struct Explanation {
  std::string position;
  std::string mover;
  std::string opponent;
  Outcome outcome = Outcome::unknown;
  std::optional<Ending> ending;
  Hints hints;
  std::vector<Reason> reasons;
  std::vector<StrategyGraph> strategies;  // The winner's, or in a draw each player's.
};

inline constexpr std::size_t most_strategy_nodes = 100'000;

// Unfolds strategies for `depth` moves, and leaves the match as it was. What the budget leaves open is
// `unknown`, and then there is no strategy. Throws std::length_error past `most_strategy_nodes`.
Explanation explain(Match& match, std::size_t depth, Budget& budget);

// Such as "A wins" or "a draw".
std::string result_text(Outcome outcome, const std::string& mover, const std::string& opponent);

}  // namespace gamesweep::jobs
