#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/core/vector_level.hpp"
#include "solver/placement/component_table.hpp"

namespace gamesweep::placement {

// What is known of a nimber: from the top, 10 bits for the nimber plus one, and one for each small number
// that it is not.
struct NimberFacts {
  static constexpr unsigned width = 54;
  std::uint64_t word = 0;

  static NimberFacts exactly(unsigned nimber) { return {std::uint64_t{nimber + 1} << width}; }
  [[nodiscard]] bool is_exact() const { return word >> width != 0; }
  [[nodiscard]] unsigned nimber() const { return static_cast<unsigned>(word >> width) - 1; }
  [[nodiscard]] std::optional<bool> says(unsigned guess) const {
    if (is_exact()) return nimber() == guess;
    return guess < width && (word >> guess & 1U) != 0 ? std::optional(false) : std::nullopt;
  }
  void exclude(unsigned nimber) { word |= nimber < width ? std::uint64_t{1} << nimber : 0; }
  void add(std::uint64_t more) { word |= more; }
};

// One thread's search of an impartial game. It asks whether a component has a given nimber, which is whether
// it is lost beside that Nim heap, and so stops at the first winning move. Of a sum, only the smaller
// components need their nimbers (Lemoine and Viennot, "Nimbers are inevitable"). Each call is empty if the
// thread must unwind.
template <std::size_t Words>
class NimberSearch {
 public:
  using Set = Bitboard<Words>;

  NimberSearch(const Conflicts<Words>& board, ComponentTable<Words>& table, TeamMember& member, bool prunes)
      : board_(board), table_(table), member_(member), prunes_(prunes) {}

  // Of a position without twins.
  std::optional<unsigned> nimber(Set position) {
    unsigned sum = 0;
    while (position.any()) {
      const Set component = board_.take_component(position);
      const Place place = table_.place_of(board_, component);
      NimberFacts facts = recall(component, place);
      for (unsigned guess = 0; !facts.is_exact(); ++guess) {
        if (!ask(component, place, guess, facts).has_value()) return std::nullopt;
      }
      sum ^= facts.nimber();
    }
    return sum;
  }

  std::optional<bool> has_nimber(const Set& position, unsigned guess) {
    Child whole = open(position);
    if (whole.largest.none()) return whole.known == guess;
    return has_nimber(whole, guess);
  }

 private:
  using Place = typename ComponentTable<Words>::Place;

  // A position, without the components whose nimbers are known.
  struct Child {
    Set largest;
    Set others;
    Place place;         // Of the largest.
    unsigned known = 0;  // The sum of those nimbers.
    int cost = 0;
  };

  [[nodiscard]] NimberFacts recall(const Set& component, const Place& place) const {
    if (prunes_ && board_.is_mirrored(component)) return NimberFacts::exactly(0);
    return {table_.find(place)};
  }

  [[nodiscard]] Child open(Set position) const {
    Child child;
    while (position.any()) {
      const Set component = board_.take_component(position);
      const int size = component.count();
      if (size == 1) {
        child.known ^= 1U;
        continue;
      }
      const Place place = table_.place_of(board_, component);
      if (const NimberFacts facts = recall(component, place); facts.is_exact()) {
        child.known ^= facts.nimber();
      } else if (size > child.cost) {
        child = {component, child.others | child.largest, place, child.known, size};
      } else {
        child.others |= component;
      }
    }
    return child;
  }

  // If the child's nimber is found on the way, its largest component is emptied.
  std::optional<bool> has_nimber(Child& child, unsigned guess) {
    const std::optional<unsigned> others = nimber(child.others);
    if (!others) return std::nullopt;
    child.known ^= *others;
    NimberFacts facts{table_.find(child.place)};
    const std::optional<bool> answer = ask(child.largest, child.place, guess ^ child.known, facts);
    if (facts.is_exact()) child = {.known = child.known ^ facts.nimber()};
    return answer;
  }

