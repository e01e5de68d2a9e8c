#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include "solver/core/proof_table.hpp"
#include "solver/core/search_team.hpp"
#include "solver/placement/likeness.hpp"

namespace gamesweep::placement {

// What is known of components, on any of a list of boards, as one word each. 0 is nothing.
//
// One table finds a component by its moves, which is quick. A second finds one that is alike, by the hash of
// its `Likeness`. That keeps the moves of the first such component, so that each hit can be checked.
template <std::size_t Words>
class ComponentTable {
 public:
  using Set = Bitboard<Words>;
  using Boards = std::deque<Conflicts<Words>>;

  struct Place {
    std::array<std::uint64_t, Words> key{};
    std::uint64_t hash = 0;
  };

  ComponentTable(const Boards& boards, MemoryPool& memory)
      : boards_(boards), exact_(memory), alike_(memory) {}

  // Also starts to fetch it.
  [[nodiscard]] Place place_of(const Conflicts<Words>& board, const Set& component) const {
    const auto key = board.key(component);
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

  [[nodiscard]] std::uint64_t find_alike(const Place& place, const Likeness<Words>& likeness) const {
    const auto detail = alike_.probe_detail({likeness.hash()}, Alike::hash({likeness.hash()}));
    if (!detail) return 0;
    Set moves;
    std::copy_n(detail->begin(), Words, moves.words.begin());
    if (moves.words == place.key) return detail->back();
    const Conflicts<Words>& board = boards_[moves.words.back() >> 48U];
    moves.words.back() &= UINT64_MAX >> 16U;
    return likeness.matches({board, moves}) ? detail->back() : 0;
  }
  void store_alike(const Place& place, std::uint64_t likeness_hash, std::uint64_t known, std::uint64_t work) {
    typename Alike::Detail detail{};
    *std::ranges::copy(place.key, detail.begin()).out = known;
    alike_.store({likeness_hash}, Alike::hash({likeness_hash}), true, work, detail);
  }

  // For a `SearchTeam`. About half of the nodes are answered by one that is alike, and add nothing to that
  // table.
  [[nodiscard]] std::uint64_t room(std::uint64_t stores) const {
    return std::min(exact_.room(stores), alike_.room(stores / 2));
  }
  void grow(std::uint64_t stores, const Budget& budget) {
    if (exact_.room(stores) == 0) exact_.grow(budget);
    if (alike_.room(stores / 2) == 0) alike_.grow(budget);
  }

  void save(ProgressWriter& writer) const {
    alike_.save(writer);
    exact_.save(writer);
  }
  // Returns the number of nodes that they stand for.
  std::uint64_t restore(ProgressReader& reader) {
    const std::uint64_t alike = alike_.restore(reader);
    return std::max(2 * alike, exact_.restore(reader));
  }

 private:
  using Exact = ProofTable<Words, 1>;
  using Alike = ProofTable<1, Words + 1>;

  const Boards& boards_;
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
