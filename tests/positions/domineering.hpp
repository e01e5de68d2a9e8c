// All that a new partisan board game needs: its moves, as in solver/, and its keys, as in jobs/games/.
#pragma once

#include <bit>

#include "jobs/positions/match.hpp"
#include "jobs/positions/sweeps.hpp"
#include "solver/positions/partisan_search.hpp"

namespace gamesweep::positions {

// The state has a bit for each covered cell, row by row.
class Domineering final : public PartisanRules {
 public:
  Domineering(int rows, int cols) : cells_(rows * cols), cols_(cols) {}

  [[nodiscard]] std::size_t width() const override { return 1; }

  void for_each_option(StateView state, Player mover, const Visit& visit) const override {
    for (int cell = 0; cell < cells_; ++cell) {
      const int mate = cell + (mover == Player::left ? cols_ : 1);
      if (mover == Player::left ? mate >= cells_ : mate % cols_ == 0) continue;
      const std::uint64_t tile = std::uint64_t{1} << cell | std::uint64_t{1} << mate;
      if ((state[0] & tile) == 0) visit(std::array{state[0] | tile});
    }
  }

  [[nodiscard]] std::string text(StateView state) const override {
    std::string text;
    for (int cell = 0; cell < cells_; ++cell) {
      if (cell > 0 && cell % cols_ == 0) text += '/';
      text += (state[0] >> cell & 1) != 0 ? '#' : '.';
    }
    return text;
  }

  [[nodiscard]] std::string move_name(StateView before, StateView after) const override {
    const int cell = std::countr_zero(before[0] ^ after[0]);
    return std::to_string(cell / cols_) + "," + std::to_string(cell % cols_);
  }

 private:
  int cells_;
  int cols_;
};

}  // namespace gamesweep::positions

namespace gamesweep::jobs {

inline PositionColumns domineering_columns() {
  return {{key_column("rows", ColumnType::integer, "The height"),
           key_column("cols", ColumnType::integer, "The width")},
          Answers::class_and_moves,
          "The first cell of the tile, as in 0,2"};
}

class DomineeringBoards final : public PositionSweep {
 public:
  explicit DomineeringBoards(const Parameters& parameters)
      : PositionSweep(domineering_columns(), read_convention(parameters)),
        rows_(parameters["rows"].integers(1, 8)),
        cols_(parameters["cols"].integers(1, 8)) {}

  [[nodiscard]] std::size_t size() const override { return rows_.size() * cols_.size(); }
  [[nodiscard]] Row own_key(std::size_t job) const override { return {rows(job), cols(job)}; }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    return {"", 1e-6 * (1 << rows(job) * cols(job) / 3)};
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    const auto rules = std::make_shared<positions::Domineering>(rows(job), cols(job));
    return workspace_with(std::make_shared<positions::PartisanSearch>(rules, convention(), memory),
                          convention(), memory);
  }
  [[nodiscard]] positions::PositionPtr position(std::size_t /*job*/, JobContext& context) const override {
    return partisan_position(solver_of<positions::PartisanSearch>(context), {0});
  }

 private:
  [[nodiscard]] int rows(std::size_t job) const { return static_cast<int>(rows_[job / cols_.size()]); }
  [[nodiscard]] int cols(std::size_t job) const { return static_cast<int>(cols_[job % cols_.size()]); }

  Integers rows_;
  Integers cols_;
};

inline Game domineering_game() {
  return with_play(with_misere_play(
      {.name = "domineering",
       .summary = "Cover a board with dominoes",
       .rules = "Left covers two free cells of a column, and Right two of a row. Whoever cannot move loses.",
       .keys = {{"rows", "", "The height"}, {"cols", "", "The width"}, to_move_key()},
       .columns = domineering_columns().list(),
       .plan = [](const Parameters& keys) { return std::make_unique<DomineeringBoards>(keys); }}));
}

}  // namespace gamesweep::jobs
