#include "solver/impartial/wythoff.hpp"

#include <cmath>

#include "jobs/games/impartial/games.hpp"
#include "jobs/games/impartial/piece_sweeps.hpp"
#include "jobs/input/chess_names.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Heap;
using impartial::Square;

// As in chess, with the corner at A1. Empty past column Z.
std::string chess_name(Square square) {
  return square.col < 26 ? static_cast<char>('A' + square.col) + std::to_string(square.row + 1) : "";
}

PositionColumns queen_columns() {
  std::vector<Column> keys = PieceSquares::key_columns();
  keys.push_back(
      key_column("square", ColumnType::text, "Its name in chess, with the corner at A1; empty past Z"));
  return {std::move(keys),
          Answers::grundy,
          "The squares to go to",
          {answer_column("winning_squares", ColumnType::text, "Their names, if `square` has one")}};
}

class QueenSquares final : public PieceSquares {
 public:
  using PieceSquares::PieceSquares;

  [[nodiscard]] Row own_key(std::size_t job) const override {
    Row key = PieceSquares::own_key(job);
    key.emplace_back(chess_name(square(job)));
    return key;
  }

 private:
  void fill_extras(std::size_t job, const positions::Position& position, JobContext& /*context*/,
                   Row& values) const override {
    std::string names;
    if (!chess_name(square(job)).empty()) {
      for (const positions::Move& move : position.winning_moves(most_listed_moves)) {
        const std::vector<Heap> to = impartial::numbers_in(move.name);
        append_word(names, chess_name(Square{to[0], to[1]}));
      }
    }
    values.emplace_back(std::move(names));
  }
};

std::vector<Column> row_period_columns() {
  return {key_column("row", ColumnType::integer, "From 0 at the top"),
          answer_column("preperiod", ColumnType::integer,
                        "The least column from which the row is additively periodic"),
          answer_column("period", ColumnType::integer, "The least p with G(row, col + p) = G(row, col) + p")};
}

class RowPeriods final : public ConventionSweep {
 public:
  RowPeriods(Integers rows, impartial::Convention convention)
      : ConventionSweep(row_period_columns(), convention), rows_(std::move(rows)) {}

  [[nodiscard]] std::size_t size() const override { return rows_.size(); }
  [[nodiscard]] Row own_key(std::size_t job) const override { return {rows_[job]}; }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    return {"", 1e-5 + 4e-9 * std::pow(static_cast<double>(rows_[job]), 4)};
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    const auto row = static_cast<std::size_t>(rows_[job]);
    return workspace_with(std::make_shared<impartial::RowPeriodSearch>(row, memory, convention()),
                          convention(), memory);
  }

 private:
  void fill(std::size_t /*job*/, JobContext& context, Answer& answer) const override {
    const auto period = solver_of<impartial::RowPeriodSearch>(context)->prove_period(context.budget);
    answer.values = {integer(period.start), integer(period.length)};
  }

  Integers rows_;
};

std::vector<Column> cold_pair_columns() {
  return {key_column("pair", ColumnType::integer, "The number of a cold pair, and the difference within it"),
          answer_column("lower", ColumnType::integer,
                        "floor(pair * phi); in misère play, 2 and 0 for the first two pairs"),
          answer_column("upper", ColumnType::integer, "lower + pair")};
}

class ColdPairs final : public ConventionSweep {
 public:
  ColdPairs(Integers pairs, impartial::Convention convention)
      : ConventionSweep(cold_pair_columns(), convention), pairs_(std::move(pairs)) {}

  [[nodiscard]] std::size_t size() const override { return pairs_.size(); }
  [[nodiscard]] Row own_key(std::size_t job) const override { return {pairs_[job]}; }
  [[nodiscard]] JobEstimate own_estimate(std::size_t /*job*/) const override { return {"", 1e-6}; }

 private:
  void fill(std::size_t job, JobContext& /*context*/, Answer& answer) const override {
    const Square cold =
        (is_misere() ? impartial::misere_cold_pair : impartial::cold_pair)(static_cast<Heap>(pairs_[job]));
    answer.values = {integer(cold.row), integer(cold.col)};
  }

  Integers pairs_;
};

std::unique_ptr<Sweep> plan_wythoff(const Parameters& parameters) {
  for (const Key& key : piece_place_keys()) parameters.exclude("pair", key.name);
  const impartial::Convention convention = read_convention(parameters);
  const Pieces queen{std::make_shared<const impartial::Piece>(impartial::Piece::Kind::queen)};
  if (parameters.has("pair")) {
    Integers pairs = parameters["pair"].integers(0, impartial::largest_heap);
    parameters.count_jobs({pairs.size()});
    return std::make_unique<ColdPairs>(std::move(pairs), convention);
  }
  if (parameters.has("rows") || parameters.has("cols")) return plan_piece_tables(queen, parameters);
  if (parameters.has("col") || parameters.has("square"))
    return std::make_unique<QueenSquares>(queen_columns(), queen, parameters);
  return std::make_unique<RowPeriods>(parameters["row"].integers(0, impartial::largest_period_row),
                                      convention);
}

}  // namespace

Game wythoff_game() {
  std::vector<Key> keys = piece_place_keys();
  keys.push_back({"pair", "", "The number of a cold pair, up to 10^18"});
  return with_misere_play(
      {.name = "wythoff",
       .summary = "Wythoff's game: a queen slides towards the corner",
       .rules =
           "The queen slides any distance up, left or up-left, and whoever cannot move loses. With `row` and "
           "no `col`, a row of the table gives the proved additive period of that row of Grundy values.",
       .keys = std::move(keys),
       .columns = joined_columns(
           {queen_columns().list(), row_period_columns(), cold_pair_columns(), piece_table_columns()}),
       .plan = plan_wythoff,
       .derive = derive_piece_maps});
}

}  // namespace gamesweep::jobs
