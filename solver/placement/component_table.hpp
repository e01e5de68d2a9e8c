#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <tuple>

#include "solver/core/search_team.hpp"
#include "solver/placement/growing_table.hpp"
#include "solver/placement/lanes.hpp"
#include "solver/placement/likeness.hpp"

namespace gamesweep::placement {

// What is known of components, on any number of boards, as one word each. 0 is nothing.
//
// One table finds a component by its key. For a `GraphBoard` that is only its moves on one board, so a second
// table finds one that is alike, by the hash of its `Likeness`. That keeps the key of the first such
// component, so that each hit can be checked.
template <std::size_t Words>
class ComponentTable {
 public:
  using Key = std::array<std::uint64_t, Words>;
  using Graphs = std::deque<Conflicts<Words>>;

  struct Place {
    Key key{};
    std::uint64_t hash = 0;
  };
  struct Lookalike {
    std::uint64_t hash = 0;  // 0 if none was looked for.
    std::uint64_t known = 0;
  };

  ComponentTable(const Graphs& graphs, MemoryPool& memory)
      : graphs_(graphs), exact_(memory), alike_(memory) {}

  // Also starts to fetch it.
  [[nodiscard]] Place place_of(const Key& key) const {
    const Place place{key, Exact::hash(key)};
    exact_.prefetch(place.hash);
    return place;
  }
  [[nodiscard]] std::uint64_t find(const Place& place) const {
    return exact_.probe_detail(place.key, place.hash).value_or(typename Exact::Detail{})[0];
  }
  void store(const Place& place, std::uint64_t known, std::uint64_t work) {
    exact_.store(place.key, place.hash, true, work, {known});
  }

  template <typename Board>
  [[nodiscard]] Lookalike find_alike(const Board& board, const Place& place) const {
    if constexpr (Board::is_graph) {
      if (board.prunes()) return with_bit_instructions(board.level(), [&] { return match(place.key); });
    }
    return {};
  }
  void store_alike(const Place& place, const Lookalike& lookalike, std::uint64_t work) {
    if (lookalike.hash == 0) return;
    typename Alike::Detail detail{};
    *std::ranges::copy(place.key, detail.begin()).out = lookalike.known;
    alike_.store({lookalike.hash}, Alike::hash({lookalike.hash}), true, work, detail);
  }

  auto tables() { return std::tie(exact_, alike_); }

 private:
  using Exact = GrowingTable<Words, 1>;
  using Alike = GrowingTable<1, Words + 1>;

  [[nodiscard]] Likeness<Words> likeness_of(const Key& key) const {
    const auto [number, moves] = Conflicts<Words>::number_and_moves(key);
    return {graphs_[number], moves};
  }

  [[nodiscard]] Lookalike match(const Key& key) const {
    const Likeness<Words> likeness = likeness_of(key);
    const auto detail = alike_.probe_detail({likeness.hash()}, Alike::hash({likeness.hash()}));
    if (!detail) return {likeness.hash()};
    Key found;
    std::copy_n(detail->begin(), Words, found.begin());
    return {likeness.hash(), found == key || likeness.matches(likeness_of(found)) ? detail->back() : 0};
  }

  const Graphs& graphs_;
  Exact exact_;
  Alike alike_;
};

// Runs `search` as one of a team's nodes, in a position with this hash. If another member settles the
// position meanwhile, it is cut short, and `recall` gives the answer. Empty if the member must unwind.
template <typename Search, typename Recall>
auto search_in_team(TeamMember& member, std::uint64_t hash, Search search, Recall recall) {
  TeamMember::BusyMark mark(member, hash, false);
  for (;;) {
    auto answer = search(mark);
    if (answer) member.announce();
    if (answer || !mark.take_news()) return answer;
    if (const auto known = recall()) return known;
  }
}

}  // namespace gamesweep::placement
