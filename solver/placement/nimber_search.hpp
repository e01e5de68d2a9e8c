#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "solver/placement/board.hpp"
#include "solver/placement/component_table.hpp"
#include "solver/placement/dense_search.hpp"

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

// Nimbers are few beside the guesses that were wrong, and are looked for far more often. Apart, they stay in
// the processor's cache for longer.
template <std::size_t Words>
class NimberTable : public ComponentTable<Words> {
  using Nimbers = ComponentTable<Words>;

 public:
  using typename Nimbers::Place;

  explicit NimberTable(MemoryPool& memory) : Nimbers(memory), wrong_(memory) {}

  void prefetch_facts(const Place& place) const { wrong_.prefetch(place.hash); }
  [[nodiscard]] NimberFacts facts(const Place& place) const {
    const std::uint64_t exact = Nimbers::find(place);
    return exact != 0 ? NimberFacts{exact} : wrong_guesses(place);
  }
  [[nodiscard]] NimberFacts wrong_guesses(const Place& place) const {
    return {wrong_.probe_detail(place.key, place.hash).value_or(std::array<std::uint64_t, 1>{})[0]};
  }
  void store_facts(const Place& place, NimberFacts facts, std::uint64_t work) {
    if (facts.is_exact()) return Nimbers::store(place, facts.word, work);
    if (work == 1) return wrong_.store_in_passing(place.key, place.hash, {facts.word});
    wrong_.store(place.key, place.hash, true, work, {facts.word});
  }

  auto tables() { return std::tuple_cat(Nimbers::tables(), std::tie(wrong_)); }

 private:
  GrowingTable<Words, 1> wrong_;
};

// One thread's search of an impartial game. It asks whether a component has a given nimber, which is whether
// it is lost beside that Nim heap, and so stops at the first winning move. Of a sum, only the smaller
// components need their nimbers (Lemoine and Viennot, "Nimbers are inevitable"). Each call is empty if the
// thread must unwind.
template <typename Board>
class NimberSearch {
 public:
  using Set = typename Board::Set;
  using Table = NimberTable<Set::capacity / 64>;

  NimberSearch(const Board& board, Table& table, TeamMember& member)
      : board_(board), table_(table), member_(member) {}

  std::optional<unsigned> nimber(Set position) {
    unsigned sum = 0;
    while (position.any()) {
      Component component = take_component(position);
      NimberFacts facts = table_.facts(component.place);
      for (unsigned guess = 0; !facts.is_exact(); ++guess) {
        if (!ask(component, guess, facts).has_value()) return std::nullopt;
      }
      sum ^= facts.nimber();
    }
    return sum;
  }

  std::optional<bool> has_nimber(Set position, unsigned guess) {
    Child whole;
    while (position.any()) {
      const Component component = take_component(position);
      whole.add(component, component.set.count());
    }
    return has_nimber(whole, guess);
  }

 private:
  using Place = typename Table::Place;
  using Moves = typename Board::Moves;

  static constexpr unsigned common_nimbers = 4;

  struct Component {
    Set set;
    Place place;
    std::uint64_t likeness = 0;  // Its hash, or 0 until that is made.
  };

  // A position, without the components whose nimbers are known.
  struct Child {
    Component largest;
    Set others;
    int cost = 0;        // Of the largest, and then of the move.
    unsigned known = 0;  // The sum of those nimbers.

    void add(const Component& component, int its_cost) {
      assert(its_cost > 0);
      others |= its_cost <= cost ? component.set : std::exchange(largest, component).set;
      cost = std::max(cost, its_cost);
    }
  };

  Component take_component(Set& position) const {
    const Set set = board_.take_component(position);
    return {set, table_.place_of(board_.key(set))};
  }

  // If the child's nimber is found on the way, its largest component is emptied.
  std::optional<bool> has_nimber(Child& child, unsigned guess) {
    if (child.largest.set.none()) return child.known == guess;
    const std::optional<unsigned> others = nimber(child.others);
    if (!others) return std::nullopt;
    child.known ^= *others;
    NimberFacts facts = table_.facts(child.largest.place);
    const std::optional<bool> answer = ask(child.largest, guess ^ child.known, facts);
    if (facts.is_exact()) child = {.known = child.known ^ facts.nimber()};
    return answer;
  }

