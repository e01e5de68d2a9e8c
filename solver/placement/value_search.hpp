#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solver/placement/board.hpp"
#include "solver/placement/component_table.hpp"
#include "solver/values/canonical_forms.hpp"

namespace gamesweep::placement {

using values::ShortGame;

// One thread's search for canonical forms. The table's word is a game's place in the store, plus one. Each
// call is empty if the thread must unwind.
template <typename Board>
class ValueSearch {
 public:
  using Set = typename Board::Set;
  using Table = ComponentTable<Set::capacity / 64>;

  ValueSearch(const Board& board, Table& table, TeamMember& member, values::CanonicalForms& forms, Pace& pace)
      : board_(board), table_(table), member_(member), forms_(forms), pace_(pace) {}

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
    return component_value(component, table_.place_of(board_.key(component)));
  }

 private:
  using Place = typename Table::Place;

  // A component of what a move leaves.
  struct Term {
    Set component;
    Place place;
    std::size_t option = 0;
  };

  std::optional<ShortGame> component_value(const Set& component, const Place& place) {
    const auto recall = [&] { return game_in(table_.find(place)); };
    if (const std::optional<ShortGame> known = recall()) return member_.count_hit(), known;
    if (board_.is_mirrored(component)) return ShortGame::zero;
    if (!member_.step()) return std::nullopt;
    const auto lookalike = table_.find_alike(board_, place);
    if (lookalike.known != 0) return table_.store(place, lookalike.known, 1), game_in(lookalike.known);
    const auto search = [&](TeamMember::BusyMark& mark) {
      const std::optional<ShortGame> found = expand(component);
      if (!found) return found;
      const std::uint64_t work = mark.pool_work() + 1;
      table_.store(place, static_cast<std::uint64_t>(*found) + 1, work);
      table_.store_alike(place, {lookalike.hash, static_cast<std::uint64_t>(*found) + 1}, work);
      return found;
    };
    return search_in_team(member_, place.hash, search, recall);
  }

  static std::optional<ShortGame> game_in(std::uint64_t word) {
    return word == 0 ? std::nullopt : std::optional(static_cast<ShortGame>(word - 1));
  }

  std::optional<ShortGame> expand(const Set& component) {
    values::CanonicalForms::Options options;
    for (const Player player : values::both_players) {
      const std::size_t first = terms_.size();
      options[index(player)] = list_terms(component, player);
      const bool is_finished = add_terms(first, options[index(player)]);
      terms_.resize(first);
      if (!is_finished) return std::nullopt;
    }
    return forms_.with_options(std::move(options), pace_);
  }

  // Returns the options, without their terms.
  std::vector<ShortGame> list_terms(const Set& component, Player player) {
    const auto moves = board_.moves(component, player);
    std::vector<ShortGame> options(moves.size(), ShortGame::zero);
    for (std::size_t first = 0; first < moves.size(); first += batch_size) {
      parts_.clear();
      for (unsigned odd = board_.split_after(component, moves.batch(first), parts_); odd != 0; odd &= odd - 1)
        options[first + static_cast<std::size_t>(std::countr_zero(odd))] =
            forms_.simple({.nimber = values::Nimber{1}});
      for (const Part<Set>& part : parts_)
        terms_.push_back({part.set, table_.place_of(part.key), first + part.lane});
    }
    return options;
  }

  // Those that another thread is searching are put off.
  bool add_terms(std::size_t first, std::vector<ShortGame>& options) {
    for (std::size_t next = first, listed = terms_.size(); next < terms_.size(); ++next) {
      const Term term = terms_[next];
      if (next < listed && member_.is_busy(term.place.hash)) {
        terms_.push_back(term);
        continue;
      }
      const std::optional<ShortGame> value = component_value(term.component, term.place);
      if (!value) return false;
      options[term.option] = forms_.sum(options[term.option], *value, pace_);
    }
    return true;
  }

  const Board& board_;
  Table& table_;
  TeamMember& member_;
  values::CanonicalForms& forms_;
  Pace& pace_;
  std::vector<Term> terms_;  // Of each node on the current path.
  std::vector<Part<Set>> parts_;
};

}  // namespace gamesweep::placement
