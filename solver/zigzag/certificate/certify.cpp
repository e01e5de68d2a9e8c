#include "solver/zigzag/certificate/certify.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "solver/zigzag/certificate/strategy_writer.hpp"
#include "solver/zigzag/certificate/write_proof.hpp"
#include "solver/zigzag/legality.hpp"
#include "solver/zigzag/moves.hpp"

namespace gamesweep::zigzag::certificate {
namespace {

verify::Cell number_of(Cell cell) { return static_cast<verify::Cell>(index(cell)); }

verify::Cells numbers_of(const std::vector<Cell>& cells) {
  verify::Cells numbers(cells.size());
  std::ranges::transform(cells, numbers.begin(), number_of);
  return numbers;
}

void require_known(Outcome outcome) {
  if (outcome == Outcome::unknown) throw std::invalid_argument("an unknown outcome has no certificate");
}

verify::Claim claim_without_board(const Rules& rules, const Position& position, Outcome outcome) {
  require_known(outcome);
  require_path(rules, position);
  const verify::Outcome decided =
      outcome == Outcome::first ? verify::Outcome::first : verify::Outcome::second;
  return {.stuck = static_cast<verify::Stuck>(rules.stuck),
          .goals = {number_of(rules.goals[0]), number_of(rules.goals[1])},
          .path = numbers_of(position.path),
          .outcome = outcome == Outcome::draw ? verify::Outcome::draw : decided};
}

void log_for(Side hero, Solver& solver, const Position& position, bool draw_suffices, ProofLog& log) {
  const Rules& rules = solver.rules();
  if (position.to_move() == hero &&
      std::ranges::count(rules.board.neighbours(position.token()), rules.goal(hero)) != 0) {
    log.halt(position.token());
  } else if (draw_suffices ? !solver.prover().log_defence(other(hero), position, log)
                           : !solver.prover().log_win(hero, position, log)) {
    log_strategy(rules, solver.prover(), hero, draw_suffices, position, log);
  }
  log.end();
}

}  // namespace

void log_proof(Solver& solver, const Position& position, Outcome outcome, ProofLog& log) {
  require_known(outcome);
  if (final_outcome(solver.rules(), position)) return;
  const bool draw = outcome == Outcome::draw;
  if (outcome != Outcome::second) log_for(position.to_move(), solver, position, draw, log);
  if (outcome != Outcome::first) log_for(other(position.to_move()), solver, position, draw, log);
}

void write_proof(Solver& solver, const Position& position, Outcome outcome, PartWriter& writer) {
  require_known(outcome);
  if (final_outcome(solver.rules(), position)) return;
  const auto write_for = [&](Side hero) {
    writer.prove(hero,
                 [&](ProofLog& log) { log_for(hero, solver, position, outcome == Outcome::draw, log); });
  };
  if (outcome != Outcome::second) write_for(position.to_move());
  if (outcome != Outcome::first) write_for(other(position.to_move()));
}

verify::Claim claim_on(const Lattice& lattice, const Rules& rules, const Position& position,
                       Outcome outcome) {
  verify::Claim claim = claim_without_board(rules, position, outcome);
  claim.grid = lattice.grid == Grid::knight ? verify::Grid::knight : static_cast<verify::Grid>(lattice.grid);
  claim.wrap = static_cast<std::uint32_t>(lattice.wrap);
  claim.shape.assign(lattice.shape.begin(), lattice.shape.end());
  claim.holes = numbers_of(lattice.holes);
  return claim;
}

verify::Claim claim_on(std::vector<std::string> names, const Rules& rules, const Position& position,
                       Outcome outcome) {
  verify::Claim claim = claim_without_board(rules, position, outcome);
  if (names.size() != rules.board.size()) throw std::invalid_argument("each cell needs one name");
  claim.grid = verify::Grid::graph;
  claim.names = std::move(names);
  for (verify::Cell from = 0; from < rules.board.size(); ++from) {
    for (const Cell to : rules.board.adjacent[from]) {
      if (from < number_of(to)) claim.edges.push_back({from, number_of(to)});
    }
  }
  std::ranges::sort(claim.edges);
  return claim;
}

}  // namespace gamesweep::zigzag::certificate