  // `facts` holds what the table says of the component's moves, and gains what is found.
  std::optional<bool> ask(const Set& component, const Place& place, unsigned guess, NimberFacts& facts) {
    if (const std::optional<bool> known = facts.says(guess)) return member_.count_hit(), known;
    if (!member_.step()) return std::nullopt;
    const std::uint64_t likeness =
        wide_ ? recall_alike_wide(component, place, facts) : recall_alike(component, place, facts);
    if (const std::optional<bool> known = facts.says(guess)) return table_.store(place, facts.word, 1), known;
    const auto search = [&](TeamMember::BusyMark& mark) -> std::optional<bool> {
      const std::optional<bool> answer = expand(component, place, guess, facts);
      if (!answer) return std::nullopt;
      *answer ? facts.add(NimberFacts::exactly(guess).word) : facts.exclude(guess);
      const std::uint64_t work = mark.pool_work() + 1;
      table_.store(place, facts.word, work);
      table_.store_alike(place, likeness, facts.word, work);
      return answer;
    };
    return search_in_team(member_, place.hash + guess, search, [&] {
      facts.add(table_.find(place));
      return facts.says(guess);
    });
  }

  std::uint64_t recall_alike(const Set& component, const Place& place, NimberFacts& facts) const {
    const Likeness<Words> likeness(board_, component);
    if (prunes_) facts.add(table_.find_alike(place, likeness));
    return likeness.hash();
  }

  // The component has the nimber unless a move leaves that, or it has a smaller one.
  std::optional<bool> expand(const Set& component, const Place& place, unsigned guess, NimberFacts& facts) {
    if (guess > static_cast<unsigned>(component.count())) return false;  // A nimber needs so many moves.
    const std::size_t first = children_.size();
    const bool is_refuted =
        wide_ ? list_children_wide(component, guess, facts) : list_children(component, guess, facts);
    const std::optional<bool> is_left = is_refuted ? true : some_child_has(first, guess, facts);
    children_.resize(first);
    if (is_left != false) return is_left ? std::optional(false) : std::nullopt;
    for (unsigned smaller = 0; smaller < guess; ++smaller) {
      const std::optional<bool> is_smaller = ask(component, place, smaller, facts);
      if (is_smaller != false) return is_smaller ? std::optional(false) : std::nullopt;
    }
    return true;
  }

  // True if a move is known to leave the nimber. A component never has the nimber of a move.
  bool list_children(const Set& component, unsigned guess, NimberFacts& facts) {
    const std::size_t first = children_.size();
    for (Set moves = component; moves.any();) {
      const std::size_t move = moves.lowest();
      moves.reset(move);
      const Child child = open(board_.after(component, move));
      if (child.largest.any()) {
        children_.push_back(child);
        continue;
      }
      facts.exclude(child.known);
      if (child.known == guess) return true;
    }
    std::stable_sort(children_.begin() + static_cast<std::ptrdiff_t>(first), children_.end(),
                     [](const Child& a, const Child& b) { return a.cost < b.cost; });
    return false;
  }

  // Those that another thread is searching are put off.
  std::optional<bool> some_child_has(std::size_t first, unsigned guess, NimberFacts& facts) {
    const std::size_t listed = children_.size();
    for (std::size_t next = first; next < children_.size(); ++next) {
      Child child = children_[next];
      if (next > first && next < listed && member_.is_busy(child.place.hash + (guess ^ child.known))) {
        children_.push_back(child);
        continue;
      }
      const std::optional<bool> answer = has_nimber(child, guess);
      if (answer != false) return answer;
      if (child.largest.none()) facts.exclude(child.known);
    }
    return false;
  }

  // The same two, with the bit instructions that come with AVX2.
  GAMESWEEP_FLATTEN GAMESWEEP_AVX2 bool list_children_wide(const Set& component, unsigned guess,
                                                           NimberFacts& facts) {
    return list_children(component, guess, facts);
  }
  GAMESWEEP_FLATTEN GAMESWEEP_AVX2 std::uint64_t recall_alike_wide(const Set& component, const Place& place,
                                                                   NimberFacts& facts) const {
    return recall_alike(component, place, facts);
  }

  const Conflicts<Words>& board_;
  ComponentTable<Words>& table_;
  TeamMember& member_;
  bool prunes_;
  bool wide_ = vector_level() >= VectorLevel::avx2;
  std::vector<Child> children_;  // Of each node on the current path.
};

}  // namespace gamesweep::placement
