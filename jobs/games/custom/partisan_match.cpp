#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "jobs/games/custom/views.hpp"
#include "jobs/games/impartial/views/typed_moves.hpp"
#include "jobs/text/escape.hpp"
#include "solver/custom/moves.hpp"

namespace gamesweep::jobs {
namespace {

using custom::NamedMove;
using custom::Player;

class PartisanMatch final : public Match {
 public:
  PartisanMatch(std::shared_ptr<custom::Solver> solver, custom::State start, Player first)
      : solver_(std::move(solver)), first_(first), history_{custom::Sum{std::move(start)}} {}

  [[nodiscard]] std::string instructions() const override {
    return fmt::format(
        "The first to move here is {}. Whoever cannot move {}.\n"
        "A move is typed as the state that it leaves, as `hint` lists them.",
        name_of(first_), solver_->misere() ? "wins" : "loses");
  }

  [[nodiscard]] std::string position() const override {
    const std::string text = "Position: " + shortened(sum_text(solver_->rules(), history_.back()), 1000);
    return ending() ? text
                    : fmt::format("{}. {} may move to: {}", text, name_of(mover()), some_moves_of(*this));
  }

  [[nodiscard]] std::optional<Ending> ending() const override {
    if (!legal(1).empty()) return std::nullopt;
    return Ending{solver_->misere() ? Outcome::first : Outcome::second, name_of(mover()) + " has no move."};
  }

  [[nodiscard]] std::vector<std::string> moves(std::size_t limit) const override {
    std::vector<std::string> names;
    for (NamedMove& move : legal(limit)) names.push_back(std::move(move.name));
    return names;
  }

  Hints hints(Budget& budget) override {
    const std::vector<NamedMove> listed = legal(most_hints + 1);
    Hints hints{.complete = listed.size() <= most_hints};
    if (!hints.complete) hints.moves.push_back(best_move(budget));
    for (const NamedMove& move : listed) {
      if (hints.moves.size() < most_hints && (hints.complete || move.name != hints.moves[0].move))
        hints.moves.push_back({move.name, value_of(move, budget)});
    }
    return hints;
  }

  RatedMove best_move(Budget& budget) override {
    const std::vector<NamedMove> all = legal();
    for (const NamedMove& move : all) {
      if (const Outcome value = value_of(move, budget); value != Outcome::second) return {move.name, value};
    }
    return {all.at(0).name, Outcome::second};
  }

  void play(std::string_view typed) override {
    const std::vector<NamedMove> all = legal();
    const auto move = std::ranges::find(all, without_spaces(typed), &NamedMove::name);
    if (move == all.end()) throw not_among_moves(typed, *this);
    history_.push_back(move->applied_to(history_.back()));
  }

  void undo() override { history_.pop_back(); }

  [[nodiscard]] std::array<std::string, 2> players() const override {
    return {name_of(mover()), name_of(other(mover()))};
  }
  [[nodiscard]] Identity identity() const override {
    const std::string text = name_of(mover()) + " at " + sum_text(solver_->rules(), history_.back());
    return {text, text};
  }

 private:
  static std::string name_of(Player player) { return player == Player::left ? "Left" : "Right"; }
  [[nodiscard]] Player mover() const { return history_.size() % 2 == 1 ? first_ : other(first_); }

  [[nodiscard]] std::vector<NamedMove> legal(
      std::size_t limit = std::numeric_limits<std::size_t>::max()) const {
    std::vector<NamedMove> moves;
    for (std::size_t part = 0; part < history_.back().size(); ++part)
      add_moves(*solver_, history_.back(), part, mover(), std::nullopt, limit, moves);
    return moves;
  }

  // Every state is solved, but adding several may take time.
  Outcome value_of(const NamedMove& move, Budget& budget) try {
    const custom::Value after = solver_->solve(move.applied_to(history_.back()), budget);
    return solver_->wins_moving_first(after, other(mover()), budget) ? Outcome::second : Outcome::first;
  } catch (const Interrupted&) {
    return Outcome::unknown;
  }

  std::shared_ptr<custom::Solver> solver_;
  Player first_;
  std::vector<custom::Sum> history_;
};

}  // namespace

std::unique_ptr<Match> start_partisan_match(std::shared_ptr<custom::Solver> solver, custom::State start,
                                            Player first) {
  return std::make_unique<PartisanMatch>(std::move(solver), std::move(start), first);
}

}  // namespace gamesweep::jobs
