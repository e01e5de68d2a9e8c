#include <gtest/gtest.h>

#include <random>

#include "solver/placement/engine.hpp"
#include "solver/placement/flat/domineering_board.hpp"
#include "solver/placement/games.hpp"
#include "solver/values/canonical_forms.hpp"
#include "tests/support/trials.hpp"

namespace gamesweep::placement {
namespace {

// The values come from a search that knows nothing of the margins.
TEST(DomineeringBound, NeverPromisesMoreThanTheValue) {
  MemoryPool memory(std::size_t{1} << 30);
  Budget unlimited;
  Pace pace(unlimited);
  values::CanonicalForms forms(memory);
  std::mt19937 lot(2002);
  int tight = 0;
  int compared = 0;
  for (const auto& shape : {boards::Shape{7, 8}, {8, 6}, {3, 20}}) {
    const MoveGraph graph = domineering(Field(boards::Lattice{shape}));
    const DomineeringBoard board(graph, FlatLayout::of(graph).value(), {});
    const auto solver = Engine::make(EngineKind::of(graph), forms.store(), {.prunes = false})->seat(graph);
    for (int turn = 0; turn < trials(2000); ++turn) {
      MoveSet position = graph.all();
      while (std::ranges::any_of(components_of(graph, position),
                                 [](const MoveSet& part) { return part.count() > 19; })) {
        if (const std::size_t move = lot() % graph.size(); position.test(move))
          position -= graph.conflicts(move);
      }
      // A part alone often leaves no slack that could hide an error.
      const std::vector<MoveSet> parts = components_of(graph, position);
      for (const MoveSet& part : parts) position -= lot() % 2 == 0 ? part : MoveSet();
      const values::Form& value = forms[solver->value(position, unlimited)];
      // The board has no such move, so it takes nothing.
      const std::array<MoveNumber, 1> no_move{DomineeringBoard::Moves::capacity - 1};
      for (const Player player : values::both_players) {
        const Margins margins = board.margins_after(board.position_of(position), no_move, player);
        const values::Bound sure = player == Player::left ? value.lower : -value.upper;
        const values::Bound best = player == Player::left ? value.upper : -value.lower;
        ASSERT_TRUE(values::Bound(values::Dyadic(margins.second[0])) <= sure) << turn;
        ASSERT_TRUE(values::Bound(values::Dyadic(margins.first[0])) < best) << turn;
        tight += values::Bound(values::Dyadic(margins.second[0] + 1)) > sure ? 1 : 0;
        ++compared;
      }
    }
  }
  EXPECT_GT(tight, compared / 2);
}

}  // namespace
}  // namespace gamesweep::placement