  // `facts` holds what the table says of the component, and gains what is found.
  std::optional<bool> ask(Component& component, unsigned guess, NimberFacts& facts) {
    const Place& place = component.place;
    if (const std::optional<bool> known = facts.says(guess)) return member_.count_hit(), known;
    if (board_.is_mirrored(component.set)) return facts.add(NimberFacts::exactly(0).word), guess == 0;
    if (!member_.step()) return std::nullopt;
    const bool is_dense = dense_.takes(board_, component.set);
    if (!is_dense) {
      const auto lookalike = table_.find_alike(board_, place, component.likeness);
      component.likeness = lookalike.hash;
      facts.add(lookalike.known);
    }
    if (const std::optional<bool> known = facts.says(guess))
      return table_.store_facts(place, facts, 1), known;
    const auto search = [&](TeamMember::BusyMark& mark) -> std::optional<bool> {
      std::optional<bool> answer;
      if (is_dense && !search_dense(component.set, guess, answer)) return std::nullopt;
      if (!answer) answer = expand(component, guess, facts);
      if (!answer) return std::nullopt;
      *answer ? facts.add(NimberFacts::exactly(guess).word) : facts.exclude(guess);
      const std::uint64_t work = mark.pool_work() + 1;
      table_.store_facts(place, facts, work);
      // Matching two components takes about as long as one node.
      if (work > 1 || facts.is_exact()) table_.store_alike(place, {component.likeness, facts.word}, work);
      return answer;
    };
    return search_in_team(member_, place.hash + guess, search, [&] {
      facts.add(table_.facts(place).word);
      return facts.says(guess);
    });
  }

  // False if the thread must unwind. The answer stays empty if the search gives up.
  bool search_dense(const Set& component, unsigned guess, std::optional<bool>& answer) {
    if constexpr (Board::is_graph) answer = dense_.has_nimber(board_.graph(), component, guess);
    for (std::uint32_t node = 0; node < dense_.nodes(); ++node) {
      if (!member_.step()) return false;
    }
    return true;
  }

  // A move to a rare nimber is hard to find and to prove, so a smaller nimber is the likelier reason not to
  // have it. Dense games are short, and seldom have one above 1.
  [[nodiscard]] bool is_rare(unsigned nimber, const Set& component) const {
    return nimber >= common_nimbers || (nimber > 1 && is_dense_on(board_, component));
  }

  // The component has the nimber unless a move leaves that, or it has a smaller one.
  std::optional<bool> expand(Component& component, unsigned guess, NimberFacts& facts) {
    const Moves moves = board_.moves(component.set, Player::left);
    if (look_up_children(component.set, moves, guess, facts)) return false;
    const std::size_t first = children_.size();
    with_bit_instructions(board_.level(), [&] { list_children(moves, guess); });
    std::optional<bool> is_other =
        is_rare(guess, component.set) ? has_smaller(component, guess, facts) : false;
    if (is_other == false) is_other = some_child_has(first, guess, facts);
    children_.resize(first);
    if (is_other == false) is_other = has_smaller(component, guess, facts);
    return is_other ? std::optional(!*is_other) : std::nullopt;
  }

  std::optional<bool> has_smaller(Component& component, unsigned guess, NimberFacts& facts) {
    std::optional<bool> has_it = false;
    for (unsigned smaller = 0; smaller < guess && has_it == false; ++smaller)
      has_it = ask(component, smaller, facts);
    return has_it;
  }

