#include "jobs/games/impartial/piece_sweeps.hpp"

#include <algorithm>
#include <map>

#include "jobs/budget/memory_account.hpp"
#include "solver/impartial/piece_position.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Heap;
using impartial::Piece;
using impartial::PieceTable;
using impartial::Square;

constexpr double seconds_per_square = 2e-8;

Column piece_column() {
  return key_column("piece", ColumnType::text, "A chess piece, or its steps and slides");
}

std::vector<Square> read_squares(const Setting& setting, std::int64_t most) {
  std::vector<Square> squares;
  for (const Coordinates& cell : setting.cells()) {
    if (cell.size() != 2)
      setting.fail("expected a row and a column, such as [4, 5], or a letter and a number, such as F5");
    if (std::ranges::min(cell) < 0 || std::ranges::max(cell) > most)
      setting.fail("rows and columns go from 0 to " + std::to_string(most));
    squares.push_back({static_cast<Heap>(cell[0]), static_cast<Heap>(cell[1])});
  }
  return squares;
}

// The table of one piece, filled or under way.
struct KeptTable {
  static constexpr std::uint32_t layout = 0x504b'0001;  // "PK", version 1.

  void begin(Square last) {
    table.reset();  // First, to free its memory.
    table = std::make_shared<PieceTable>(*piece, last, *memory, convention);
  }

  [[nodiscard]] ComponentGames games() const { return {piece}; }
  void save(ProgressWriter& writer) const {
    writer.put(layout);
    writer.put(table != nullptr);
    if (!table) return;
    writer.put(table->last());
    table->save(writer);
  }
  void restore(ProgressReader& reader) {
    if (!reader.take_layout(layout) || !reader.take<bool>()) return;
    begin(reader.take<Square>());
    table->restore(reader);
  }

  std::shared_ptr<const Piece> piece;
  impartial::Convention convention;
  MemoryPool* memory;
  std::shared_ptr<PieceTable> table;
};

std::unique_ptr<Workspace> piece_workspace(std::shared_ptr<const Piece> piece,
                                           impartial::Convention convention, MemoryPool& memory) {
  return workspace_with(std::make_shared<KeptTable>(KeptTable{std::move(piece), convention, &memory}),
                        convention, memory);
}

class PieceTables final : public ConventionSweep {
 public:
  PieceTables(Pieces pieces, const Parameters& parameters)
      : ConventionSweep(piece_table_columns(), read_convention(parameters)),
        pieces_(std::move(pieces)),
        rows_(parameters["rows"].integers(1, PieceTable::longest_side)),
        cols_(parameters["cols"].integers(1, PieceTable::longest_side)),
        size_(parameters.count_jobs({pieces_.size(), rows_.size(), cols_.size()})) {}

  [[nodiscard]] std::size_t size() const override { return size_; }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    return {piece(job)->text(), integer(rows(job)), integer(cols(job))};
  }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    return {"", seconds_per_square * static_cast<double>(rows(job) * cols(job)), table_bytes(job)};
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    return piece_workspace(piece(job), convention(), memory);
  }

 private:
  [[nodiscard]] const std::shared_ptr<const Piece>& piece(std::size_t job) const {
    return pieces_[job / cols_.size() / rows_.size()];
  }
  [[nodiscard]] Heap rows(std::size_t job) const {
    return static_cast<Heap>(rows_[job / cols_.size() % rows_.size()]);
  }
  [[nodiscard]] Heap cols(std::size_t job) const { return static_cast<Heap>(cols_[job % cols_.size()]); }

  [[nodiscard]] std::size_t table_bytes(std::size_t job) const {
    return rows(job) * cols(job) * sizeof(std::uint16_t);
  }

  void fill(std::size_t job, JobContext& context, Answer& answer) const override {
    const Heap height = rows(job);
    const Heap width = cols(job);
    KeptTable& kept = *solver_of<KeptTable>(context);
    expect_allocations((kept.table ? 1 : 2) * table_bytes(job));
    const Reservation copy(context.memory, table_bytes(job));
    if (!kept.table) kept.begin({height - 1, width - 1});
    kept.table->fill(context.budget);
    std::vector<std::uint16_t> values;
    values.reserve(height * width);
    for (Heap row = 0; row < height; ++row) {
      const auto window = kept.table->row(row).first(width);
      values.insert(values.end(), window.begin(), window.end());
    }
    const std::string name = "tables/" + path_name(piece(job)->text()) + "-" + std::to_string(height) + "x" +
                             std::to_string(width);
    answer.values = {integer(std::ranges::max(values)),
                     static_cast<std::int64_t>(std::ranges::count(values, 0)), name};
    answer.arrays.push_back({name, {"row", "col"}, {height, width}, std::move(values)});
    kept.table.reset();
  }

  Pieces pieces_;
  Integers rows_;
  Integers cols_;
  std::size_t size_;
};

}  // namespace

