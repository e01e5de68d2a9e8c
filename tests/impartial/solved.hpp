#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "solver/impartial/misere/position.hpp"
#include "solver/impartial/octal/position.hpp"
#include "solver/impartial/subtraction.hpp"
#include "tests/impartial/rules.hpp"

// The solvers' positions, each in one call.
namespace gamesweep::impartial {

inline PositionPtr solved_heap(const SubtractionSet& set, Heap heap,
                               Convention convention = Convention::normal) {
  const auto game = std::make_shared<SubtractionSequence>(set, ValueKind::grundy, test_memory(), convention);
  game->reach(heap, endless());
  return subtraction_position(game, heap);
}

inline std::shared_ptr<OctalSequence> solved_octal(const OctalCode& code, Heap heap) {
  auto game = std::make_shared<OctalSequence>(code, test_memory());
  game->reach(heap, endless());
  return game;
}

inline PositionPtr solved_code(const std::string& code, const std::vector<Heap>& heaps) {
  return octal_position(solved_octal(OctalCode(code), std::ranges::max(heaps)), heaps);
}

inline PositionPtr solved_token(Vertex vertices, const std::vector<rules::Arrow>& arrows, Vertex start,
                                Convention convention = Convention::normal) {
  const auto graph = std::make_shared<const OneWayGraph>(vertices, arrows, Cycles::draw);
  return one_way_position(
      std::make_shared<const OneWayLabels>(graph, std::span<const Vertex>{}, test_memory(), endless(),
                                           convention),
      [](Vertex vertex) { return std::to_string(vertex); }, start);
}

inline std::shared_ptr<const MiserePosition> misere_of(PositionPtr normal) {
  return std::make_shared<const MiserePosition>(std::move(normal), make_misere_search(test_memory()),
                                                endless());
}

}  // namespace gamesweep::impartial
