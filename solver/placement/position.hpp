#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/placement/engine.hpp"
#include "solver/placement/misere_states.hpp"
#include "solver/positions/position.hpp"
#include "solver/values/canonical_forms.hpp"

namespace gamesweep::placement {

// What is known on any number of boards of one kind. One thread uses it at a time.
class Tables {
 public:
  Tables(const EngineKind& kind, MemoryPool& memory, SearchOptions options = {});

  // Once an engine has its `most_boards`, an empty one takes its place.
  std::unique_ptr<BoardSolver> seat(const MoveGraph& graph);

  [[nodiscard]] values::CanonicalForms& forms() { return forms_; }
  [[nodiscard]] MisereStates& misere_states() { return misere_states_; }
  [[nodiscard]] std::uint64_t nodes() const { return earlier_nodes_ + engine_->nodes(); }
  // Those since the last call of `seat`.
  [[nodiscard]] std::uint64_t nodes_of_last_board() const { return nodes() - nodes_when_seated_; }

  void save(ProgressWriter& writer) const;
  // Before any board is seated.
  void restore(ProgressReader& reader);

 private:
  EngineKind kind_;
  SearchOptions options_;
  values::CanonicalForms forms_;
  std::shared_ptr<Engine> engine_;
  MisereStates misere_states_;
  std::uint64_t earlier_nodes_ = 0;
  std::uint64_t nodes_when_seated_ = 0;
};

// A game on one board, and what is asked of its positions.
struct Setup {
  MoveGraph graph;
  bool is_partisan = false;
  // Whether to find who wins from the nimber or the canonical form. Without that, `grundy` is empty.
  bool finds_values = true;
  std::function<std::string(const Placement&)> move_name;
  std::function<std::string(const std::vector<Placement>& played)> text;
};

// It is searched when it is asked. So `solve` it before `grundy`, which has no budget.
class BoardPosition final : public positions::Position {
 public:
  // With Left to move, if the game is partisan.
  BoardPosition(std::shared_ptr<Tables> tables, Setup setup);

  [[nodiscard]] const Setup& setup() const { return shared_->setup; }
  [[nodiscard]] const MoveSet& remaining() const { return remaining_; }
  [[nodiscard]] std::vector<Placement> played() const;
  // Those of the player to move.
  [[nodiscard]] MoveSet legal_moves() const;
  [[nodiscard]] BoardPosition after(std::size_t move) const;
  [[nodiscard]] BoardPosition with_other_mover() const;
  // A position for each component.
  [[nodiscard]] std::vector<BoardPosition> split() const;
  // In the tables' store. That of an impartial position is its nimber.
  [[nodiscard]] values::StoredGame stored_value(Budget& budget) const;

  [[nodiscard]] std::string text() const override { return setup().text(played()); }
  [[nodiscard]] std::optional<Player> mover() const override;
  [[nodiscard]] positions::PositionPtr passed() const override;
  [[nodiscard]] std::vector<positions::Move> find_moves(const positions::MoveQuery& query) const override;
  [[nodiscard]] Outcome solve(Budget& budget) const override;
  [[nodiscard]] std::vector<positions::Move> find_wins(std::size_t limit, Budget& budget) const override;
  [[nodiscard]] values::ShortGame value(values::CanonicalForms& forms, Budget& budget) const override;
  [[nodiscard]] bool wins_beside(const values::StoredGame& beside, Player first,
                                 Budget& budget) const override;
  [[nodiscard]] std::size_t dearness() const override;
  [[nodiscard]] std::optional<values::Nimber> grundy() const override;
  [[nodiscard]] std::vector<positions::Component> components() const override;

 private:
  struct Shared {
    std::shared_ptr<Tables> tables;
    std::unique_ptr<BoardSolver> solver;
    Setup setup;
  };
  using Test = std::function<bool(const BoardPosition& next, Budget&)>;

  [[nodiscard]] BoardSolver& solver() const { return *shared_->solver; }
  [[nodiscard]] values::Nimber nimber(Budget& budget) const;
  [[nodiscard]] positions::Move named(std::size_t move) const;
  [[nodiscard]] std::vector<positions::Move> moves_that(const Test& passes, std::size_t limit,
                                                        Budget& budget) const;
  [[nodiscard]] std::optional<std::size_t> quickest_move_that(const Test& passes, Budget& budget) const;

  std::shared_ptr<const Shared> shared_;
  MoveSet remaining_;
  MoveSet played_;
  Player mover_ = Player::left;
  // The tables may forget it, and `grundy` could not be stopped while it searched again.
  mutable std::optional<values::Nimber> nimber_;
};

}  // namespace gamesweep::placement
