#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solver/zigzag/general/and_or_search.hpp"
#include "solver/zigzag/general/bit_graph.hpp"
#include "solver/zigzag/general/pairing.hpp"
#include "solver/zigzag/general/referee.hpp"

namespace gamesweep::zigzag {

// The game nearly as its rules state it: any stuck rule, up to four players, a limit on moves and a bound
// player.
template <std::size_t Words>
class LiteralGame {
 public:
  using Bits = Bitboard<Words>;
  using Key = TaggedKey<Words>;
  static constexpr std::uint32_t layout = 0x4c49'5401;

  struct Node {
    Bits free;  // Without the goals.
    Bits moves;
    std::uint16_t token = 0;
    std::uint16_t moves_left = 0;
    std::uint8_t turn = 0;
  };

  explicit LiteralGame(const PartyRules& rules)
      : rules_(rules), graph_(rules.board), goals_(graph_.bits_of(rules.goals)) {
    for (const Cell goal : rules.goals) distance_.push_back(distances_from(rules.board, goal));
    if (const auto colours = two_colouring(rules.board);
        colours && rules.stuck == Stuck::draw && rules.goals.size() == 2) {
      odd_cells_.emplace();
      graph_.cells().for_each([&](std::size_t cell) {
        if ((*colours)[cell] == 1) odd_cells_->set(cell);
      });
    }
    if (!rules.strategy) return;
    const Rules duel{rules.board, {rules.goals[0], rules.goals[1]}, rules.stuck};
    for (const auto& groups : ranked_moves(*rules.strategy, duel)) {
      auto& bits = liked_.emplace_back();
      for (const std::vector<Cell>& group : groups) bits.push_back(graph_.bits_of(group));
    }
  }

  // Sets the question, and returns the verdict if the game is over or has no move left to run.
  Verdict begin(const Question& question, const Position& position, Node& root) {
    assert(question.moves >= 0 && question.moves <= no_move_limit);
    question_ = question;
    wanted_goals_ = question.kind == Question::Kind::possible_draw
                        ? Bits{}
                        : Bits::single(index(rules_.goals[static_cast<std::size_t>(question.player)]));
    root = {.free = graph_.cells() - goals_ - graph_.bits_of(position.path),
            .token = static_cast<std::uint16_t>(index(position.token())),
            .moves_left = static_cast<std::uint16_t>(question.moves),
            .turn = static_cast<std::uint8_t>(rules_.to_move(position))};
    return goals_.test(root.token) ? verdict_of(wanted_goals_.test(root.token)) : list_moves(root);
  }

  [[nodiscard]] Key key(const Node& node) const {
    const auto aim = static_cast<unsigned>(question_.kind) * 4 + static_cast<unsigned>(question_.player);
    return tagged(node.free,
                  ((aim * (no_move_limit + 1) + node.moves_left) * 4 + node.turn) * 1024 + node.token);
  }

  // The cells, token and turn of a key, and its question.
  static std::pair<Node, Question> unpack(Key key) {
    const auto tag = static_cast<std::uint32_t>(key.back() >> (64 - tag_bits));
    key.back() &= UINT64_MAX >> tag_bits;
    Node node{.token = static_cast<std::uint16_t>(tag % 1024),
              .turn = static_cast<std::uint8_t>(tag / 1024 % 4)};
    std::copy_n(key.begin(), Words, node.free.words.begin());
    const std::uint32_t aim = tag / 4096 / (no_move_limit + 1);
    return {node,
            {static_cast<Question::Kind>(aim / 4), static_cast<Player>(aim % 4),
             static_cast<int>(tag / 4096 % (no_move_limit + 1))}};
  }

  [[nodiscard]] bool wish(const Node& node) const {
    return question_.kind != Question::Kind::forced_win || Player{node.turn} == question_.player;
  }

  Verdict play(const Node& node, std::size_t move, Node& child) const {
    assert(node.moves.test(move));
    if (goals_.test(move)) return verdict_of(wanted_goals_.test(move));
    child.free = node.free - Bits::single(move);
    child.token = static_cast<std::uint16_t>(move);
    child.moves_left = node.moves_left == no_move_limit ? no_move_limit : node.moves_left - 1;
    child.turn = node.turn + 1U == rules_.goals.size() ? 0 : node.turn + 1;
    Verdict verdict = list_moves(child);
    if (verdict == Verdict::unknown) verdict = weigh_goals(child);
    if (verdict == Verdict::unknown && odd_cells_ && question_.kind == Question::Kind::forced_win)
      verdict = keep_live_cells(child);
    return verdict == Verdict::unknown ? keep_what_is_in_reach(child) : verdict;
  }

  // The asked player heads for its goal and leaves few replies; the others head away from it.
  [[nodiscard]] int rank(const Node& child) const {
    const auto player = static_cast<std::size_t>(question_.player);
    const int distance = distance_[player][child.token];
    const bool approaches = question_.kind != Question::Kind::forced_win || previous(child.turn) == player;
    return 2 * child.moves.count() + (approaches ? distance : -distance);
  }

