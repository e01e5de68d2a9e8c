#include "solver/placement/position.hpp"

#include <cassert>
#include <utility>

namespace gamesweep::placement {

using positions::Move;
using values::Nimber;

Tables::Tables(const EngineKind& kind, MemoryPool& memory, SearchOptions options)
    : kind_(kind),
      options_(options),
      forms_(memory),
      engine_(Engine::make(kind, forms_.store(), options)),
      misere_states_(memory) {}

std::unique_ptr<BoardSolver> Tables::seat(const MoveGraph& graph) {
  nodes_when_seated_ = nodes();
  try {
    return engine_->seat(graph);
  } catch (const Engine::Full&) {
    engine_ = Engine::make(kind_, forms_.store(), options_);
    earlier_nodes_ = nodes_when_seated_;
    return engine_->seat(graph);
  }
}

void Tables::save(ProgressWriter& writer) const {
  engine_->save(writer);
  misere_states_.save(writer);
}

void Tables::restore(ProgressReader& reader) {
  engine_->restore(reader);
  misere_states_.restore(reader);
}

BoardPosition::BoardPosition(std::shared_ptr<Tables> tables, Setup setup) : remaining_(setup.graph.all()) {
  assert(setup.is_partisan || setup.graph.is_impartial());
  std::unique_ptr<BoardSolver> seat = tables->seat(setup.graph);
  shared_ = std::make_shared<const Shared>(Shared{std::move(tables), std::move(seat), std::move(setup)});
}

std::vector<Placement> BoardPosition::played() const {
  std::vector<Placement> moves;
  played_.for_each([&](std::size_t move) { moves.push_back(setup().graph[move]); });
  return moves;
}

MoveSet BoardPosition::legal_moves() const { return remaining_ & setup().graph.moves_of(mover_); }

BoardPosition BoardPosition::after(std::size_t move) const {
  assert(legal_moves().test(move));
  BoardPosition next = *this;
  next.remaining_ -= setup().graph.conflicts(move);
  next.played_.set(move);
  next.mover_ = other(mover_);
  next.nimber_.reset();
  return next;
}

std::vector<BoardPosition> BoardPosition::split() const {
  std::vector<BoardPosition> parts;
  for (const MoveSet& component : components_of(setup().graph, remaining_)) {
    parts.push_back(*this);
    parts.back().remaining_ = component;
    parts.back().nimber_.reset();
  }
  return parts;
}

std::optional<Player> BoardPosition::mover() const {
  return setup().is_partisan ? std::optional(mover_) : std::nullopt;
}

BoardPosition BoardPosition::with_other_mover() const {
  BoardPosition same = *this;
  same.mover_ = other(mover_);
  return same;
}

positions::PositionPtr BoardPosition::passed() const {
  return setup().is_partisan ? std::make_shared<const BoardPosition>(with_other_mover()) : Position::passed();
}

Nimber BoardPosition::nimber(Budget& budget) const {
  if (!nimber_) nimber_ = solver().nimber(remaining_, budget);
  return *nimber_;
}

std::optional<Nimber> BoardPosition::grundy() const {
  if (setup().is_partisan || (!setup().finds_values && remaining_.any())) return std::nullopt;
  Budget unlimited;
  return nimber(unlimited);
}

values::StoredGame BoardPosition::stored_value(Budget& budget) const {
  values::CanonicalForms& forms = shared_->tables->forms();
  return {forms.store(), setup().is_partisan ? solver().value(remaining_, budget)
                                             : forms.simple({.nimber = nimber(budget)})};
}

values::ShortGame BoardPosition::value(values::CanonicalForms& forms, Budget& budget) const {
  Pace pace(budget);
  return forms.adopt(stored_value(budget), pace);
}

bool BoardPosition::wins_beside(const values::StoredGame& beside, Player first, Budget& budget) const {
  if (!setup().is_partisan) return Position::wins_beside(beside, first, budget);
  Pace pace(budget);
  return solver().wins_moving_first(remaining_, shared_->tables->forms().adopt(beside, pace), first, budget);
}

std::size_t BoardPosition::dearness() const {
  return setup().is_partisan ? static_cast<std::size_t>(remaining_.count()) : 0;
}

Outcome BoardPosition::solve(Budget& budget) const {
  const auto mover_wins = [&] {
    if (setup().finds_values)
      return shared_->tables->forms().wins_moving_first(stored_value(budget).game, mover_);
    return setup().is_partisan ? solver().wins_moving_first(remaining_, {}, mover_, budget)
                               : !solver().has_nimber(remaining_, Nimber::zero, budget);
  };
  return mover_wins() ? Outcome::first : Outcome::second;
}

Move BoardPosition::named(std::size_t move) const {
  return {setup().move_name(setup().graph[move]),
          [before = *this, move] { return std::make_shared<const BoardPosition>(before.after(move)); }};
}

// The search that solved this position has left its winning move in the tables, but no note of which it is.
// So each move gets a little work in turn, and then ever more.
std::optional<std::size_t> BoardPosition::quickest_move_that(const Test& passes, Budget& budget) const {
  MoveSet open = legal_moves();
  for (std::uint64_t work = 1; open.any(); work *= 8) {
    for (MoveSet rest = open; rest.any(); rest.take_lowest()) {
      Budget slice(budget, work);
      try {
        if (passes(after(rest.lowest()), slice)) return rest.lowest();
        open.reset(rest.lowest());
      } catch (const Interrupted&) {
        if (budget.exhausted()) throw;
        budget.save_if_due();
      }
    }
  }
  return std::nullopt;
}

std::vector<Move> BoardPosition::moves_that(const Test& passes, std::size_t limit, Budget& budget) const {
  std::vector<Move> found;
  if (limit == 1) {
    if (const std::optional<std::size_t> move = quickest_move_that(passes, budget))
      found.push_back(named(*move));
    return found;
  }
  legal_moves().for_each([&](std::size_t move) {
    if (found.size() < limit && passes(after(move), budget)) found.push_back(named(move));
  });
  return found;
}

std::vector<Move> BoardPosition::find_moves(const positions::MoveQuery& query) const {
  Budget unlimited;
  Budget& budget = query.budget != nullptr ? *query.budget : unlimited;
  if (query.value && query.value == nimber_) return {};  // No move keeps the nimber.
  const auto is_wanted = [&](const BoardPosition& next, Budget& left) {
    return !query.value || solver().has_nimber(next.remaining_, *query.value, left);
  };
  return moves_that(is_wanted, query.limit, budget);
}

std::vector<Move> BoardPosition::find_wins(std::size_t limit, Budget& budget) const {
  if (solve(budget) != Outcome::first) return {};
  if (!setup().is_partisan) return find_moves({.value = Nimber::zero, .limit = limit, .budget = &budget});
  const auto is_lost = [](const BoardPosition& next, Budget& left) {
    return next.solve(left) == Outcome::second;
  };
  return moves_that(is_lost, limit, budget);
}

std::vector<positions::Component> BoardPosition::components() const {
  if (setup().is_partisan) return Position::components();
  const std::shared_ptr<Tables>& tables = shared_->tables;
  const auto options = [tables](std::uint64_t state, const positions::OptionVisitor& visit) {
    tables->misere_states().for_each_option(state, visit);
  };
  std::vector<positions::Component> parts;
  for (const std::uint64_t state : tables->misere_states().states_of(setup().graph, remaining_))
    parts.push_back({state, tables, options});
  return parts;
}

}  // namespace gamesweep::placement
