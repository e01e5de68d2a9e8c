#include "jobs/games/zigzag/views/reasons.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "jobs/games/zigzag/views/board.hpp"
#include "solver/zigzag/general/pairing_defence.hpp"
#include "solver/zigzag/moves.hpp"
#include "solver/zigzag/symmetry.hpp"

namespace gamesweep::jobs {
namespace {

// The token, and then a digit for each cell: 1 if play can still reach it.
std::string game_left(const zigzag::Position& position, const std::vector<bool>& reachable,
                      const zigzag::Symmetry& symmetry) {
  std::string cells(reachable.size(), '0');
  for (std::size_t cell = 0; cell < reachable.size(); ++cell) {
    if (reachable[cell]) cells[index(symmetry.image(zigzag::cell_at(cell)))] = '1';
  }
  return fmt::format("{} {}", index(symmetry.image(position.token())), cells);
}

}  // namespace

std::string ZigzagReasons::letter(std::size_t moves_ahead) const {
  return player_letter(setup_.player(position_.path.size() - 1 + moves_ahead));
}

BoardFigure ZigzagReasons::board() const {
  BoardFigure figure = empty_board(setup_);
  for (const zigzag::Cell cell : position_.path) figure.marks[index(cell)] = Mark::visited;
  figure.marks[index(position_.token())] = Mark::token;
  return figure;
}

Identity ZigzagReasons::identity() const {
  std::vector<zigzag::Cell> stops(position_.path.begin(), position_.path.end() - 1);
  stops.insert(stops.end(), rules_.goals.begin(), rules_.goals.end());
  const std::vector<int> distances = distances_from(rules_.board, position_.token(), stops);
  std::vector<bool> reachable(distances.size());
  for (std::size_t cell = 0; cell < distances.size(); ++cell) reachable[cell] = distances[cell] > 0;
  for (const zigzag::Cell stop : stops) reachable[index(stop)] = false;

  Identity identity{.exact = game_left(position_, reachable, {})};
  identity.up_to_mirrors = identity.exact;
  for (const zigzag::Symmetry& mirror : mirrors_of(rules_))
    identity.up_to_mirrors = std::min(identity.up_to_mirrors, game_left(position_, reachable, mirror));
  return identity;
}

Reason ZigzagReasons::pairing_reason(const std::string& opening,
                                     const std::vector<zigzag::Edge>& pairs) const {
  Reason reason{.text = opening};
  if (pairs.empty()) {
    reason.text += fmt::format(" Every move leads into {}'s goal, or beside it.", letter(1));
    return reason;
  }
  reason.text += fmt::format(
      " {1} answers each useless cell with its mate. From a mate, {0} can enter only useless cells or those "
      "beside {1}'s goal. So {1} always has an answer{2}.",
      letter(0), letter(1),
      rules_.stuck == zigzag::Stuck::loses
          ? fmt::format(", and {} runs out of moves first", letter(0))
          : fmt::format(", and is never forced towards {}'s goal", letter(0)));
  BoardFigure& figure = reason.board.emplace(board());
  for (const auto& [entry, mate] : pairs) {
    figure.marks[index(entry)] = Mark::useless;
    if (figure.marks[index(mate)] != Mark::useless) figure.marks[index(mate)] = Mark::mate;
    figure.pairs.emplace_back(index(entry), index(mate));
  }
  return reason;
}

std::optional<Ceiling> ZigzagReasons::ceiling() const {
  const zigzag::PairingDefence defence = pairing_defence(rules_, position_);
  if (!defence.settles_all) return std::nullopt;
  const bool loses = rules_.stuck == zigzag::Stuck::loses || defence.pairs.empty();
  return Ceiling{loses ? Outcome::second : Outcome::draw,
                 pairing_reason(letter(0) + (loses ? " loses." : " cannot win."), defence.pairs)};
}

std::vector<Reason> ZigzagReasons::reasons(const Hints& hints) const {
  if (!fits_a_figure(*setup_.board)) return {};
  Reason values{.text = "Each move's value for " + letter(0) + '.', .board = board()};
  for (const RatedMove& rated : hints.moves) {
    constexpr std::array marks{Mark::unknown, Mark::move_wins, Mark::move_loses, Mark::move_draws};
    Mark& mark = values.board->marks[index(setup_.board->parse_cell(rated.move).value())];
    if (mark == Mark::blank) mark = marks[static_cast<std::size_t>(rated.value)];
  }
  std::vector<Reason> found{std::move(values)};

  const zigzag::PairingDefence defence = pairing_defence(rules_, position_);
  const char* fate = rules_.stuck == zigzag::Stuck::loses ? "loses" : "cannot win";
  if (!defence.pairs.empty()) {
    const std::string where = defence.settled_moves.empty()
                                  ? "entering a useless cell later"
                                  : "moving to " + setup_.board->line_text(defence.settled_moves);
    found.push_back(pairing_reason(fmt::format("{} {} by {}.", letter(0), fate, where), defence.pairs));
  }
  for (const zigzag::Cell move : distinct_moves(rules_, position_, legal_moves(rules_, position_))) {
    const zigzag::Position next = after(position_, move);
    if (final_outcome(rules_, next)) continue;
    if (std::optional<Ceiling> held = ZigzagReasons(setup_, rules_, next).ceiling()) {
      held->reason.text.insert(0, fmt::format("After {}, ", setup_.board->word(move)));
      found.push_back(std::move(held->reason));
    }
  }
  return found;
}

}  // namespace gamesweep::jobs
