#include "solver/custom/position.hpp"

#include <algorithm>
#include <cassert>
#include <unordered_set>

#include "solver/values/canonical_forms.hpp"

namespace gamesweep::custom {
namespace {

using values::Nimber;

std::string short_name(std::span<const State> states) {
  std::string name;
  for (const State& state : states) {
    if (!name.empty()) name += '+';
    for (std::size_t place = 0; place < state.size(); ++place)
      name.append(place == 0 ? "" : ",").append(std::to_string(state[place]));
  }
  return name.empty() ? "none" : name;
}

Sum with_part_replaced(Sum sum, std::size_t part, const Sum& leaves) {
  sum.erase(sum.begin() + static_cast<std::ptrdiff_t>(part));
  sum.insert(sum.end(), leaves.begin(), leaves.end());
  std::ranges::sort(sum);
  return sum;
}

void list_options(Solver& solver, std::uint64_t state, const positions::OptionVisitor& visit) {
  std::vector<std::uint64_t> numbers;
  const StateView from = solver.numbers()[static_cast<std::uint32_t>(state)];
  solver.for_each_option(from, Player::left, std::nullopt, [&](const Sum& leaves) {
    numbers.clear();
    for (const State& part : leaves) numbers.push_back(solver.numbers().intern(part));
    visit(numbers);
    return true;
  });
}

class StatePosition final : public positions::Position {
 public:
  StatePosition(std::shared_ptr<Solver> solver, std::shared_ptr<const Sum> states, Player mover)
      : solver_(std::move(solver)), states_(std::move(states)), mover_(mover) {
    if (!solver_->rules().is_partisan()) grundy_ = grundy_of(*states_);
  }

  [[nodiscard]] std::string text() const override {
    std::string text;
    for (const State& state : *states_) text += (text.empty() ? "" : " + ") + solver_->rules().text(state);
    return text.empty() ? "none" : text;
  }
  [[nodiscard]] values::Convention convention() const override {
    return solver_->misere() ? values::Convention::misere : values::Convention::normal;
  }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return grundy_; }
  [[nodiscard]] std::optional<Player> mover() const override {
    return grundy_ ? std::nullopt : std::optional(mover_);
  }
  [[nodiscard]] positions::PositionPtr passed() const override {
    return std::make_shared<StatePosition>(solver_, states_, other(mover_));
  }

  // Every state is solved, but adding canonical forms may take time.
  [[nodiscard]] Outcome solve(Budget& budget) const override {
    if (grundy_) return outcome_of(*grundy_);
    const bool wins = solver_->wins_moving_first(solver_->solve(*states_, budget), mover_, budget);
    return wins ? Outcome::first : Outcome::second;
  }

  [[nodiscard]] values::ShortGame value(values::CanonicalForms& forms, Budget& budget) const override {
    const std::optional<values::StoredGame> form =
        solver_->theory().form_of(solver_->solve(*states_, budget));
    Pace pace(budget);
    return form ? forms.adopt(*form, pace) : Position::value(forms, budget);
  }

  [[nodiscard]] std::vector<positions::Move> find_moves(const positions::MoveQuery& query) const override {
    assert(grundy_ || !query.value);
    const Sum& states = *states_;
    std::vector<positions::Move> found;
    for (std::size_t part = 0; part < states.size() && found.size() < query.limit; ++part) {
      if (part > 0 && states[part] == states[part - 1]) continue;
      std::optional<Value> wanted;
      if (query.value) {
        const std::uint64_t value = number(*query.value ^ grundy_.value() ^ grundy_of(states[part]));
        if (value >= being_solved) continue;  // From another game of a sum, and beyond every value here.
        wanted = static_cast<Value>(value);
      }
      const std::string prefix = states.size() > 1 ? short_name({&states[part], 1}) + ">" : "";
      std::unordered_set<std::string> names;
      solver_->for_each_option(states[part], mover_, wanted, [&](Sum leaves) {
        const auto [name, is_new] = names.insert(prefix + short_name(leaves));
        if (is_new) found.push_back(leaving(*name, part, std::move(leaves)));
        return found.size() < query.limit;
      });
    }
    return found;
  }

  [[nodiscard]] std::vector<positions::Part> parts() const override {
    std::vector<positions::Part> parts;
    if (!grundy_ || states_->size() < 2) return parts;
    for (const State& state : *states_) parts.push_back({solver_->rules().text(state), grundy_of(state)});
    return parts;
  }

  [[nodiscard]] std::vector<positions::Component> components() const override {
    if (!grundy_) return Position::components();
    const auto options = [solver = solver_.get()](std::uint64_t state,
                                                  const positions::OptionVisitor& visit) {
      list_options(*solver, state, visit);
    };
    std::vector<positions::Component> components;
    for (const State& state : *states_)
      components.push_back({.state = solver_->numbers().intern(state), .game = solver_, .options = options});
    return components;
  }

 private:
  [[nodiscard]] Nimber grundy_of(const auto& solved) const {
    Budget unused;
    return Nimber{solver_->solve(solved, unused)};
  }

  [[nodiscard]] positions::Move leaving(std::string name, std::size_t part, Sum leaves) const {
    return {std::move(name),
            [solver = solver_, states = states_, part, leaves = std::move(leaves), next = other(mover_)] {
              return position_of(solver, with_part_replaced(*states, part, leaves), next);
            }};
  }

  std::shared_ptr<Solver> solver_;
  std::shared_ptr<const Sum> states_;
  Player mover_;
  std::optional<Nimber> grundy_;  // Empty in a partisan game.
};

}  // namespace

positions::PositionPtr position_of(std::shared_ptr<Solver> solver, Sum states, Player mover) {
  return std::make_shared<StatePosition>(std::move(solver), std::make_shared<const Sum>(std::move(states)),
                                         mover);
}

}  // namespace gamesweep::custom