std::vector<Column> PieceSquares::key_columns() {
  return {piece_column(), key_column("row", ColumnType::integer, "From 0 at the top"),
          key_column("col", ColumnType::integer, "From 0 at the left")};
}

PieceSquares::PieceSquares(const PositionColumns& columns, Pieces pieces, const Parameters& parameters)
    : PositionSweep(columns, read_convention(parameters)), pieces_(std::move(pieces)) {
  // No theorem covers a custom piece, so each of its squares needs the table.
  const bool has_custom =
      std::ranges::any_of(pieces_, [](auto& piece) { return piece->kind() == Piece::Kind::custom; });
  const auto most =
      static_cast<std::int64_t>(has_custom ? PieceTable::longest_side - 1 : impartial::largest_heap);
  if (parameters.has("square")) {
    for (const char* key : {"row", "col"}) parameters.exclude("square", key);
    listed_ = read_squares(parameters["square"], most);
    parameters.count_jobs({pieces_.size(), listed_.size()});
    for (const Square place : listed_)
      last_ = {std::max(last_.row, place.row), std::max(last_.col, place.col)};
    return;
  }
  rows_ = parameters["row"].integers(0, most);
  cols_ = parameters["col"].integers(0, most);
  parameters.count_jobs({pieces_.size(), rows_.size(), cols_.size()});
  last_ = {static_cast<Heap>(rows_.back()), static_cast<Heap>(cols_.back())};
}

Square PieceSquares::square(std::size_t job) const {
  const std::size_t index = job % square_count();
  if (!listed_.empty()) return listed_[index];
  return {static_cast<Heap>(rows_[index / cols_.size()]), static_cast<Heap>(cols_[index % cols_.size()])};
}

// The square alone decides, so that an entry is the same in every sweep.
bool PieceSquares::needs_table(std::size_t job) const {
  const Piece::Kind kind = pieces_[job / square_count()]->kind();
  const Square place = square(job);
  return kind == Piece::Kind::custom ||
         (kind != Piece::Kind::rook && std::max(place.row, place.col) < table_side);
}

bool PieceSquares::has_grundy_values() const {
  return std::max(last_.row, last_.col) < table_side || std::ranges::all_of(
                                                            pieces_,
                                                            [](auto& piece) {
                                                              return piece->kind() == Piece::Kind::custom ||
                                                                     piece->kind() == Piece::Kind::rook;
                                                            });
}

Row PieceSquares::own_key(std::size_t job) const {
  const Square place = square(job);
  return {pieces_[job / square_count()]->text(), integer(place.row), integer(place.col)};
}

JobEstimate PieceSquares::own_estimate(std::size_t job) const {
  if (!needs_table(job)) return {"", 1e-6};
  const Square place = square(job);
  const auto area = static_cast<double>((place.row + 1) * (place.col + 1));
  return {pieces_[job / square_count()]->text(),
          1e-6 + seconds_per_square * area / static_cast<double>(square_count())};
}

