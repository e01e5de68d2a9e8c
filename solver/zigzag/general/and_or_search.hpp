#pragma once

#include <algorithm>
#include <atomic>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "solver/core/proof_table.hpp"
#include "solver/core/search_team.hpp"
#include "solver/core/vector_level.hpp"
#include "solver/zigzag/general/move_order.hpp"
#include "solver/zigzag/prover.hpp"

namespace gamesweep::zigzag {

constexpr Verdict verdict_of(bool yes) { return yes ? Verdict::yes : Verdict::no; }

// A depth-first search for a yes or a no, on all idle threads. It knows no rules. A Game has:
//
//   Node                       a position, with the bitboard `moves`
//   layout                     a number that changes whenever the meaning of its keys does
//   Key key(node)              equal only for nodes with equal verdicts
//   bool wish(node)            the verdict that the player to move is after
//   Verdict play(node, move, child)    fills in the child; `unknown` unless its verdict is plain to see
//   int rank(child)            the lowest is tried first
//
// One that also has `open_cells`, `situation` and `patterns`, as a `Duel` does, gets a learnt `MoveOrder`.
template <typename Game>
class AndOrSearch {
 public:
  using Node = typename Game::Node;
  using Key = typename Game::Key;

  // Sees each node before it is searched, with the moves from the root. It may give the verdict, or `unknown`
  // to give up.
  using Sieve = std::function<std::optional<Verdict>(const Node&, std::span<const Cell>)>;

  explicit AndOrSearch(MemoryPool& memory) : table_(memory), orders_(memory) {}

  // The move is set if the player to move gets their wish.
  Finding run(const Game& game, const Node& root, Budget& budget, const Sieve& sieve = {}) {
    std::atomic<std::size_t> good_move{0};
    const auto search = [&](TeamMember& member) {
      Worker worker{game, table_, member, sieve};
      if (learns && !budget.is_glance()) worker.order = orders_.of(member.number(), team_.nodes());
      const Verdict verdict = worker.expand(root);
      if (verdict == verdict_of(game.wish(root))) good_move = worker.good_move;
      return verdict == Verdict::unknown ? std::nullopt : std::optional(verdict == Verdict::yes);
    };
    const std::optional<bool> result = team_.run(table_, budget, search, {}, Game::layout);
    if (!result) return {};
    return {verdict_of(*result),
            *result == game.wish(root) ? std::optional(cell_at(good_move)) : std::nullopt};
  }

  [[nodiscard]] SearchStatistics statistics() const { return {team_.nodes(), team_.table_hits()}; }

  // The orders come first, since a restored table takes all the memory that is left.
  void save(ProgressWriter& writer) const {
    orders_.save(writer);
    writer.put(Game::layout);
    table_.save(writer);
  }
  void restore(ProgressReader& reader) {
    std::uint32_t layout = 0;
    while (reader.get(layout) && layout == MoveOrders::layout) orders_.restore_one(reader);
    if (layout == Game::layout) team_.count_restored(table_.restore(reader));
  }

  // Takes in a result that another search has proved.
  void adopt(const Key& key, bool result, std::uint64_t work) {
    if (table_.room(team_.stores()) == 0) table_.grow();
    table_.store(key, Table::hash(key), result, work);
    team_.count_restored(1);
  }

 private:
  static constexpr bool learns = requires(const Node& node) { Game::open_cells(node); };

  using Table = ProofTable<std::tuple_size_v<Key>>;

  struct Child {
    Node node;
    std::uint64_t hash = 0;
    int rank = 0;
    std::uint32_t move = 0;
    Patterns patterns{};
  };

  struct Worker {
    const Game& game;
    Table& table;
    TeamMember& member;
    const Sieve& sieve;
    bool wide = vector_level() >= VectorLevel::avx2;
    MoveOrder* order = nullptr;
    std::vector<Cell> line{};   // From the root; kept only for a sieve.
    std::vector<Child> open{};  // The unsettled children of each node on the current path.
    std::size_t depth = 0;
    std::size_t good_move = 0;  // Of the last node whose player got their wish.

    // `unknown` if the team told it to unwind.
    Verdict expand(const Node& node) {
      if (!member.step()) return Verdict::unknown;
      const bool wish = game.wish(node);
      const std::size_t first = open.size();
      bool granted = false;
      // Each copy of the rules is slow to compile, so only those that the hardest searches use are widened.
      if constexpr (learns && sizeof(node.moves) <= 16) {
        granted = wide ? open_children_wide(node, wish) : open_children(node, wish);
      } else {
        granted = open_children(node, wish);
      }
      const Verdict verdict = granted ? verdict_of(wish) : search_children(first, wish);
      open.resize(first);
      return verdict;
    }

