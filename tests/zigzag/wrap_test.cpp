// Cylinders, tori and the knight's grid.
#include <gtest/gtest.h>

#include <set>

#include "solver/zigzag/solver.hpp"
#include "tests/support/random_seams.hpp"
#include "tests/support/reference_zigzag.hpp"

namespace gamesweep::zigzag {
namespace {

std::vector<std::size_t> neighbours_of_first(const Lattice& lattice) {
  std::vector<std::size_t> numbers;
  const Board board = lattice.board();
  for (const Cell cell : board.adjacent[0]) numbers.push_back(index(cell));
  return numbers;
}

TEST(Wrap, JoinsTheSidesThatItNames) {
  using Numbers = std::vector<std::size_t>;
  EXPECT_EQ(neighbours_of_first({{3, 4}, Grid::square, {}, Wrap::cols}), (Numbers{1, 3, 4}));
  EXPECT_EQ(neighbours_of_first({{3, 4}, Grid::square, {}, Wrap::rows}), (Numbers{1, 4, 8}));
  EXPECT_EQ(neighbours_of_first({{3, 4}, Grid::hex, {}, Wrap::both}), (Numbers{1, 3, 4, 5, 8, 11}));
  EXPECT_EQ(neighbours_of_first({{1, 2}, Grid::king, {}, Wrap::both}), (Numbers{1}));
  EXPECT_EQ(neighbours_of_first({{3, 5}, Grid::knight}), (Numbers{7, 11}));
  EXPECT_EQ(neighbours_of_first({{3, 5}, Grid::knight, {}, Wrap::cols}), (Numbers{7, 8, 11, 14}));
  EXPECT_THROW(make_lattice({3, 4}, Grid::honeycomb, {}, Wrap::rows), std::invalid_argument);
  EXPECT_THROW(make_lattice({3, 3, 3}, Grid::square, {}, Wrap::rows), std::invalid_argument);
}

TEST(Wrap, TheStandardImageHasTheValueThatBruteForceFinds) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    const Lattice lattice = wrapped_or_knight_lattice(random, 16);
    const Board board = lattice.board();
    if (lattice.is_chequered()) {
      ASSERT_TRUE(two_colouring(board).has_value());
    }
    const std::vector<Cell> goals = random.cells(board.size(), 2);
    const Rules rules{board, {goals[0], goals[1]}, all_stuck_rules[seed % 4]};
    ReferenceSolver reference(rules);
    const Standardiser standardiser(lattice);
    const Board standard = standardiser.standard().board();
    const Symmetry symmetry = standardiser.standardise(goals);
    for (std::size_t number = 0; number < board.size(); ++number) {
      const Cell image = symmetry.image(cell_at(number));
      ASSERT_EQ(symmetry.original(image), cell_at(number));
      ASSERT_TRUE(
          std::ranges::is_permutation(symmetry.image(board.adjacent[number]), standard.neighbours(image)));
    }
    MemoryPool memory(std::size_t{4} << 20U);
    Budget budget;
    Solver solver({standard, {symmetry.image(goals[0]), symmetry.image(goals[1])}, rules.stuck}, memory);
    for (const Position& position : random.positions(rules))
      ASSERT_EQ(solver.solve({symmetry.image(position.path)}, budget).outcome, reference.outcome(position));
  }
}

TEST(Wrap, TurnsOfATorusAreOnePosition) {
  const Standardiser standardiser({{4, 4}, Grid::square, {}, Wrap::both});
  std::set<std::vector<Cell>> images;
  for (std::size_t number = 0; number < 256; ++number) {
    const std::vector marks{cell_at(number % 16), cell_at(number / 16)};
    images.insert(standardiser.standardise(marks).image(marks));
  }
  // The second mark is 0, 1 or 2 away along each axis, and the axes are alike.
  EXPECT_EQ(images.size(), 6U);
  EXPECT_EQ(Standardiser({{3, 5}, Grid::square, {}, Wrap::cols}).standard(),
            Standardiser({{5, 3}, Grid::square, {}, Wrap::rows}).standard());
}

}  // namespace
}  // namespace gamesweep::zigzag