  // True as soon as a move is known to leave the nimber, as it is in most nodes: a component never has the
  // nimber of a move. Otherwise it has emptied the parts whose nimbers are known.
  bool look_up_children(const Set& component, const Moves& moves, unsigned guess, NimberFacts& facts) {
    parts_.clear();
    places_.clear();
    for (std::size_t first = 0; first < moves.size(); first += batch_size) {
      const Batch batch = moves.batch(first);
      const std::size_t first_part = parts_.size();
      const unsigned odd = board_.split_after(component, batch, parts_);
      for (std::size_t number = first_part; number < parts_.size(); ++number)
        places_.push_back(table_.place_of(parts_[number].key));
      for (std::size_t lane = 0; lane < batch_size; ++lane) known_[first + lane] = odd >> lane & 1U;
      unsigned open = 0;
      for (std::size_t number = first_part; number < parts_.size(); ++number) {
        Part<Set>& part = parts_[number];
        const NimberFacts found{table_.find(places_[number])};
        open |= (found.is_exact() ? 0U : 1U) << part.lane;
        part.lane += static_cast<std::uint32_t>(first);
        known_[part.lane] ^= found.is_exact() ? found.nimber() : 0;
        part.set = found.is_exact() ? Set() : part.set;
      }
      bool is_left = false;
      for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        const unsigned nimber = (open >> lane & 1U) == 0 ? known_[first + lane] : UINT32_MAX;
        facts.exclude(nimber);
        is_left |= nimber == guess;
      }
      if (is_left) return true;
    }
    return false;
  }

  // From what `look_up_children` left, those that may have the nimber. Each pass fetches what the next reads.
  void list_children(const Moves& moves, unsigned guess) {
    unsorted_.assign(moves.size(), {});
    for (std::size_t number = 0; number < parts_.size(); ++number) {
      const Part<Set>& part = parts_[number];
      if (part.set.none()) continue;
      table_.prefetch_facts(places_[number]);
      unsorted_[part.lane].add({part.set, places_[number]}, board_.cost(part.set));
    }
    std::size_t count = 0;
    for (std::size_t move = 0; move < moves.size(); ++move) {
      Child child = unsorted_[move];
      if (child.largest.set.none()) continue;
      child.known = known_[move];
      child.cost += board_.remoteness(moves[move]);
      if (child.others.none()) {
        const NimberFacts wrong = table_.wrong_guesses(child.largest.place);
        if (wrong.says(guess ^ child.known).has_value()) continue;
        // Each common nimber that it has not makes this one likelier, and its proof shorter.
        child.cost -= 6 * std::popcount(wrong.word % (1U << common_nimbers));
        if (Board::has_quick_likeness && board_.has_likeness())
          table_.prefetch_alike(child.largest.likeness = board_.likeness(child.largest.place.key).hash());
      }
      unsorted_[count++] = child;
    }
    sort_children(count, guess);
  }

  // The most promising first. Counting the lower ranks takes no branch, and eight of them at once.
  void sort_children(std::size_t count, unsigned guess) {
    std::array<int, Moves::capacity + 8> ranks;
    for (std::size_t number = 0; number < count; ++number) {
      const Child& child = unsorted_[number];
      ranks[number] = (is_likely(child, guess) ? -1024 : child.cost) * 1024 + static_cast<int>(number);
    }
    std::fill_n(&ranks[count], 8, INT32_MAX);
    const std::size_t first = children_.size();
    children_.resize(first + count);
    for (std::size_t number = 0; number < count; ++number) {
      unsigned place = 0;
      for (std::size_t rival = 0; rival < (count + 7) / 8 * 8; ++rival)
        place += ranks[rival] < ranks[number] ? 1 : 0;
      children_[first + place] = unsorted_[number];
    }
  }

  // Whether one that seems alike has the nimber that this move should leave.
  [[nodiscard]] bool is_likely(const Child& child, unsigned guess) const {
    return child.largest.likeness != 0 &&
           NimberFacts{table_.guess_alike(child.largest.likeness)}.says(guess ^ child.known).value_or(false);
  }

  // Those that another thread is searching are put off.
  std::optional<bool> some_child_has(std::size_t first, unsigned guess, NimberFacts& facts) {
    const std::size_t listed = children_.size();
    for (std::size_t next = first; next < children_.size(); ++next) {
      Child child = children_[next];
      if (next > first && next < listed &&
          member_.is_busy(child.largest.place.hash + (guess ^ child.known))) {
        children_.push_back(child);
        continue;
      }
      const std::optional<bool> answer = has_nimber(child, guess);
      if (answer != false) return answer;
      if (child.largest.set.none()) facts.exclude(child.known);
    }
    return false;
  }

  const Board& board_;
  Table& table_;
  TeamMember& member_;
  DenseSearch dense_;
  std::vector<Child> children_;  // Of each node on the current path.
  // These serve the node that is being listed.
  std::vector<Part<Set>> parts_;
  std::vector<Place> places_;  // Of each part.
  std::vector<Child> unsorted_;
  std::array<unsigned, Moves::capacity + batch_size> known_{};
};

}  // namespace gamesweep::placement
