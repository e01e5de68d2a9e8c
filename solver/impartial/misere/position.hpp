#pragma once

#include <memory>

#include "solver/core/budget.hpp"
#include "solver/core/memory_pool.hpp"
#include "solver/impartial/position.hpp"

// Misère play of any impartial position, sums included.
namespace gamesweep::impartial {

class MisereSearch;

// What misère positions have proved. Positions that share one are solved sooner, and belong to one thread.
std::shared_ptr<MisereSearch> make_misere_search(MemoryPool& memory);

// The same moves as a position of normal play, but whoever cannot move wins.
class MiserePosition final : public Position {
 public:
  // Solves the position; throws Interrupted if the budget ends first. The positions that follow from it are
  // solved when they are asked for, without a budget, unless `settle_moves` has done so.
  MiserePosition(PositionPtr normal, std::shared_ptr<MisereSearch> search, Budget& budget);
  void settle_moves(Budget& budget) const;

  [[nodiscard]] const Genus& genus() const { return genus_; }

  [[nodiscard]] Convention convention() const override { return Convention::misere; }
  [[nodiscard]] std::string text() const override { return normal_->text(); }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return genus_.misere(); }
  [[nodiscard]] std::optional<Genus> known_genus() const override { return genus_; }
  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override;
  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override;

 private:
  [[nodiscard]] Move in_misere_play(Move move) const;

  PositionPtr normal_;
  std::shared_ptr<MisereSearch> search_;
  Genus genus_;
};

}  // namespace gamesweep::impartial
