#include "solver/placement/engine.hpp"

#include <atomic>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "solver/core/interner.hpp"
#include "solver/placement/class_search.hpp"
#include "solver/placement/nimber_search.hpp"

namespace gamesweep::placement {
namespace {

using values::Nimber;

template <std::size_t Words>
class EngineOfWidth final : public Engine {
 public:
  EngineOfWidth(std::shared_ptr<values::FormStore> store, EngineOptions options)
      : store_(std::move(store)),
        prunes_(options.prunes),
        records_(store_->memory()),
        nimbers_(boards_, store_->memory()),
        values_(boards_, store_->memory()),
        classes_(store_->memory()),
        impartial_team_(options.plain_threads),
        partisan_team_(options.plain_threads) {}

  BoardNumber add_board(const MoveGraph& graph) override {
    if (graph.size() > Board::most_moves)
      throw std::length_error("this engine takes at most " + std::to_string(Board::most_moves) + " moves");
    const std::uint32_t number = add_record(Board::record(graph));
    boards_[number].set_mirrors(graph.mirrors());
    return static_cast<BoardNumber>(number);
  }

  Nimber nimber(BoardNumber number, const MoveSet& position, Budget& budget) override {
    std::atomic<unsigned> nimber = 0;
    search_impartial(number, position, budget, [&](NimberSearch<Words>& search, const Set& root) {
      const std::optional<unsigned> found = search.nimber(root);
      if (found) nimber = *found;
      return found ? std::optional(true) : std::nullopt;
    });
    return Nimber{nimber.load()};
  }

  bool has_nimber(BoardNumber number, const MoveSet& position, Nimber guess, Budget& budget) override {
    if (guess > Nimber{most_moves}) return false;
    return search_impartial(number, position, budget, [&](NimberSearch<Words>& search, const Set& root) {
      return search.has_nimber(root, static_cast<unsigned>(guess));
    });
  }

  ShortGame value(BoardNumber number, const MoveSet& position, Budget& budget) override {
    std::atomic<ShortGame> value = ShortGame::zero;
    search_partisan(number, position, false, budget, [&](ValueSearch<Words>& search, auto&, const Set& root) {
      const std::optional<ShortGame> found = search.value(root);
      if (found) value = *found;
      return found ? std::optional(true) : std::nullopt;
    });
    return value;
  }

  bool wins_moving_first(BoardNumber number, const MoveSet& position, ShortGame beside, Player mover,
                         Budget& budget) override {
    return search_partisan(number, position, true, budget,
                           [&](auto&, ClassSearch<Words>& search, const Set& root) {
                             return search.wins_moving_first(root, beside, mover);
                           });
  }

  [[nodiscard]] std::uint64_t nodes() const override {
    return impartial_team_.nodes() + partisan_team_.nodes();
  }

  void save(ProgressWriter& writer) const override {
    writer.put(layout);
    records_.save(writer);
    store_->save(writer);
    nimbers_.save(writer);
    values_.save(writer);
    classes_.save(writer);
  }

  void restore(ProgressReader& reader) override {
    if (!reader.take_layout(layout)) return;
    if (!Records::read_saved(reader, [&](Records::List record) { return add_record(record); })) return;
    if (!store_->restore(reader)) return;
    impartial_team_.count_restored(nimbers_.restore(reader));
    const std::uint64_t valued = values_.restore(reader);
    value_nodes_ += valued;
    partisan_team_.count_restored(valued + classes_.restore(reader));
  }

 private:
  using Board = Conflicts<Words>;
  using Set = Bitboard<Words>;
  using Records = Interner<std::uint64_t>;
  static constexpr std::uint32_t layout = 0x0100'0000 | Words;

  // The tables of one search, as its team sees them.
  struct Room {
    std::function<std::uint64_t(std::uint64_t stores)> room;
    std::function<void(const Budget&)> grow;
  };

  std::uint32_t add_record(Records::List record) {
    if (const std::optional<std::uint32_t> known = records_.find(record)) return *known;
    if (boards_.size() == most_boards) throw std::length_error("an engine takes at most 65,536 boards");
    const std::uint32_t number = records_.intern(record);
    boards_.emplace_back(record, static_cast<std::uint16_t>(number));
    return number;
  }

