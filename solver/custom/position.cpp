#include "solver/custom/position.hpp"

#include <cassert>

#include "solver/custom/moves.hpp"

namespace gamesweep::custom {
namespace {

using impartial::Nimber;

void list_options(Solver& solver, std::uint64_t state, const impartial::OptionVisitor& visit) {
  std::vector<std::uint64_t> numbers;
  solver.for_each_option(solver.numbers()[static_cast<std::uint32_t>(state)], Player::left, std::nullopt,
                         [&](const Sum& leaves) {
                           numbers.clear();
                           for (const State& part : leaves) numbers.push_back(solver.numbers().intern(part));
                           visit(numbers);
                           return true;
                         });
}

class StatePosition final : public impartial::Position {
 public:
  StatePosition(std::shared_ptr<Solver> solver, Sum states)
      : solver_(std::move(solver)), states_(std::make_shared<const Sum>(std::move(states))) {
    assert(!solver_->rules().is_partisan());
    value_ = value_of(*states_);
  }

  [[nodiscard]] std::string text() const override { return sum_text(solver_->rules(), *states_); }
  [[nodiscard]] impartial::Convention convention() const override {
    return solver_->misere() ? impartial::Convention::misere : impartial::Convention::normal;
  }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return value_; }

  [[nodiscard]] std::vector<impartial::Move> find_moves(const impartial::MoveQuery& query) const override {
    std::vector<NamedMove> found;
    for (std::size_t part = 0; part < states_->size(); ++part) {
      std::optional<Value> wanted;
      if (query.value) {
        const std::uint64_t value = number(*query.value ^ value_ ^ value_of((*states_)[part]));
        if (value >= being_solved) continue;  // From another game of a sum, and beyond every value here.
        wanted = static_cast<Value>(value);
      }
      add_moves(*solver_, *states_, part, Player::left, wanted, query.limit, found);
    }
    std::vector<impartial::Move> moves(found.size());
    for (std::size_t place = 0; place < found.size(); ++place) {
      moves[place].name = std::move(found[place].name);
      moves[place].play = [solver = solver_, states = states_, move = std::move(found[place])] {
        return position_of(solver, move.applied_to(*states));
      };
    }
    return moves;
  }

  [[nodiscard]] std::vector<impartial::Part> parts() const override {
    std::vector<impartial::Part> parts;
    if (states_->size() < 2) return parts;
    for (const State& state : *states_) parts.push_back({solver_->rules().text(state), value_of(state)});
    return parts;
  }

  [[nodiscard]] std::vector<impartial::Component> components() const override {
    const auto options = [solver = solver_.get()](std::uint64_t state,
                                                  const impartial::OptionVisitor& visit) {
      list_options(*solver, state, visit);
    };
    std::vector<impartial::Component> components;
    for (const State& state : *states_)
      components.push_back({.state = solver_->numbers().intern(state), .game = solver_, .options = options});
    return components;
  }

 private:
  [[nodiscard]] Nimber value_of(const auto& solved) const {
    Budget unused;
    return Nimber{solver_->solve(solved, unused)};
  }

  std::shared_ptr<Solver> solver_;
  std::shared_ptr<const Sum> states_;
  Nimber value_ = Nimber::zero;
};

}  // namespace

impartial::PositionPtr position_of(std::shared_ptr<Solver> solver, Sum states) {
  return std::make_shared<StatePosition>(std::move(solver), std::move(states));
}

}  // namespace gamesweep::custom
