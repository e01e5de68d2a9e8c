#pragma once

#include <algorithm>
#include <array>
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
    if (const std::uint64_t exact = Nimbers::find(place); exact != 0) return {exact};
    return {wrong_.probe_detail(place.key, place.hash).value_or(std::array<std::uint64_t, 1>{})[0]};
  }
  void store_facts(const Place& place, NimberFacts facts, std::uint64_t work) {
    if (facts.is_exact()) return Nimbers::store(place, facts.word, work);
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
      const Set component = board_.take_component(position);
      const Place place = table_.place_of(board_.key(component));
      NimberFacts facts = table_.facts(place);
      for (unsigned guess = 0; !facts.is_exact(); ++guess) {
        if (!ask(component, place, guess, facts).has_value()) return std::nullopt;
      }
      sum ^= facts.nimber();
    }
    return sum;
  }

  std::optional<bool> has_nimber(Set position, unsigned guess) {
    Child whole;
    while (position.any()) {
      const Set component = board_.take_component(position);
      whole.add(component, table_.place_of(board_.key(component)), component.count());
    }
    return has_nimber(whole, guess);
  }

 private:
  using Place = typename Table::Place;

  // A position, without the components whose nimbers are known.
  struct Child {
    Set largest;
    Set others;
    Place place;         // Of the largest.
    int cost = 0;        // Of the largest.
    unsigned known = 0;  // The sum of those nimbers.

    void add(const Set& component, const Place& its_place, int its_cost) {
      if (its_cost <= cost) {
        others |= component;
        return;
      }
      others |= std::exchange(largest, component);
      place = its_place;
      cost = its_cost;
    }
  };

  // If the child's nimber is found on the way, its largest component is emptied.
  std::optional<bool> has_nimber(Child& child, unsigned guess) {
    if (child.largest.none()) return child.known == guess;
    const std::optional<unsigned> others = nimber(child.others);
    if (!others) return std::nullopt;
    child.known ^= *others;
    NimberFacts facts = table_.facts(child.place);
    const std::optional<bool> answer = ask(child.largest, child.place, guess ^ child.known, facts);
    if (facts.is_exact()) child = {.known = child.known ^ facts.nimber()};
    return answer;
  }

  // `facts` holds what the table says of the component, and gains what is found.
  std::optional<bool> ask(const Set& component, const Place& place, unsigned guess, NimberFacts& facts) {
    if (const std::optional<bool> known = facts.says(guess)) return member_.count_hit(), known;
    if (board_.is_mirrored(component)) return facts.add(NimberFacts::exactly(0).word), guess == 0;
    if (!member_.step()) return std::nullopt;
    const bool is_dense = Board::is_graph && dense_.takes(component.count()) && is_dense_position(component);
    const auto lookalike = is_dense ? typename Table::Lookalike() : table_.find_alike(board_, place);
    facts.add(lookalike.known);
    if (const std::optional<bool> known = facts.says(guess))
      return table_.store_facts(place, facts, 1), known;
    const auto search = [&](TeamMember::BusyMark& mark) -> std::optional<bool> {
      std::optional<bool> answer;
      if (is_dense && !search_dense(component, guess, answer)) return std::nullopt;
      if (!answer) answer = expand(component, place, guess, facts);
      if (!answer) return std::nullopt;
      *answer ? facts.add(NimberFacts::exactly(guess).word) : facts.exclude(guess);
      const std::uint64_t work = mark.pool_work() + 1;
      table_.store_facts(place, facts, work);
      // Matching two components takes about as long as one node.
      if (work > 1 || facts.is_exact()) table_.store_alike(place, {lookalike.hash, facts.word}, work);
      return answer;
    };
    return search_in_team(member_, place.hash + guess, search, [&] {
      facts.add(table_.facts(place).word);
      return facts.says(guess);
    });
  }

  [[nodiscard]] bool is_dense_position(const Set& component) const {
    if constexpr (Board::is_graph) return board_.is_dense(component);
    return false;
  }
  // False if the thread must unwind. The answer stays empty if the search gives up.
  bool search_dense(const Set& component, unsigned guess, std::optional<bool>& answer) {
    if constexpr (Board::is_graph) answer = dense_.has_nimber(board_.graph(), component, guess);
    for (std::uint32_t node = 0; node < dense_.nodes(); ++node) {
      if (!member_.step()) return false;
    }
    return true;
  }

  // The component has the nimber unless a move leaves that, or it has a smaller one.
  std::optional<bool> expand(const Set& component, const Place& place, unsigned guess, NimberFacts& facts) {
    const auto moves = board_.moves(component, Player::left);
    if (look_up_children(component, moves, guess, facts)) return false;
    const std::size_t first = children_.size();
    list_children(moves, guess);
    // Short games seldom have a nimber above 1, so a move to one is the less likely reason.
    std::optional<bool> is_other =
        guess > 1 && is_dense_position(component) ? has_smaller(component, place, guess, facts) : false;
    if (is_other == false) is_other = some_child_has(first, guess, facts);
    children_.resize(first);
    if (is_other == false) is_other = has_smaller(component, place, guess, facts);
    return is_other ? std::optional(!*is_other) : std::nullopt;
  }

  std::optional<bool> has_smaller(const Set& component, const Place& place, unsigned guess,
                                  NimberFacts& facts) {
    std::optional<bool> has_it = false;
    for (unsigned smaller = 0; smaller < guess && has_it == false; ++smaller)
      has_it = ask(component, place, smaller, facts);
    return has_it;
  }

  // True as soon as a move is known to leave the nimber, as it is in most nodes: a component never has the
  // nimber of a move. Otherwise the parts that remain to be valued have kept their costs.
  bool look_up_children(const Set& component, const typename Board::Moves& moves, unsigned guess,
                        NimberFacts& facts) {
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
        part.cost = found.is_exact() ? 0 : part.cost;
      }
      for (std::size_t lane = 0; lane < batch.size(); ++lane)
        facts.exclude((open >> lane & 1U) == 0 ? known_[first + lane] : NimberFacts::width);
      if (facts.says(guess) == false) return true;
    }
    return false;
  }

  // From what `look_up_children` left, the most promising first.
  void list_children(const typename Board::Moves& moves, unsigned guess) {
    unsorted_.assign(moves.size(), {});
    for (std::size_t number = 0; number < parts_.size(); ++number) {
      const Part<Set>& part = parts_[number];
      if (part.cost != 0) unsorted_[part.lane].add(part.set, places_[number], part.cost);
    }
    likenesses_.assign(moves.size(), 0);
    // A graph's likeness takes longer to make than the hint saves.
    if (!Board::is_graph && board_.has_likeness()) hash_likenesses();
    std::array<std::uint32_t, Board::Moves::capacity> ranks;
    for (std::size_t move = 0; move < moves.size(); ++move) {
      Child& child = unsorted_[move];
      child.known = known_[move];
      table_.prefetch_facts(child.place);
      const auto rank = static_cast<std::uint32_t>(
          is_likely(move, guess) ? 0 : child.cost + board_.remoteness(moves[move]));
      std::size_t place = move;
      for (; place > 0 && ranks[place - 1] / 1024 > rank; --place) ranks[place] = ranks[place - 1];
      ranks[place] = rank * 1024 + static_cast<std::uint32_t>(move);
    }
    for (std::size_t place = 0; place < moves.size(); ++place)
      children_.push_back(unsorted_[ranks[place] % 1024]);
  }

  void hash_likenesses() {
    with_bit_instructions(board_.level(), [&] {
      for (std::size_t move = 0; move < unsorted_.size(); ++move) {
        if (unsorted_[move].largest.none() || unsorted_[move].others.any()) continue;
        table_.prefetch_alike(likenesses_[move] = board_.likeness(unsorted_[move].place.key).hash());
      }
    });
  }
  // Whether one that seems alike has the nimber that this move should leave.
  [[nodiscard]] bool is_likely(std::size_t move, unsigned guess) const {
    return likenesses_[move] != 0 &&
           NimberFacts{table_.guess_alike(likenesses_[move])}.says(guess ^ known_[move]).value_or(false);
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

  const Board& board_;
  Table& table_;
  TeamMember& member_;
  DenseSearch dense_;
  std::vector<Child> children_;  // Of each node on the current path.
  // These serve the node that is being listed.
  std::vector<Part<Set>> parts_;
  std::vector<Place> places_;  // Of each part.
  std::vector<Child> unsorted_;
  std::vector<std::uint64_t> likenesses_;  // The hash for each of those, or 0.
  std::array<unsigned, Board::Moves::capacity + batch_size> known_{};
};

}  // namespace gamesweep::placement
