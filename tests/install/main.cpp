#include <iostream>

#include "solver/zigzag/solver.hpp"

// Prints who wins Zigzag from the centre of a 5x5 board.
int main() {
  namespace zigzag = gamesweep::zigzag;
  const zigzag::Shape shape{5, 5};
  gamesweep::MemoryPool memory(std::size_t{64} << 20U);
  gamesweep::Budget unlimited;
  zigzag::Solver solver(zigzag::diagonal_rules(shape), memory);
  const zigzag::Position start{{zigzag::cell_at(shape, {2, 2})}};
  std::cout << name(solver.solve(start, unlimited).outcome) << '\n';
}
