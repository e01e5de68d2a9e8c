#include "solver/placement/engine.hpp"

#include <atomic>
#include <stdexcept>
#include <utility>

#include "solver/placement/arc_board.hpp"
#include "solver/placement/class_search.hpp"
#include "solver/placement/flat/domineering_board.hpp"
#include "solver/placement/flat/kayles_board.hpp"
#include "solver/placement/graph_board.hpp"
#include "solver/placement/shared_tables.hpp"

namespace gamesweep::placement {
namespace {

using values::Nimber;

template <typename Board>
class SolverOn final : public BoardSolver {
 public:
  using Set = typename Board::Set;
  using Tables = SharedTables<Set::capacity / 64>;

  SolverOn(std::shared_ptr<Tables> tables, Board board, const MoveGraph& graph)
      : tables_(std::move(tables)), board_(std::move(board)), swap_(graph.swap()) {}

  Nimber nimber(const MoveSet& position, Budget& budget) override {
    std::atomic<unsigned> nimber = 0;
    search_impartial(budget,
                     [&](auto& search) { return note(search.nimber(board_.position_of(position)), nimber); });
    return Nimber{nimber.load()};
  }

  bool has_nimber(const MoveSet& position, Nimber guess, Budget& budget) override {
    // A nimber needs so many moves.
    return guess <= Nimber{most_moves} && search_impartial(budget, [&](auto& search) {
             return search.has_nimber(board_.position_of(position), static_cast<unsigned>(guess));
           });
  }

  ShortGame value(const MoveSet& position, Budget& budget) override {
    std::atomic<ShortGame> value = ShortGame::zero;
    search_partisan(budget, [&](auto& small, auto&, auto&, Pace&) {
      return note(small.value(board_.position_of(position)), value);
    });
    return value;
  }

  bool wins_moving_first(const MoveSet& position, ShortGame beside, Player mover, Budget& budget) override {
    return search_partisan(budget, [&](auto&, auto& large, values::CanonicalForms& forms, Pace& pace) {
      std::optional<typename ClassSearch<Board>::Node> twin;
      if (!swap_.empty())
        twin = {board_.position_of(swapped(position)), forms.negative(beside, pace), other(mover)};
      return large.mover_wins({board_.position_of(position), beside, mover}, twin);
    });
  }

 private:
  static constexpr bool has_dominoes = std::is_same_v<Board, DomineeringBoard>;

  template <typename Value>
  static std::optional<bool> note(const std::optional<Value>& found, std::atomic<Value>& result) {
    if (!found) return std::nullopt;
    result = *found;
    return true;
  }

  [[nodiscard]] MoveSet swapped(const MoveSet& position) const {
    MoveSet image;
    position.for_each([&](std::size_t move) { image.set(swap_[move]); });
    return image;
  }

  bool search_impartial(Budget& budget, auto ask) {
    if constexpr (!has_dominoes) {
      return tables_->run(budget, [&](TeamMember& member) {
        NimberSearch<Board> search(board_, tables_->nimbers(), member);
        return ask(search);
      });
    }
    throw std::logic_error("Domineering has no nimbers");
  }

  bool search_partisan(Budget& budget, auto ask) {
    if constexpr (has_dominoes || Board::is_graph) {
      return tables_->run(budget, [&](TeamMember& member) {
        Budget own(budget, UINT64_MAX);  // A slice, since only the team may pause to save.
        Pace pace(own);
        values::CanonicalForms& forms = tables_->forms_of(member);
        ValueSearch<Board> small(board_, tables_->values(), member, forms, pace);
        ClassSearch<Board> large(board_, tables_->classes(), small, member, forms, pace);
        return ask(small, large, forms, pace);
      });
    }
    throw std::logic_error("this engine solves a game by its nimbers");
  }

  std::shared_ptr<Tables> tables_;
  Board board_;
  std::vector<std::uint16_t> swap_;
};

template <typename Board>
class EngineOn final : public Engine {
 public:
  EngineOn(const EngineKind& kind, std::shared_ptr<values::FormStore> store, SearchOptions options)
      : kind_(kind),
        options_(options),
        tables_(std::make_shared<typename SolverOn<Board>::Tables>(std::move(store), options.plain_threads)) {
  }

  std::unique_ptr<BoardSolver> seat(const MoveGraph& graph) override {
    return std::make_unique<SolverOn<Board>>(tables_, board_of(graph), graph);
  }
  [[nodiscard]] std::uint64_t nodes() const override { return tables_->nodes(); }
  void save(ProgressWriter& writer) const override { tables_->save(writer); }
  void restore(ProgressReader& reader) override { tables_->restore(reader); }

 private:
  Board board_of(const MoveGraph& graph) {
    if constexpr (Board::is_graph || std::is_same_v<Board, ArcBoard>) {
      return {graph, *tables_, options_};
    } else {
      const std::optional<FlatLayout> layout = FlatLayout::of(graph);
      if (!layout || layout->kind() != kind_.flat)
        throw std::length_error("the board does not suit this engine");
      return {graph, *layout, options_};
    }
  }

  EngineKind kind_;
  SearchOptions options_;
  std::shared_ptr<typename SolverOn<Board>::Tables> tables_;
};

}  // namespace

EngineKind EngineKind::of(const MoveGraph& graph) {
  if (const std::optional<FlatLayout> layout = FlatLayout::of(graph)) return {layout->kind()};
  if (ArcBoard::suits(graph)) return {.is_of_arcs = true};
  for (const std::size_t moves : {Conflicts<2>::most_moves, Conflicts<4>::most_moves}) {
    if (graph.size() <= moves) return {.most_moves = moves};
  }
  return {.most_moves = placement::most_moves};
}

std::string EngineKind::name() const {
  if (is_of_arcs) return "few cells";
  if (!flat) return "up to " + std::to_string(most_moves) + " moves";
  return (flat->lines_are_rows ? "rows of " : "lines of ") + std::to_string(flat->pitch) + " in " +
         std::to_string(64 * flat->words) + " places";
}

std::shared_ptr<Engine> Engine::make(const EngineKind& kind, std::shared_ptr<values::FormStore> store,
                                     SearchOptions options) {
  const auto on = [&]<typename Board>(std::type_identity<Board>) -> std::shared_ptr<Engine> {
    return std::make_shared<EngineOn<Board>>(kind, std::move(store), options);
  };
  static_assert(Conflicts<8>::most_moves == most_moves);
  if (kind.flat && kind.flat->rule == FlatGame::Rule::domineering)
    return on(std::type_identity<DomineeringBoard>());
  if (kind.flat)
    return kind.flat->words == 1 ? on(std::type_identity<KaylesBoard<1>>())
                                 : on(std::type_identity<KaylesBoard<2>>());
  if (kind.is_of_arcs) return on(std::type_identity<ArcBoard>());
  if (kind.most_moves <= Conflicts<2>::most_moves) return on(std::type_identity<GraphBoard<2>>());
  if (kind.most_moves <= Conflicts<4>::most_moves) return on(std::type_identity<GraphBoard<4>>());
  return on(std::type_identity<GraphBoard<8>>());
}

std::vector<MoveSet> components_of(const MoveGraph& graph, MoveSet position) {
  const Conflicts<8> board(Conflicts<8>::record(graph), 0);
  std::vector<MoveSet> components;
  while (position.any()) components.push_back(board.take_component(position));
  return components;
}

}  // namespace gamesweep::placement
