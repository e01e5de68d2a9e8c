#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "solver/zigzag/bipartite/look.hpp"
#include "solver/zigzag/bipartite/plane.hpp"
#include "solver/zigzag/boards.hpp"
#include "tests/support/random_games.hpp"

namespace gamesweep::zigzag::bipartite {
namespace {

// The first cell is the goal, the second the rival's, the third the token, and the rest are visited.
template <typename Geometry>
std::vector<std::uint16_t> features_of(const Shape& shape, const std::vector<Coordinates>& points) {
  const Rules rules{make_lattice(shape), {cell_at(shape, points[0]), cell_at(shape, points[1])}};
  Position position;
  for (std::size_t point = points.size(); point-- > 2;)
    position.path.push_back(cell_at(shape, points[point]));
  const Layouts layouts = plane_layouts(rules.board).value();
  const std::uint8_t colour = layouts[0].places[index(position.token())].kind == Kind::theirs ? 0 : 1;
  const Terrain<Geometry> terrain(rules, Side::a, layouts[colour], colour);
  typename Geometry::Set targets;
  const Task<Geometry> task{.region = terrain.compile(position, targets),
                            .head = static_cast<std::uint16_t>(terrain.bit(position.token()))};
  const RiskFeatures features = with_sketch(
      terrain.geometry(), task, [&](const Sketch& sketch) { return terrain.chart().features(sketch); });
  std::vector<std::uint16_t> numbers(features.view().begin(), features.view().end());
  std::ranges::sort(numbers);
  return numbers;
}

// A plane lays out each image in another way, so this holds only if every corner is placed and turned
// rightly.
TEST(RiskChart, GivesMirrorImagesTheSameFeatures) {
  int holes_seen = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    RandomGames games(seed);
    Shape shape{games.between(5, 9), games.between(10, 13)};
    std::vector<Coordinates> points{{0, 0}};
    for (const Cell cell : games.cells(cell_count(shape) - 1, 6))
      points.push_back(coordinates(shape, cell_at(index(cell) + 1)));
    const std::vector<std::uint16_t> upright = features_of<Plane<64>>(shape, points);
    ASSERT_GT(upright.size(), 20U);
    ASSERT_LT(upright.back(), RiskFeatures::kinds);
    for (int turn = 0; turn < 4; ++turn) {
      for (Coordinates& point : points) point[0] = shape[0] - 1 - point[0];
      ASSERT_EQ(features_of<Plane<64>>(shape, points), upright) << "seed " << seed;
      for (Coordinates& point : points) std::swap(point[0], point[1]);
      std::swap(shape[0], shape[1]);
      ASSERT_EQ(features_of<Plane<128>>(shape, points), upright) << "seed " << seed;
    }
    points.pop_back();
    holes_seen += features_of<Plane<64>>(shape, points) != upright ? 1 : 0;
  }
  EXPECT_GT(holes_seen, 90);
}

}  // namespace
}  // namespace gamesweep::zigzag::bipartite