std::unique_ptr<Workspace> PieceSquares::open_workspace(std::size_t job, MemoryPool& memory) const {
  return needs_table(job) ? piece_workspace(pieces_[job / square_count()], convention(), memory) : nullptr;
}

positions::PositionPtr PieceSquares::position(std::size_t job, JobContext& context) const {
  const Square place = square(job);
  if (!needs_table(job)) return piece_position(pieces_[job / square_count()], nullptr, place, convention());
  KeptTable& kept = *solver_of<KeptTable>(context);
  const std::shared_ptr<const Piece>& piece = kept.piece;
  const std::shared_ptr<PieceTable>& table = kept.table;
  if (!table || !table->covers(place)) {
    // A table is made anew when it grows, so it grows in leaps, though not beyond this sweep.
    const Square old = table ? table->last() : Square{};
    const Heap limit = piece->kind() == Piece::Kind::custom ? PieceTable::longest_side - 1 : table_side - 1;
    const auto grown = [&](Heap had, Heap need, Heap last) {
      return need <= had ? had : std::min({4 * need, last, limit});
    };
    kept.begin({grown(old.row, place.row, last_.row), grown(old.col, place.col, last_.col)});
  }
  table->fill(context.budget);
  return piece_position(piece, table, place, convention());
}

std::unique_ptr<Sweep> plan_piece_tables(Pieces pieces, const Parameters& parameters) {
  for (const char* table_key : {"rows", "cols"}) {
    for (const char* square_key : {"row", "col", "square"}) parameters.exclude(table_key, square_key);
  }
  return std::make_unique<PieceTables>(std::move(pieces), parameters);
}

std::vector<Column> piece_table_columns() {
  return {piece_column(),
          key_column("rows", ColumnType::integer, "The height of a whole table"),
          key_column("cols", ColumnType::integer, "Its width"),
          answer_column("largest_value", ColumnType::integer, "The largest Grundy value in the table"),
          answer_column("losing_squares", ColumnType::integer, "The number of its squares with the value 0"),
          answer_column("dataset", ColumnType::text, "Where the results file holds the table")};
}

std::vector<Key> piece_place_keys() {
  return {{"row", "", "The piece's row, up to 10^18"},
          {"col", "", "The piece's column, up to 10^18"},
          {"square", "", "Single squares: [4, 5], its name in chess, F5, with the corner at A1, or a list"},
          {"rows", "", "With `cols`: the size of a whole Grundy table, stored as a 2-D dataset"},
          {"cols", "", "See `rows`"}};
}

Derived derive_piece_maps(const Table& jobs) {
  Derived derived;
  if (!jobs.find(grundy_column_of(jobs))) return derived;
  const auto rows = jobs.integers(jobs.index("row"));
  const auto cols = jobs.integers(jobs.index("col"));
  const auto values = jobs.integers(jobs.index(grundy_column_of(jobs)));
  std::map<std::string_view, std::vector<std::size_t>> jobs_by_piece;
  const std::size_t piece_index = jobs.index("piece");
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (std::max(rows[job], cols[job]) < std::int64_t{PieceTable::longest_side})
      jobs_by_piece[jobs.text(job, piece_index)].push_back(job);
  }
  for (const auto& [piece, own] : jobs_by_piece) {
    std::size_t height = 0;
    std::size_t width = 0;
    for (const std::size_t job : own) {
      height = std::max(height, static_cast<std::size_t>(rows[job]) + 1);
      width = std::max(width, static_cast<std::size_t>(cols[job]) + 1);
    }
    if (own.size() < 4 || height * width > 4 * own.size()) continue;
    std::vector<std::int32_t> map(height * width, -1);
    for (const std::size_t job : own) {
      if (values[job] != Table::empty_integer)
        map[rows[job] * width + cols[job]] = static_cast<std::int32_t>(values[job]);
    }
    derived.arrays.push_back(
        {"maps/" + path_name(std::string(piece)), {"row", "col"}, {height, width}, std::move(map)});
  }
  return derived;
}

}  // namespace gamesweep::jobs
