#include "solver/zigzag/symmetry.hpp"

#include <gtest/gtest.h>

#include <set>

#include "tests/support/random_games.hpp"
#include "tests/support/reference_zigzag.hpp"

namespace gamesweep::zigzag {
namespace {

// How many placements of the goals and the start are left once mirror images count as one.
std::size_t distinct_placements(const Lattice& lattice) {
  const Standardiser standardiser(lattice);
  const std::size_t size = cell_count(lattice.shape);
  std::set<std::vector<Cell>> images;
  for (std::size_t number = 0; number < size * size * size; ++number) {
    const std::vector marks{cell_at(number % size), cell_at(number / size % size),
                            cell_at(number / size / size)};
    images.insert(standardiser.standardise(marks).image(marks));
  }
  return images.size();
}

TEST(Standardiser, MapsEveryEdgeOntoTheStandardBoard) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    SCOPED_TRACE(seed);
    RandomGames random(seed);
    const Lattice lattice = random.lattice(36);
    const Standardiser standardiser(lattice);
    const Board board = lattice.board();
    const Board standard = standardiser.standard().board();
    const Symmetry symmetry = standardiser.standardise(random.cells(board.size(), 3));
    for (std::size_t number = 0; number < board.size(); ++number) {
      const Cell image = symmetry.image(cell_at(number));
      ASSERT_EQ(symmetry.original(image), cell_at(number));
      ASSERT_TRUE(
          std::ranges::is_permutation(symmetry.image(board.adjacent[number]), standard.neighbours(image)));
    }
  }
}

// By Burnside's lemma: the mean, over the symmetries, of the cube of the number of cells that each keeps.
TEST(Standardiser, JoinsAllMirrorImages) {
  EXPECT_EQ(distinct_placements({{3, 3}}), (729U + 4 * 27 + 3) / 8);
  EXPECT_EQ(distinct_placements({{2, 4}, Grid::king}), 512U / 4);
  EXPECT_EQ(distinct_placements({{2, 2, 2}}), (512U + 6 * 64 + 8 * 8) / 48);
  EXPECT_EQ(distinct_placements({{3, 3}, Grid::hex}), (729U + 2 * 27 + 1) / 4);
  EXPECT_EQ(distinct_placements({{3, 3}, Grid::honeycomb}), (729U + 27) / 2);
  EXPECT_EQ(distinct_placements({{3, 3}, Grid::square, {cell_at(0)}}), (729U + 27) / 2);
}

TEST(Standardiser, JoinsTurnedBoards) {
  EXPECT_EQ(Standardiser({{4, 100}}).standard(), Standardiser({{100, 4}}).standard());
  EXPECT_EQ(Standardiser({{3, 5}, Grid::hex}).standard(), Standardiser({{5, 3}, Grid::hex_acute}).standard());
}

TEST(Standardiser, KeepsEachGoalWithItsOwner) {
  const Standardiser standardiser({{3, 4}});
  const std::vector beside_a{cell_at(0), cell_at(11), cell_at(1)};
  const std::vector beside_b{cell_at(0), cell_at(11), cell_at(10)};
  EXPECT_NE(standardiser.standardise(beside_a).image(beside_a),
            standardiser.standardise(beside_b).image(beside_b));
}

TEST(DistinctMoves, DropsOnlyMirrorImages) {
  const auto count = [](const Rules& rules, std::size_t start) {
    const Position position{{cell_at(start)}};
    return distinct_moves(rules, position, legal_moves(rules, position)).size();
  };
  EXPECT_EQ(count(diagonal_rules({5, 5}), 12), 2U);
  EXPECT_EQ(count(diagonal_rules({5, 5}), 11), 4U);
  EXPECT_EQ(count(diagonal_rules({5, 5}, Grid::king), 12), 5U);
  EXPECT_EQ(count(diagonal_rules({3, 3, 3}), 13), 2U);
  EXPECT_EQ(count(diagonal_rules({5, 5}, Grid::honeycomb), 12), 3U);
}

}  // namespace
}  // namespace gamesweep::zigzag
