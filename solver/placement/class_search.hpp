#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/core/hash.hpp"
#include "solver/placement/value_search.hpp"

namespace gamesweep::placement {

// One thread's search for the winner of a partisan game. Small components are replaced by the sum of their
// values, and only the large ones are searched move by move, until the board's margins decide. Each call is
// empty if the thread must unwind.
template <typename Board>
class ClassSearch {
 public:
  using Set = typename Board::Set;
  using Table = GrowingTable<Set::capacity / 64 + 1>;

  // A position, and a game beside it.
  struct Node {
    Set large;
    ShortGame small{};
    Player mover{};
  };

  ClassSearch(const Board& board, Table& table, ValueSearch<Board>& small, TeamMember& member,
              values::CanonicalForms& forms, Pace& pace)
      : board_(board), table_(table), small_(small), member_(member), forms_(forms), pace_(pace) {}

  // `twin` has the same answer, which the table may hold already.
  std::optional<bool> mover_wins(const Node& node, std::optional<Node> twin) {
    if (twin) {
      if (!value_small_components(*twin)) return std::nullopt;
      if (const std::optional<bool> known = table_.probe(key_of(*twin), Table::hash(key_of(*twin))))
        return known;
    }
    return wins(node, 0);
  }

 private:
  using Moves = typename Board::Moves;
  static constexpr int largest_to_value = 14;  // In bits of the board's sets.
  // A move seldom raises a margin by more than this, or does so and is not among the board's first.
  static constexpr int usual_gain = 3;
  static constexpr std::size_t likely_moves = 2 * batch_size;

  // A move on the board, or in the small components.
  struct Child {
    int lead = 0;
    std::optional<MoveNumber> move;
    ShortGame small{};
  };

  // As `Margins`, for a game of the store.
  struct Slack {
    int second = 0;
    int first = -1;
  };
  [[nodiscard]] Slack slack(ShortGame game, Player player) const {
    if (game == ShortGame::zero) return {};
    const values::Form& form = forms_[game];
    return player == Player::left ? Slack{floor_of(form.lower), floor_of(form.upper.previous())}
                                  : Slack{floor_of(-form.upper), floor_of((-form.lower).previous())};
  }
  // Beyond the limit it is inexact, and outweighs any board all the same.
  static int floor_of(values::Bound bound) {
    const int whole = static_cast<int>(std::clamp(std::floor(bound.number().nearest_double()), -1e6, 1e6));
    return bound < values::Bound(values::Dyadic(whole)) ? whole - 1 : whole;
  }

  static std::uint64_t rest_of_key(const Node& node) {
    return static_cast<std::uint64_t>(node.small) << 1U | index(node.mover);
  }
  [[nodiscard]] typename Table::Key key_of(const Node& node) const {
    typename Table::Key key{};
    *std::ranges::copy(board_.key(node.large), key.begin()).out = rest_of_key(node);
    return key;
  }
  static std::uint64_t mark_of(const Node& node) {
    return hash_of(std::span(node.large.words), rest_of_key(node) << 32U);
  }

  // False if the thread must unwind.
  bool value_small_components(Node& node) {
    for (Set rest = node.large; rest.any();) {
      const Set component = board_.take_component(rest);
      if (component.count() > largest_to_value) continue;
      const std::optional<ShortGame> term = small_.component_value(component);
      if (!term) return false;
      node.large -= component;
      node.small = forms_.sum(node.small, *term, pace_);
    }
    if (board_.is_mirrored(node.large)) node.large = {};
    return true;
  }

  // `margin` is about the mover's. Most nodes end at the first count, before a table is touched.
  std::optional<bool> wins(const Node& given, int margin) {
    const bool is_close = margin >= -usual_gain;
    Moves moves = board_.moves(given.large, given.mover);
    if (is_close && wins_by_counting(given, moves, 0, batch_size)) return true;
    Node node = given;
    if (!value_small_components(node)) return std::nullopt;
    if (node.large.none()) return forms_.wins_moving_first(node.small, node.mover);
    const auto key = key_of(node);
    const std::uint64_t hash = Table::hash(key);
    table_.prefetch(hash);
    const bool has_shrunk = node.large != given.large;
    if (has_shrunk) moves = board_.moves(node.large, node.mover);
    if (is_close && wins_by_counting(node, moves, has_shrunk ? 0 : batch_size, likely_moves)) return true;

    const auto recall = [&] { return table_.probe(key, hash); };
    if (const std::optional<bool> known = recall()) return member_.count_hit(), known;
    if (!member_.step()) return std::nullopt;
    const auto search = [&](TeamMember::BusyMark& mark) {
      const std::size_t first = children_.size();
      list_children(node, moves);
      const std::optional<bool> answer = some_child_loses(node, first);
      children_.resize(first);
      if (answer) table_.store(key, hash, *answer, mark.pool_work() + 1);
      return answer;
    };
    return search_in_team(member_, mark_of(given), search, recall);
  }

