#pragma once

#include <memory>
#include <vector>

#include "jobs/positions/sweeps.hpp"
#include "solver/impartial/piece_table.hpp"

// The sweeps that the games `piece` and `wythoff` share.
namespace gamesweep::jobs {

using Pieces = std::vector<std::shared_ptr<const impartial::Piece>>;

// Squares, one a row.
class PieceSquares : public PositionSweep {
 public:
  // A chess piece gets Grundy values from a table where the row and the column are below this.
  static constexpr impartial::Heap table_side = 4096;

  static std::vector<Column> key_columns();

  // The list under `square`, or else the product of the keys `row` and `col`.
  PieceSquares(const PositionColumns& columns, Pieces pieces, const Parameters& parameters);

  [[nodiscard]] std::size_t size() const override { return pieces_.size() * square_count(); }
  [[nodiscard]] Row own_key(std::size_t job) const override;
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override;
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job, MemoryPool& memory) const override;
  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override;
  [[nodiscard]] bool has_grundy_values() const override;

 protected:
  [[nodiscard]] impartial::Square square(std::size_t job) const;

 private:
  [[nodiscard]] std::size_t square_count() const { return listed_.size() + rows_.size() * cols_.size(); }
  [[nodiscard]] bool needs_table(std::size_t job) const;

  Pieces pieces_;
  Integers rows_;
  Integers cols_;
  std::vector<impartial::Square> listed_;
  impartial::Square last_;  // The largest row and column.
};

// Whole tables, one a row, from the keys `rows` and `cols`.
std::unique_ptr<Sweep> plan_piece_tables(Pieces pieces, const Parameters& parameters);
std::vector<Column> piece_table_columns();
std::vector<Key> piece_place_keys();

// A dense map for each piece whose squares fill much of the rectangle from the corner.
Derived derive_piece_maps(const Table& jobs);

}  // namespace gamesweep::jobs
