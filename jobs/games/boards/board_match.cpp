#include "jobs/games/boards/board_match.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "jobs/boards/board_figure.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"
#include "solver/values/notation.hpp"

namespace gamesweep::jobs {
namespace {

using placement::BoardPosition;

// Who wins may be easy to find where a value is not. That of a component with so few moves always is.
constexpr int most_moves_valued_unasked = 28;
// For all components together, once a hard one has used up the time. It takes a moment.
constexpr std::uint64_t spare_work = 20'000;

class BoardMatch final : public Match {
 public:
  BoardMatch(std::unique_ptr<Match> plain, GameBoard board, BoardPosition start,
             values::Convention convention)
      : plain_(std::move(plain)), board_(std::move(board)), convention_(convention) {
    const bool right_starts = plain_->players()[0] == name(values::Player::right);
    history_.push_back(right_starts ? start.with_other_mover() : std::move(start));
  }

  [[nodiscard]] std::string instructions() const override { return plain_->instructions(); }
  [[nodiscard]] std::string position() const override { return plain_->position(); }
  [[nodiscard]] std::optional<Ending> ending() const override { return plain_->ending(); }
  [[nodiscard]] std::vector<std::string> moves(std::size_t limit) const override {
    return plain_->moves(limit);
  }
  Hints hints(Budget& budget) override { return plain_->hints(budget); }
  RatedMove best_move(Budget& budget) override { return plain_->best_move(budget); }
  [[nodiscard]] std::optional<std::string> value(Budget& budget) override { return plain_->value(budget); }
  [[nodiscard]] std::array<std::string, 2> players() const override { return plain_->players(); }
  [[nodiscard]] Identity identity() const override { return plain_->identity(); }

  [[nodiscard]] std::optional<BoardFigure> board() const override {
    return fits_a_figure(board_.spec()) ? std::optional(board_.figure(now().played())) : std::nullopt;
  }

  void play(std::string_view typed) override {
    const std::optional<std::size_t> move = typed_move(typed);
    if (!move) {
      throw IllegalMove(fmt::format("`{}` is not a legal move here; type its cells, as in {}", typed,
                                    fmt::join(plain_->moves(1), "")));
    }
    plain_->play(board_.move_name(cells_of(*move)));
    history_.push_back(now().after(*move));
  }

  void undo() override {
    plain_->undo();
    history_.pop_back();
  }

  [[nodiscard]] std::vector<Reason> reasons(const Hints& hints, Budget& budget) const override {
    std::vector<Reason> found{{components_text(has_values(hints), budget), board()}};
    if (has_values(hints) || now().mover() || convention_ == values::Convention::misere)
      std::ranges::move(plain_->reasons(hints, budget), std::back_inserter(found));
    return found;
  }

 private:
  [[nodiscard]] const BoardPosition& now() const { return history_.back(); }
  [[nodiscard]] const std::vector<boards::Cell>& cells_of(std::size_t move) const {
    return now().setup().graph[move].cells;
  }

  [[nodiscard]] bool has_values(const Hints& hints) const {
    return now().setup().finds_values &&
           std::ranges::count(hints.moves, Outcome::unknown, &RatedMove::value) == 0;
  }

  // A move's own name comes first, since the name of a vertex may look like several.
  [[nodiscard]] std::optional<std::size_t> typed_move(std::string_view typed) const {
    const std::vector<boards::Cell> cells = board_.typed_cells(typed);
    std::optional<std::size_t> named;
    std::optional<std::size_t> described;
    now().legal_moves().for_each([&](std::size_t move) {
      if (board_.move_name(cells_of(move)) == typed) named = move;
      if (cells_of(move) == cells) described = move;
    });
    return named ? named : described;
  }

  [[nodiscard]] std::string component_text(const BoardPosition& part, bool values_all, Budget& budget) const {
    std::set<boards::Cell> cells;
    part.remaining().for_each(
        [&](std::size_t move) { cells.insert(cells_of(move).begin(), cells_of(move).end()); });
    std::string text =
        '{' + shortened(board_.spec().line_text(std::vector(cells.begin(), cells.end())), 60) + '}';
    if (convention_ == values::Convention::misere) return text;
    if (!values_all && part.remaining().count() > most_moves_valued_unasked) return text + " was not valued";
    try {
      Pace pace(budget);
      const auto [store, game] = part.stored_value(budget);
      if (!part.mover())
        return fmt::format("{} has the Grundy value {}", text, number((*store)[game].nimber));
      return text + " has the value " + text_of(game, *store, pace, 200);
    } catch (const Interrupted&) {
      return text + " was not valued in time";
    }
  }

  [[nodiscard]] std::string components_text(bool values_all, Budget& budget) const {
    std::vector<std::string> texts;
    Budget unlimited;
    Budget spare(unlimited, spare_work);
    for (const BoardPosition& part : now().split())
      texts.push_back(component_text(part, values_all, budget.exhausted() ? spare : budget));
    return fmt::format("The moves that remain form {}: {}.", counted(texts.size(), "component"),
                       fmt::join(texts, "; "));
  }

  std::unique_ptr<Match> plain_;
  GameBoard board_;
  values::Convention convention_;
  std::vector<BoardPosition> history_;
};

}  // namespace

std::unique_ptr<Match> with_board(std::unique_ptr<Match> plain, GameBoard board, BoardPosition start,
                                  values::Convention convention) {
  return std::make_unique<BoardMatch>(std::move(plain), std::move(board), std::move(start), convention);
}

}  // namespace gamesweep::jobs
