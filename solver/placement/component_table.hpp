#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>

#include "solver/core/search_team.hpp"
#include "solver/placement/growing_table.hpp"
#include "solver/placement/lanes.hpp"

namespace gamesweep::placement {

// What is known of components, on any number of boards, as one word each. 0 is nothing.
//
// One table finds a component by its key. A second finds one that is *alike*, the same game though it is bent
// or lies elsewhere, by the hash of its likeness. That keeps the key of one such component, so that each hit
// can be checked.
template <std::size_t Words>
class ComponentTable {
 public:
  using Key = std::array<std::uint64_t, Words>;

  struct Place {
    Key key{};
    std::uint64_t hash = 0;
  };
  struct Lookalike {
    std::uint64_t hash = 0;  // 0 if none was looked for.
    std::uint64_t known = 0;
  };

  explicit ComponentTable(MemoryPool& memory) : exact_(memory), alike_(memory) {}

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

  // `hash` is that of its likeness, or 0 if that is yet to be made.
  [[nodiscard]] Lookalike find_alike(const auto& board, const Place& place, std::uint64_t hash = 0) const {
    if (!board.has_likeness() || (hash != 0 && guess_alike(hash) == 0)) return {hash};
    return with_bit_instructions(board.level(), [&]() -> Lookalike {
      const auto likeness = board.likeness(place.key);
      const auto detail = alike_.probe_detail({likeness.hash()}, Alike::hash({likeness.hash()}));
      if (!detail) return {likeness.hash()};
      Key found;
      std::copy_n(detail->begin(), Words, found.begin());
      return {likeness.hash(),
              found == place.key || likeness.matches(board.likeness(found)) ? detail->back() : 0};
    });
  }
  // These two are unchecked, and serve only to choose a move.
  void prefetch_alike(std::uint64_t hash) const { alike_.prefetch(Alike::hash({hash})); }
  [[nodiscard]] std::uint64_t guess_alike(std::uint64_t hash) const {
    return alike_.probe_detail({hash}, Alike::hash({hash})).value_or(typename Alike::Detail{}).back();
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
