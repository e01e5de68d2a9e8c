#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solver/placement/component_table.hpp"
#include "solver/values/canonical_forms.hpp"

namespace gamesweep::placement {

using values::ShortGame;

// One thread's search for canonical forms. The table's word is a game's place in the store, plus one. Each
// call is empty if the thread must unwind.
template <std::size_t Words>
class ValueSearch {
 public:
  using Set = Bitboard<Words>;

  ValueSearch(const Conflicts<Words>& board, ComponentTable<Words>& table, TeamMember& member, bool prunes,
              values::CanonicalForms& forms, Pace& pace)
      : board_(board), table_(table), member_(member), prunes_(prunes), forms_(forms), pace_(pace) {}

  // Of a position without twins.
  std::optional<ShortGame> value(Set position) {
    ShortGame sum = ShortGame::zero;
    while (position.any()) {
      const std::optional<ShortGame> term = component_value(board_.take_component(position));
      if (!term) return std::nullopt;
      sum = forms_.sum(sum, *term, pace_);
    }
    return sum;
  }

  std::optional<ShortGame> component_value(const Set& component) {
    const auto place = table_.place_of(board_, component);
    const auto recall = [&] { return game_in(table_.find(place)); };
    if (const std::optional<ShortGame> known = recall()) return member_.count_hit(), known;
    if (prunes_ && board_.is_mirrored(component)) return ShortGame::zero;
    if (!member_.step()) return std::nullopt;
    const auto [likeness, alike] = recall_alike(component, place);
    if (alike != 0) return table_.store(place, alike, 1), game_in(alike);
    const auto search = [&, hash = likeness](TeamMember::BusyMark& mark) {
      const std::optional<ShortGame> found = expand(component);
      if (!found) return found;
      const std::uint64_t work = mark.pool_work() + 1;
      table_.store(place, static_cast<std::uint64_t>(*found) + 1, work);
      table_.store_alike(place, hash, static_cast<std::uint64_t>(*found) + 1, work);
      return found;
    };
    return search_in_team(member_, place.hash, search, recall);
  }

 private:
  static std::optional<ShortGame> game_in(std::uint64_t word) {
    return word == 0 ? std::nullopt : std::optional(static_cast<ShortGame>(word - 1));
  }

  // Apart, so that a likeness does not stay on the stack throughout the search below.
  [[gnu::noinline]] std::pair<std::uint64_t, std::uint64_t> recall_alike(const Set& component,
                                                                         const auto& place) const {
    const Likeness<Words> likeness(board_, component);
    return {likeness.hash(), prunes_ ? table_.find_alike(place, likeness) : 0};
  }

  std::optional<ShortGame> expand(const Set& component) {
    std::vector<std::pair<Player, Set>> children;
    for (const Player player : values::both_players) {
      const Set moves =
          prunes_ ? board_.undominated_moves(component, player) : component & board_.moves_of(player);
      moves.for_each([&](std::size_t move) { children.emplace_back(player, board_.after(component, move)); });
    }
    values::CanonicalForms::Options options;
    for (std::size_t next = 0, listed = children.size(); next < children.size(); ++next) {
      const auto [player, child] = children[next];
      // One that another thread is searching is put off.
      if (next < listed && member_.is_busy(table_.place_of(board_, child).hash)) {
        children.emplace_back(player, child);
        continue;
      }
      const std::optional<ShortGame> option = value(child);
      if (!option) return std::nullopt;
      options[index(player)].push_back(*option);
    }
    return forms_.with_options(std::move(options), pace_);
  }

  const Conflicts<Words>& board_;
  ComponentTable<Words>& table_;
  TeamMember& member_;
  bool prunes_;
  values::CanonicalForms& forms_;
  Pace& pace_;
};

}  // namespace gamesweep::placement
