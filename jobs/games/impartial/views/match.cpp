#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "jobs/game/parameters.hpp"
#include "jobs/games/impartial/games.hpp"
#include "jobs/games/impartial/views/chess_match.hpp"
#include "jobs/games/impartial/views/reasons.hpp"
#include "jobs/games/impartial/views/typed_moves.hpp"
#include "jobs/games/impartial/views/views.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

RatedMove rated(const impartial::Move& move) {
  const impartial::PositionPtr after = move.play();
  const std::optional<impartial::Nimber> value = after->grundy();
  const char* kind = after->convention() == impartial::Convention::misere ? "misère Grundy" : "Grundy";
  return {move.name, before_move(after->outcome()),
          value ? fmt::format("{} value {}", kind, number(*value)) : ""};
}

class ImpartialMatch final : public Match {
 public:
  ImpartialMatch(std::string instructions, impartial::PositionPtr start)
      : instructions_(std::move(instructions)), history_{std::move(start)} {}

  [[nodiscard]] std::string instructions() const override { return instructions_; }
  [[nodiscard]] std::string position() const override {
    const std::string moves = some_moves_of(*this);
    return "Position: " + shortened(now().text(), 1000) + (moves.empty() ? "" : ". Moves: " + moves);
  }

  [[nodiscard]] std::optional<Ending> ending() const override {
    if (!now().moves(1).empty()) return std::nullopt;
    return Ending{now().outcome(), "No move is left."};
  }

  [[nodiscard]] std::vector<std::string> moves(std::size_t limit) const override {
    std::vector<std::string> names;
    for (impartial::Move& move : now().moves(limit)) names.push_back(std::move(move.name));
    return names;
  }

  Hints hints(Budget& /*budget*/) override {
    std::vector<impartial::Move> moves = now().moves(most_hints + 1);
    Hints hints{.complete = moves.size() <= most_hints};
    if (!hints.complete) moves = winning_moves_first(moves);
    for (const impartial::Move& move : moves) hints.moves.push_back(rated(move));
    return hints;
  }

  RatedMove best_move(Budget& /*budget*/) override { return rated(now().best_move().value()); }

  void play(std::string_view typed) override {
    std::optional<impartial::Move> move = now().find_move(typed);
    if (!move) move = now().find_move(without_spaces(typed));
    if (!move) throw not_among_moves(typed, *this);
    history_.push_back(move->play());
  }

  void undo() override { history_.pop_back(); }

  [[nodiscard]] Identity identity() const override { return {now().text(), now().text()}; }
  [[nodiscard]] std::vector<Reason> reasons(const Hints& /*hints*/) const override {
    return impartial_reasons(now());
  }

 private:
  [[nodiscard]] const impartial::Position& now() const { return *history_.back(); }

  [[nodiscard]] std::vector<impartial::Move> winning_moves_first(
      const std::vector<impartial::Move>& others) const {
    std::vector<impartial::Move> moves = now().winning_moves(most_hints / 2);
    for (const impartial::Move& move : others) {
      if (moves.size() < most_hints && std::ranges::count(moves, move.name, &impartial::Move::name) == 0)
        moves.push_back(move);
    }
    return moves;
  }

  std::string instructions_;
  std::vector<impartial::PositionPtr> history_;
};

}  // namespace

std::unique_ptr<Match> start_impartial_match(const Game& game, const Parameters& parameters,
                                             MemoryPool& memory, Budget& budget) {
  impartial::PositionPtr start = single_position(game, parameters, memory, budget);
  // The help of that column says how moves are written, and then where a list of them is cut.
  const std::string& help = std::ranges::find(game.columns, "winning_moves", &Column::name)->help;
  const char* fate = start->convention() == impartial::Convention::misere ? "wins" : "loses";
  auto match = std::make_unique<ImpartialMatch>(
      fmt::format("{}. Whoever cannot move {}.\nMoves are typed as `hint` lists them. {}.", game.summary,
                  fate, help.substr(0, help.rfind("; `...`"))),
      std::move(start));
  if (std::ranges::count(game.keys, "col", &Key::name) == 0) return match;
  return with_chess_names(std::move(match),
                          parameters.has("square") && parameters["square"].has_chess_names());
}

}  // namespace gamesweep::jobs
