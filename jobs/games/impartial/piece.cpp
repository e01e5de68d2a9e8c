#include <map>

#include "jobs/games/impartial/games.hpp"
#include "jobs/games/impartial/piece_sweeps.hpp"
#include "jobs/games/impartial/settings.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Piece;
using impartial::Step;

Step read_step(const Setting& setting) {
  const std::vector<Setting> numbers = setting.items();
  if (numbers.size() != 2) setting.fail("a step is [rows, columns], such as [-1, 0] for one square up");
  return {static_cast<int>(numbers[0].integer(-Step::longest, Step::longest)),
          static_cast<int>(numbers[1].integer(-Step::longest, Step::longest))};
}

std::vector<Step> read_steps(const std::optional<Setting>& setting) {
  constexpr std::size_t most_steps = 1000;
  if (!setting) return {};
  const std::vector<Setting> items = setting->items();
  if (items.front().is_integer()) return {read_step(*setting)};
  if (items.size() > most_steps) setting->fail("a piece has at most 1000 steps and 1000 slides");
  std::vector<Step> steps;
  steps.reserve(items.size());
  for (const Setting& item : items) steps.push_back(read_step(item));
  return steps;
}

Piece read_piece_moves(const Setting& setting) {
  if (setting.is("horse")) return Piece(Piece::Kind::knight);
  if (!setting.is_map())
    return Piece(static_cast<Piece::Kind>(setting.choice({"king", "knight", "rook", "queen"})));
  setting.allow_only({"steps", "slides"});
  return read_setting(
      setting, [&] { return Piece(read_steps(setting.find("steps")), read_steps(setting.find("slides"))); });
}

Pieces read_pieces(const Setting& setting) {
  std::map<std::pair<Piece::Kind, std::string>, std::shared_ptr<const Piece>> distinct;
  for (const Setting& item : setting.items()) {
    const auto piece = std::make_shared<const Piece>(read_piece_moves(item));
    distinct[{piece->kind(), piece->text()}] = piece;
  }
  Pieces pieces;
  for (const auto& entry : distinct) pieces.push_back(entry.second);
  return pieces;
}

PositionColumns piece_columns() {
  return {PieceSquares::key_columns(), Answers::grundy, "The squares to go to"};
}

std::unique_ptr<Sweep> plan_piece(const Parameters& parameters) {
  Pieces pieces = read_pieces(parameters["piece"]);
  if (parameters.has("rows") || parameters.has("cols"))
    return plan_piece_tables(std::move(pieces), parameters);
  return std::make_unique<PieceSquares>(piece_columns(), std::move(pieces), parameters);
}

}  // namespace

Game piece_game() {
  std::vector<Key> keys = piece_place_keys();
  keys.insert(
      keys.begin(),
      {"piece", "", "king, knight (or horse), rook, queen, or {steps: [[-1, 0]], slides: [[-1, -1]]}"});
  return with_misere_play(
      {.name = "piece",
       .summary = "Move one piece towards the corner of a board without end",
       .rules =
           "The board has only a top and a left edge. The king steps up, left or up-left; the rook slides up "
           "or left; the queen also slides up-left; the knight jumps by (-2,+1), (-2,-1), (-1,-2) or "
           "(+1,-2). "
           "Whoever cannot move loses. From row or column 4096 on, theorems give a chess piece's outcome and "
           "winning moves, but a Grundy value only for the rook and for lost squares.",
       .keys = std::move(keys),
       .columns = joined_columns({piece_columns().list(), piece_table_columns()}),
       .plan = plan_piece,
       .derive = derive_piece_maps});
}

}  // namespace gamesweep::jobs
