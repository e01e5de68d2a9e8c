#pragma once

#include <string_view>
#include <vector>

#include "solver/impartial/vocabulary.hpp"
#include "solver/positions/position.hpp"

// An impartial game gives the same `Position` as any other, with no `mover`.
namespace gamesweep::impartial {

using positions::Component;
using positions::if_named;
using positions::Move;
using positions::MoveQuery;
using positions::OptionLister;
using positions::OptionVisitor;
using positions::Part;
using positions::Position;
using positions::PositionPtr;
using positions::sum_of;

inline Component nim_component(Nimber heap) {
  return {.state = number(heap), .temper = number(heap) <= 1 ? Temper::fickle : Temper::firm};
}

// The runs of digits in a move's name. One that is far above `largest_heap` counts as 0.
std::vector<Heap> numbers_in(std::string_view name);

}  // namespace gamesweep::impartial
