#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/placement/value_search.hpp"

namespace gamesweep::placement {

// One thread's search for the winner of a partisan game. Small components are replaced by the sum of their
// values, and only the large ones are searched move by move. Each call is empty if the thread must unwind.
template <std::size_t Words>
class ClassSearch {
 public:
  using Set = Bitboard<Words>;
  using Table = ProofTable<Words + 1>;

  ClassSearch(const Conflicts<Words>& board, Table& table, ValueSearch<Words>& small, TeamMember& member,
              bool prunes, values::CanonicalForms& forms, Pace& pace)
      : board_(board),
        table_(table),
        small_(small),
        member_(member),
        prunes_(prunes),
        forms_(forms),
        pace_(pace) {}

  // Of a position without twins, and a game beside it.
  std::optional<bool> wins_moving_first(const Set& position, ShortGame beside, Player mover) {
    std::optional<Node> node = node_of(position, beside, mover);
    if (!node) return std::nullopt;
    const std::optional<bool> known = recall(*node);
    return known ? known : search(*node);
  }

 private:
  static constexpr int most_moves_to_value = 14;

  struct Node {
    Set large;
    ShortGame small{};
    Player mover{};
    std::uint64_t hash = 0;
    int lead = 0;  // How much better the mover seems to stand than the opponent.
  };

  [[nodiscard]] typename Table::Key key_of(const Node& node) const {
    typename Table::Key key{};
    *std::ranges::copy(board_.key(node.large), key.begin()).out =
        static_cast<std::uint64_t>(node.small) << 1U | index(node.mover);
    return key;
  }

  std::optional<Node> node_of(Set position, ShortGame beside, Player mover) {
    Node node{{}, beside, mover};
    while (position.any()) {
      const Set component = board_.take_component(position);
      if (component.count() > most_moves_to_value) {
        node.large |= component;
        continue;
      }
      const std::optional<ShortGame> term = small_.component_value(component);
      if (!term) return std::nullopt;
      node.small = forms_.sum(node.small, *term, pace_);
    }
    if (prunes_ && board_.is_mirrored(node.large)) node.large = {};
    node.hash = Table::hash(key_of(node));
    table_.prefetch(node.hash);
    return node;
  }

  // Some of the player's moves that conflict neither with each other nor with any of the opponent's.
  [[nodiscard]] int safe_moves(const Set& position, Player player) const {
    int count = 0;
    for (Set rest = position - board_.cleared_by_any(position & board_.moves_of(other(player))); rest.any();
         ++count)
      rest -= board_.cleared_by(rest.lowest());
    return count;
  }

  // Groups in which every two of the player's moves conflict. They can make one move in each, at most.
  [[nodiscard]] int most_moves(const Set& position, Player player) const {
    int count = 0;
    for (Set rest = position & board_.moves_of(player); rest.any(); ++count) {
      for (Set joining = rest; joining.any();) {
        const std::size_t move = joining.lowest();
        rest.reset(move);
        joining &= board_.cleared_by(move) & rest;
      }
    }
    return count;
  }

  // A player who makes only safe moves leaves the large part worth at least those, less the opponent's most.
  std::optional<bool> recall(Node& node) const {
    if (node.large.none()) return forms_.wins_moving_first(node.small, node.mover);
    const Player opponent = other(node.mover);
    const int at_least = safe_moves(node.large, node.mover) - most_moves(node.large, opponent);
    const int at_most = most_moves(node.large, node.mover) - safe_moves(node.large, opponent);
    const values::Form& small = forms_[node.small];
    const values::Bound stop = node.mover == Player::left ? small.upper : -small.lower;
    if (prunes_ && stop > values::Bound(values::Dyadic(-at_least))) return true;
    if (prunes_ && stop <= values::Bound(values::Dyadic(-at_most))) return false;
    const double both_stops = small.lower.number().nearest_double() + small.upper.number().nearest_double();
    node.lead =
        8 * (at_least + at_most) +
        static_cast<int>(std::clamp(8 * (node.mover == Player::left ? both_stops : -both_stops), -1e6, 1e6)) +
        (node.large & board_.moves_of(node.mover)).count() - (node.large & board_.moves_of(opponent)).count();
    return table_.probe(key_of(node), node.hash);
  }

  std::optional<bool> search(const Node& node) {
    if (!member_.step()) return std::nullopt;
    const auto attempt = [&](TeamMember::BusyMark& mark) {
      const std::size_t first = children_.size();
      std::optional<bool> wins = list_children(node);
      if (wins == false) wins = some_child_loses(first);
      children_.resize(first);
      if (wins) table_.store(key_of(node), node.hash, *wins, mark.pool_work() + 1);
      return wins;
    };
    return search_in_team(member_, node.hash, attempt, [&] { return table_.probe(key_of(node), node.hash); });
  }

  // True if a move is known to win.
  std::optional<bool> list_children(const Node& node) {
    const std::size_t first = children_.size();
    const auto add = [&](const Set& position, ShortGame beside) -> std::optional<bool> {
      std::optional<Node> child = node_of(position, beside, other(node.mover));
      if (!child) return std::nullopt;
      const std::optional<bool> opponent_wins = recall(*child);
      if (!opponent_wins) children_.push_back(*child);
      return opponent_wins == false;
    };
    Set moves =
        prunes_ ? board_.undominated_moves(node.large, node.mover) : node.large & board_.moves_of(node.mover);
    for (; moves.any(); moves.take_lowest()) {
      if (const auto wins = add(board_.after(node.large, moves.lowest()), node.small); wins.value_or(true))
        return wins;
    }
    for (const ShortGame option : forms_.options_of(node.small, node.mover)) {
      if (const auto wins = add(node.large, option); wins.value_or(true)) return wins;
    }
    std::stable_sort(children_.begin() + static_cast<std::ptrdiff_t>(first), children_.end(),
                     [](const Node& a, const Node& b) { return a.lead < b.lead; });
    return false;
  }

  // Those that another thread is searching are put off.
  std::optional<bool> some_child_loses(std::size_t first) {
    const std::size_t listed = children_.size();
    for (std::size_t next = first; next < children_.size(); ++next) {
      const Node child = children_[next];
      if (next > first && next < listed && member_.is_busy(child.hash)) {
        children_.push_back(child);
        continue;
      }
      std::optional<bool> opponent_wins = table_.probe(key_of(child), child.hash);
      if (!opponent_wins) opponent_wins = search(child);
      if (opponent_wins != true) return opponent_wins ? std::optional(true) : std::nullopt;
    }
    return false;
  }

  const Conflicts<Words>& board_;
  Table& table_;
  ValueSearch<Words>& small_;
  TeamMember& member_;
  bool prunes_;
  values::CanonicalForms& forms_;
  Pace& pace_;
  std::vector<Node> children_;  // Of each node on the current path.
};

}  // namespace gamesweep::placement