  // By one of the moves from `first` to `end`.
  [[nodiscard]] bool wins_by_counting(const Node& node, const Moves& moves, std::size_t first,
                                      std::size_t end) const {
    const int needed = -slack(node.small, node.mover).second;
    for (; first < std::min(end, moves.size()); first += batch_size) {
      const Batch batch = moves.batch(first);
      const Ratings margins = board_.margins_after(node.large, batch, node.mover).second;
      bool is_won = false;
      for (std::size_t lane = 0; lane < batch_size; ++lane)
        is_won |= lane < batch.size() && margins[lane] >= needed;
      if (is_won) return true;
    }
    return false;
  }

  // The best first.
  void list_children(const Node& node, const Moves& moves) {
    const std::size_t first = children_.size();
    const auto insert = [&](const Child& child) {
      std::size_t place = children_.size();
      children_.push_back(child);
      for (; place > first && children_[place - 1].lead < child.lead; --place)
        children_[place] = children_[place - 1];
      children_[place] = child;
    };
    for (std::size_t next = 0; next < moves.size(); next += batch_size) {
      const Batch batch = moves.batch(next);
      const Ratings leads = board_.leads_after(node.large, batch, node.mover);
      for (std::size_t lane = 0; lane < batch.size(); ++lane) insert({leads[lane], batch[lane], node.small});
    }
    if (node.small == ShortGame::zero) return;
    const values::Form& small = forms_[node.small];
    const bool is_hot = small.upper.number().nearest_double() - small.lower.number().nearest_double() >= 2;
    const int best = moves.size() == 0 ? 0 : children_[first].lead;
    const int lead = small.is_number() ? INT32_MIN : best + (is_hot ? 1 : -32);
    for (const ShortGame option : forms_.options_of(node.small, node.mover))
      insert({lead, std::nullopt, option});
  }

  // The opponent's margins when moving first after each move of a batch. A move in the small components gets
  // -1.
  [[nodiscard]] Ratings margins_against(const Node& node, std::size_t first, std::size_t end) const {
    std::array<MoveNumber, batch_size> batch{};
    const std::size_t count = std::min(batch_size, end - first);
    for (std::size_t lane = 0; lane < count; ++lane) batch[lane] = children_[first + lane].move.value_or(0);
    const Margins large = board_.margins_after(node.large, {batch.data(), count}, other(node.mover));
    const Slack small = slack(node.small, other(node.mover));
    Ratings margins{};
    for (std::size_t lane = 0; lane < count; ++lane) {
      margins[lane] = children_[first + lane].move
                          ? std::max(large.first[lane] + small.second, large.second[lane] + small.first)
                          : -1;
    }
    return margins;
  }

  // Those that another thread is searching are put off.
  std::optional<bool> some_child_loses(const Node& node, std::size_t first) {
    const std::size_t listed = children_.size();
    Ratings margins{};
    for (std::size_t next = first; next < children_.size(); ++next) {
      const std::size_t lane = (next - first) % batch_size;
      if (lane == 0 && next < listed) margins = margins_against(node, next, listed);
      const int margin = next < listed ? margins[lane] : -1;
      if (margin >= 0) continue;
      const Child child = children_[next];
      const Node reached{child.move ? board_.after(node.large, *child.move) : node.large, child.small,
                         other(node.mover)};
      if (next > first && next < listed && member_.is_busy(mark_of(reached))) {
        children_.push_back(child);
        continue;
      }
      const std::optional<bool> opponent_wins = wins(reached, margin);
      if (opponent_wins != true) return opponent_wins ? std::optional(true) : std::nullopt;
    }
    return false;
  }

  const Board& board_;
  Table& table_;
  ValueSearch<Board>& small_;
  TeamMember& member_;
  values::CanonicalForms& forms_;
  Pace& pace_;
  std::vector<Child> children_;  // Of each node on the current path.
};

}  // namespace gamesweep::placement
