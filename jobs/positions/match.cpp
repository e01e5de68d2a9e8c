#include "jobs/positions/match.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "jobs/game/match.hpp"
#include "jobs/positions/reasons.hpp"
#include "jobs/positions/sweeps.hpp"
#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

using positions::Move;

constexpr std::size_t most_hints = 40;

// `(2, 3)` and `2 3` become `2,3`, and `2 + 3` becomes `2+3`.
std::string without_spaces(std::string_view typed) {
  std::string text;
  bool gap = false;
  for (const char letter : typed) {
    const bool skipped = std::string_view(" \t()[]").find(letter) != std::string_view::npos;
    const auto is_digit = [](char each) { return each >= '0' && each <= '9'; };
    if (gap && is_digit(letter) && !text.empty() && is_digit(text.back())) text += ',';
    if (!skipped) text += letter;
    gap = skipped;
  }
  return text;
}

RatedMove rated(const Move& move, Budget& budget) try {
  const positions::PositionPtr after = move.play();
  const Outcome outcome = after->solve(budget);  // First, as it may find the Grundy value.
  const std::optional<values::Nimber> value = after->grundy();
  const char* kind = after->convention() == values::Convention::misere ? "misère Grundy" : "Grundy";
  return {move.name, before_move(outcome), value ? fmt::format("{} value {}", kind, number(*value)) : ""};
} catch (const Interrupted&) {
  return {move.name};
}

// How long the canonical values of a partisan game may take, when moves are rated.
enum class ValueEffort : std::uint8_t { none, brief, whole };

class PositionMatch final : public Match {
 public:
  PositionMatch(std::string instructions, positions::PositionPtr start, ValueEffort effort,
                MemoryPool& memory)
      : instructions_(std::move(instructions)),
        history_{std::move(start)},
        effort_(effort),
        memory_(memory) {}

  [[nodiscard]] std::string instructions() const override { return instructions_; }
  [[nodiscard]] std::string position() const override {
    const std::string text = "Position: " + shortened(now().text(), 1000);
    const std::string listed = some_moves();
    const std::string lead = is_partisan() ? "Moves for " + players()[0] : "Moves";
    return listed.empty() ? text : fmt::format("{}. {}: {}", text, lead, listed);
  }

  [[nodiscard]] std::optional<Ending> ending() const override {
    if (!now().moves(1).empty()) return std::nullopt;
    return Ending{outcome_of(final_value(now().convention())),
                  is_partisan() ? players()[0] + " has no move." : "No move is left."};
  }

  [[nodiscard]] std::vector<std::string> moves(std::size_t limit) const override {
    std::vector<std::string> names;
    for (Move& move : now().moves(limit)) names.push_back(std::move(move.name));
    return names;
  }

  Hints hints(Budget& budget) override {
    std::vector<Move> moves = now().moves(most_hints + 1);
    Hints hints{.complete = moves.size() <= most_hints};
    if (!hints.complete) moves = winning_moves_first(moves, budget);
    for (const Move& move : moves) hints.moves.push_back(rated(move, budget));
    add_values(moves, hints, budget);
    return hints;
  }

  RatedMove best_move(Budget& budget) override try {
    return rated(now().best_move(budget).value(), budget);
  } catch (const Interrupted&) {
    return {now().moves(1).at(0).name};
  }

  void play(std::string_view typed) override {
    std::optional<Move> move = now().find_move(typed);
    if (!move) move = now().find_move(without_spaces(typed));
    if (!move)
      throw IllegalMove(fmt::format("`{}` is not among the moves here, which are: {}", typed, some_moves()));
    history_.push_back(move->play());
  }

  void undo() override { history_.pop_back(); }

  [[nodiscard]] std::optional<std::string> value(Budget& budget) override {
    if (now().convention() != values::Convention::normal || now().is_infinite()) return std::nullopt;
    return canonical_text(now(), memory_, budget);
  }

  [[nodiscard]] std::array<std::string, 2> players() const override {
    const std::optional<values::Player> mover = now().mover();
    if (!mover) return Match::players();
    return {std::string(name(*mover)), std::string(name(other(*mover)))};
  }
  [[nodiscard]] Identity identity() const override {
    const std::string text = is_partisan() ? players()[0] + " at " + now().text() : now().text();
    return {text, text};
  }
  [[nodiscard]] std::function<void()> bookmark() override {
    return [this, here = history_.back()] { history_.push_back(here); };
  }
  [[nodiscard]] std::vector<Reason> reasons(const Hints& /*hints*/, Budget& /*budget*/) const override {
    return is_partisan() ? value_reasons_ : impartial_reasons(now());
  }