    bool open_children(const Node& node, bool wish) {
      const std::size_t first = open.size();
      return list_children(node, wish) || recall_children(first, wish);
    }

    // The same, with the bit instructions that come with AVX2.
    GAMESWEEP_FLATTEN GAMESWEEP_AVX2 bool open_children_wide(const Node& node, bool wish) {
      return open_children(node, wish);
    }

    // True if a move grants the wish outright.
    bool list_children(const Node& node, bool wish) {
      for (auto moves = node.moves; moves.any();) {
        const std::size_t move = moves.lowest();
        moves.reset(move);
        Child child{.move = static_cast<std::uint32_t>(move)};
        const Verdict verdict = game.play(node, move, child.node);
        if (verdict == verdict_of(wish)) return choose(child);
        if (verdict != Verdict::unknown) continue;
        child.hash = Table::hash(game.key(child.node));
        table.prefetch(child.hash);
        open.push_back(child);
      }
      return false;
    }

    // Drops the children that the table knows, and sorts the rest. True if one of them grants the wish.
    bool recall_children(std::size_t first, bool wish) {
      std::size_t end = first;
      for (std::size_t next = first; next < open.size(); ++next) {
        Child child = open[next];
        const std::optional<bool> known = recall(child);
        if (known == wish) return choose(child);
        if (known) continue;
        rate(child);
        std::size_t place = end++;
        for (; place > first && open[place - 1].rank > child.rank; --place) open[place] = open[place - 1];
        open[place] = child;
      }
      open.resize(end);
      return false;
    }

    void rate(Child& child) const {
      const Node& node = child.node;
      child.rank = game.rank(node);
      if constexpr (learns) {
        if (order == nullptr) return;
        child.patterns = game.patterns(Game::open_cells(node), node.moves, node.token, Game::situation(node));
        child.rank = order->was_begun(depth, child.hash) ? INT_MIN : order->rank(child.patterns, child.rank);
      }
    }

    // A child that another thread is busy with goes to the back of the queue, unless it is the first choice.
    // One that was ceded to another process sorts first because it was begun, and does not count as that.
    Verdict search_children(std::size_t first, bool wish) {
      const std::size_t end = open.size();
      for (std::size_t next = first; next < open.size(); ++next) {
        const Child child = open[next];
        const bool is_first = next == first && !member.has_ceded(child.hash);
        if (!is_first && next < end && member.is_busy(child.hash)) {
          open.push_back(child);
          continue;
        }
        const std::optional<bool> known = next > first ? recall(child) : std::nullopt;
        const Verdict verdict = known ? verdict_of(*known) : prove(child, wish, is_first || next >= end);
        if (verdict == verdict_of(wish)) choose(child);
        if (verdict != verdict_of(!wish)) return verdict;
      }
      return verdict_of(!wish);
    }

    // It `insists` on a child that it would enter even if that were busy.
    Verdict prove(const Child& child, bool wish, bool insists) {
      TeamMember::BusyMark mark(member, child.hash);
      if (insists) mark.insist();
      const std::uint64_t nodes_before = member.nodes();
      if (order != nullptr) order->begin(depth, child.hash);
      ++depth;
      const auto search = [&] { return sieve ? sift(child) : expand(child.node); };
      Verdict verdict = search();
      // Another thread has decided it.
      while (verdict == Verdict::unknown && mark.take_news()) {
        const std::optional<bool> known = recall(child);
        verdict = known ? verdict_of(*known) : search();
      }
      --depth;
      if (verdict == Verdict::unknown) return verdict;
      const std::uint64_t work = member.nodes() - nodes_before;
      if (order != nullptr) order->learn(child.patterns, verdict == verdict_of(wish), work);
      const Key key = game.key(child.node);
      table.store(key, child.hash, verdict == Verdict::yes, work);
      member.tell<Table>(key, child.hash, verdict == Verdict::yes, work);
      member.announce();
      return verdict;
    }

    Verdict sift(const Child& child) {
      line.push_back(cell_at(child.move));
      const std::optional<Verdict> given = sieve(child.node, line);
      const Verdict verdict = given ? *given : expand(child.node);
      line.pop_back();
      return verdict;
    }

    std::optional<bool> recall(const Child& child) {
      const std::optional<bool> known = table.probe(game.key(child.node), child.hash);
      if (known) member.count_hit();
      return known;
    }

    bool choose(const Child& child) {
      good_move = child.move;
      return true;
    }
  };

  Table table_;
  SearchTeam team_;
  MoveOrders orders_;
};

}  // namespace gamesweep::zigzag