  template <typename Ask>
  bool search_impartial(BoardNumber number, const MoveSet& position, Budget& budget, Ask ask) {
    const Board& board = boards_.at(static_cast<std::size_t>(number));
    assert(board.moves_of(Player::left) == board.moves_of(Player::right));
    const Set root = board.without_twins(Board::narrow(position), Board::narrow(position));
    Room tables{[&](std::uint64_t stores) { return nimbers_.room(stores); },
                [&](const Budget& left) { nimbers_.grow(impartial_team_.stores(), left); }};
    return finished(impartial_team_.run(tables, budget, [&](TeamMember& member) {
      NimberSearch<Words> search(board, nimbers_, member, prunes_);
      return ask(search, root);
    }));
  }

  template <typename Ask>
  bool search_partisan(BoardNumber number, const MoveSet& position, bool is_for_class, Budget& budget,
                       Ask ask) {
    const Board& board = boards_.at(static_cast<std::size_t>(number));
    const Set root = board.without_twins(Board::narrow(position), Board::narrow(position));
    // A search for a class values about one small component in eight nodes.
    const std::uint64_t before = partisan_team_.stores();
    const auto valued = [&](std::uint64_t stores) {
      return value_nodes_ + (stores - before) / (is_for_class ? 8 : 1);
    };
    Room tables{[&](std::uint64_t stores) {
                  return std::min(values_.room(valued(stores)), classes_.room(stores - valued(stores)));
                },
                [&](const Budget& left) {
                  const std::uint64_t stores = partisan_team_.stores();
                  values_.grow(valued(stores), left);
                  if (classes_.room(stores - valued(stores)) == 0) classes_.grow(left);
                }};
    const std::optional<bool> answer = partisan_team_.run(tables, budget, [&](TeamMember& member) {
      Budget own(budget, UINT64_MAX);  // A slice, since only the team may pause to save.
      Pace pace(own);
      values::CanonicalForms& forms = forms_of(member);
      ValueSearch<Words> small(board, values_, member, prunes_, forms, pace);
      ClassSearch<Words> large(board, classes_, small, member, prunes_, forms, pace);
      return ask(small, large, root);
    });
    value_nodes_ = valued(partisan_team_.stores());
    return finished(answer);
  }

  static bool finished(std::optional<bool> answer) {
    if (!answer) throw Interrupted();
    return *answer;
  }

  values::CanonicalForms& forms_of(const TeamMember& member) {
    const std::scoped_lock lock(forms_mutex_);
    while (forms_.size() <= member.number()) forms_.emplace_back(store_);
    return forms_[member.number()];
  }

  std::shared_ptr<values::FormStore> store_;
  bool prunes_;
  Records records_;
  std::deque<Board> boards_;
  ComponentTable<Words> nimbers_;
  ComponentTable<Words> values_;
  typename ClassSearch<Words>::Table classes_;
  SearchTeam impartial_team_;
  SearchTeam partisan_team_;
  std::uint64_t value_nodes_ = 0;  // About how many of the partisan team's were for values.
  std::mutex forms_mutex_;
  std::deque<values::CanonicalForms> forms_;  // One for each member.
};

}  // namespace

std::size_t Engine::capacity_for(std::size_t moves) {
  for (const std::size_t capacity : {Conflicts<2>::most_moves, Conflicts<4>::most_moves}) {
    if (moves <= capacity) return capacity;
  }
  return most_moves;
}

std::unique_ptr<Engine> Engine::make(std::size_t moves, std::shared_ptr<values::FormStore> store,
                                     EngineOptions options) {
  static_assert(Conflicts<8>::most_moves == most_moves);
  if (moves <= Conflicts<2>::most_moves) return std::make_unique<EngineOfWidth<2>>(std::move(store), options);
  if (moves <= Conflicts<4>::most_moves) return std::make_unique<EngineOfWidth<4>>(std::move(store), options);
  return std::make_unique<EngineOfWidth<8>>(std::move(store), options);
}

std::vector<MoveSet> components_of(const MoveGraph& graph, MoveSet position) {
  const Conflicts<8> board(Conflicts<8>::record(graph), 0);
  std::vector<MoveSet> components;
  while (position.any()) components.push_back(board.take_component(position));
  return components;
}

}  // namespace gamesweep::placement