 private:
  [[nodiscard]] const positions::Position& now() const { return *history_.back(); }
  [[nodiscard]] bool is_partisan() const { return now().mover().has_value(); }

  // Values can be far dearer than outcomes, so unless they were asked for, failing to find them is no error.
  void add_values(const std::vector<Move>& moves, Hints& hints, Budget& budget) {
    value_reasons_.clear();
    if (effort_ == ValueEffort::none || budget.exhausted()) return;
    Budget brief(nullptr, Budget::Clock::now() + std::chrono::seconds(2));
    Budget& allowed = effort_ == ValueEffort::whole ? budget : brief;
    try {
      for (std::size_t place = 0; place < moves.size(); ++place)
        hints.moves[place].detail = "value " + canonical_text(*moves[place].play(), memory_, allowed, 200);
      value_reasons_ = partisan_reasons(now(), memory_, allowed);
    } catch (const Interrupted&) {
      value_reasons_ = {{effort_ == ValueEffort::whole
                             ? "The time ran out before its value was found."
                             : "Its value takes longer to find: ask for it with values=canonical."}};
    } catch (const std::exception& error) {
      if (effort_ == ValueEffort::whole) throw;
      value_reasons_ = {{fmt::format("Its value was not found: {}.", error.what())}};
    }
  }

  // The first few, for a prompt.
  [[nodiscard]] std::string some_moves() const {
    constexpr std::size_t most = 8;
    std::vector<std::string> names = moves(most + 1);
    for (std::string& name : names) name = shortened(name, 1000);
    if (names.size() > most) names.back() = "and more";
    return fmt::format("{}", fmt::join(names, "  "));
  }

  [[nodiscard]] std::vector<Move> winning_moves_first(const std::vector<Move>& others, Budget& budget) const
      try {
    std::vector<Move> moves = now().find_wins(most_hints / 2, budget);
    for (const Move& move : others) {
      if (moves.size() < most_hints && std::ranges::count(moves, move.name, &Move::name) == 0)
        moves.push_back(move);
    }
    return moves;
  } catch (const Interrupted&) {
    return {others.begin(), others.begin() + most_hints};
  }

  std::string instructions_;
  std::vector<positions::PositionPtr> history_;
  ValueEffort effort_;
  MemoryPool& memory_;
  std::vector<Reason> value_reasons_;  // Found with the last hints.
};

void refuse_to_move(const Parameters& parameters) {
  if (parameters.has("to_move"))
    parameters["to_move"].fail("this is for playing a partisan game. A table's `class` covers both players");
}

ValueEffort value_effort(const PositionSweep& sweep, const Parameters& parameters) {
  if (!sweep.is_partisan() || sweep.is_misere()) return ValueEffort::none;
  if (sweep.detail() == Detail::canonical) return ValueEffort::whole;
  return parameters.has("values") ? ValueEffort::none : ValueEffort::brief;
}

std::unique_ptr<Match> start_position_match(const Game& game, const Parameters& parameters,
                                            MemoryPool& memory, Budget& budget) {
  const std::unique_ptr<PositionSweep> sweep = plan_positions(game, parameters);
  if (!sweep->is_partisan()) refuse_to_move(parameters);
  if (sweep->size() != 1) parameters.fail("name one position, not " + std::to_string(sweep->size()));
  const bool right_starts = sweep->is_partisan() && parameters["to_move"].choice({"left", "right"}) == 1;
  const std::unique_ptr<Workspace> workspace = sweep->open_workspace(0, memory);
  JobContext context{workspace.get(), budget, memory};
  positions::PositionPtr start = sweep->played_position(0, context);
  if (right_starts) start = start->passed();
  const std::optional<values::Player> mover = start->mover();
  auto match = std::make_unique<PositionMatch>(
      fmt::format("{}. {}Whoever cannot move {}.\nMoves are typed as `hint` lists them. {}.", game.summary,
                  mover ? fmt::format("The first to move here is {}. ", name(*mover)) : "",
                  sweep->is_misere() ? "wins" : "loses", sweep->move_help()),
      std::move(start), value_effort(*sweep, parameters), memory);
  return sweep->dress(std::move(match), context);
}

}  // namespace

Key to_move_key() {
  return {"to_move", "left", "Who moves first, when a partisan game is played: left or right"};
}

Game with_play(Game game) {
  const auto plain = std::make_shared<const Game>(game);
  game.plan = [plain](const Parameters& parameters) {
    refuse_to_move(parameters);
    return plain->plan(parameters);
  };
  game.start_match = [plain](const Parameters& parameters, MemoryPool& memory, Budget& budget) {
    return start_position_match(*plain, parameters, memory, budget);
  };
  return game;
}

}  // namespace gamesweep::jobs