 private:
  [[nodiscard]] std::size_t previous(std::size_t turn) const {
    return (turn == 0 ? rules_.goals.size() : turn) - 1;
  }

  Verdict list_moves(Node& node) const {
    if (rules_.stuck == Stuck::keep_reachable) {
      node.free = graph_.flood(graph_.around(goals_) & node.free, node.free);
    }
    node.moves = graph_.neighbours(node.token) & (node.free | goals_);
    if (node.moves.none()) return verdict_of(stuck_counts(node.turn));
    if (node.moves_left == 0) return Verdict::no;
    if (question_.kind != Question::Kind::forced_win && rules_.strategy &&
        Player{node.turn} == player_of(rules_.strategy->player)) {
      const auto has_move = [&](const Bits& group) { return (group & node.moves).any(); };
      node.moves &= *std::ranges::find_if(liked_[node.token], has_move);
    }
    return Verdict::unknown;
  }

  [[nodiscard]] bool stuck_decides() const {
    return rules_.stuck == Stuck::loses || rules_.stuck == Stuck::wins;
  }

  [[nodiscard]] bool stuck_counts(std::size_t turn) const {
    if (question_.kind == Question::Kind::possible_draw) return !stuck_decides();
    const std::size_t winner = rules_.stuck == Stuck::wins ? turn : previous(turn);
    return stuck_decides() && static_cast<Player>(winner) == question_.player;
  }

  // A move into a goal ends the game, so it either grants the mover's wish or need not be tried.
  Verdict weigh_goals(Node& node) const {
    const Bits welcome = wish(node) ? wanted_goals_ : goals_ - wanted_goals_;
    if ((node.moves & welcome).any()) return verdict_of(wish(node));
    node.moves -= goals_;
    return node.moves.any() ? Verdict::unknown : verdict_of(!wish(node));
  }

  // The matching rule of the bipartite search, which keeps the length of a win: it only takes moves from the
  // attacker after which the defender would follow a pairing. The attacker moves at most once into each cell
  // that is left, so a limit beyond that is none.
  Verdict keep_live_cells(Node& node) const {
    const auto attacker = static_cast<std::size_t>(question_.player);
    const bool attacks = node.turn == attacker;
    const Bits colour = odd_cells_->test(node.token) == attacks ? graph_.cells() - *odd_cells_ : *odd_cells_;
    const Bits theirs = node.free - colour - graph_.around(wanted_goals_);
    Bits ours = (node.free & colour) - graph_.around(goals_ - wanted_goals_);
    // A defender who is to move needs a mate for the token's cell too.
    const Bits token = attacks ? Bits{} : Bits::single(node.token);
    const Bits paired = Pairing<Words>(graph_).paired_cells(ours | token, theirs, false);
    if ((paired & token).any()) return Verdict::no;
    ours -= paired;
    node.free -= colour - ours;
    node.moves &= node.free;
    if (node.moves.none()) return Verdict::no;
    // After the attacker's last cell the defender enters the goal, or a door that it is entered from.
    const int longest = 2 * ours.count() + (attacks ? 0 : 1) + ((wanted_goals_ & colour).any() ? 1 : 0);
    if (node.moves_left >= longest) node.moves_left = no_move_limit;
    return Verdict::unknown;
  }

  // The rest of the game depends only on the cells that the token can still reach, and under a limit only on
  // those at most one move beyond it: they show whether the token is stuck at the end. Under keep-reachable,
  // distant cells decide which moves are legal, and so they stay.
  Verdict keep_what_is_in_reach(Node& node) const {
    Bits front = graph_.neighbours(node.token) & node.free;
    Bits rest = node.free - front;
    bool goal_in_time = (graph_.neighbours(node.token) & wanted_goals_).any();
    for (int moves = 2; front.any() && moves <= node.moves_left + 1; ++moves) {
      const Bits next = graph_.around(front);
      goal_in_time |= moves <= node.moves_left && (next & wanted_goals_).any();
      front = next & rest;
      rest ^= front;
    }
    if (rules_.stuck != Stuck::keep_reachable || front.none()) node.free -= rest;
    // Where a stuck token wins for nobody, a win needs the goal.
    const bool needs_goal = question_.kind != Question::Kind::possible_draw && !stuck_decides();
    if (needs_goal && !goal_in_time) return Verdict::no;
    // No game outlasts the free cells and a move into a goal.
    if (node.moves_left != no_move_limit && node.moves_left > node.free.count())
      node.moves_left = no_move_limit;
    return Verdict::unknown;
  }

  const PartyRules& rules_;
  BitGraph<Words> graph_;
  Bits goals_;
  std::vector<std::vector<int>> distance_;  // From each player's goal.
  std::vector<std::vector<Bits>> liked_;    // The strategy's `ranked_moves`.
  std::optional<Bits> odd_cells_;           // One colour of a bipartite board, for two players under `draw`.
  Question question_;
  Bits wanted_goals_;
};

}  // namespace gamesweep::zigzag
