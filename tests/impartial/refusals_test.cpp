#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "solver/impartial/census.hpp"
#include "solver/impartial/loop_game.hpp"
#include "solver/impartial/octal/position.hpp"
#include "solver/impartial/one_way.hpp"
#include "solver/impartial/piece_position.hpp"
#include "solver/impartial/wythoff.hpp"

namespace gamesweep::impartial {
namespace {

TEST(Refusals, HeapsThatHaveNotBeenReached) {
  MemoryPool memory(1 << 24);
  Budget budget;
  const auto squares = std::make_shared<SubtractionSequence>(SubtractionSet{SubtractionSet::Kind::squares},
                                                             ValueKind::grundy, memory);
  squares->reach(10, budget);
  EXPECT_EQ(subtraction_position(squares, 10)->outcome(), Outcome::second);
  EXPECT_THROW(subtraction_position(squares, 11), std::out_of_range);
  EXPECT_THROW(SubtractionLengths(memory).of(*squares, 11, budget), std::out_of_range);

  const auto officers = std::make_shared<OctalSequence>(loop_code(Circle::any), memory);
  EXPECT_THROW(octal_position(officers, {3, 1000}), std::out_of_range);
  EXPECT_THROW(loop_position(officers, Circle::any, LoopBoard(1000)), std::out_of_range);
  EXPECT_THROW(loop_position(officers, Circle::three, LoopBoard(5)), std::invalid_argument);
}

TEST(Refusals, SquaresAndVerticesThatDoNotExist) {
  MemoryPool memory(1 << 24);
  Budget budget;
  const auto queen = std::make_shared<Piece>(Piece::Kind::queen);
  const PieceTable table(*queen, {3, 3}, memory, budget);
  EXPECT_THROW(std::ignore = table.at({3, 4}), std::out_of_range);
  EXPECT_THROW(std::ignore = table.at({~Heap{0}, 0}), std::out_of_range);
  EXPECT_THROW(piece_position(queen, nullptr, {~Heap{0}, 0}), std::invalid_argument);
  EXPECT_THROW(cold_targets({~Heap{0}, 0}), std::out_of_range);

  struct Road {
    Vertex from;
    Vertex to;
  };
  const auto graph = std::make_shared<OneWayGraph>(2, std::vector<Road>{{0, 1}});
  const auto labels = std::make_shared<OneWayLabels>(graph, std::vector<Vertex>{1}, memory, budget);
  EXPECT_THROW(one_way_position(labels, {}, 2), std::out_of_range);
  EXPECT_THROW(OneWayLabels(graph, std::vector<Vertex>{2}, memory, budget), std::out_of_range);
}

TEST(Refusals, MovesSetsAndPartsThatDoNotExist) {
  EXPECT_THROW(std::ignore = LoopBoard(5).circled(1, 3), std::invalid_argument);
  EXPECT_THROW(std::ignore = LoopBoard(5).circled(0, 5), std::invalid_argument);
  EXPECT_THROW(census_set(3, 4), std::invalid_argument);
  EXPECT_THROW(sum_of({nullptr}), std::invalid_argument);
}

}  // namespace
}  // namespace gamesweep::impartial
