#pragma once

#include <memory>

#include "solver/impartial/piece_table.hpp"
#include "solver/impartial/position.hpp"

namespace gamesweep::impartial {

// A move is named by the square that it goes to. `table` covers the square under the convention, or is null
// for one of the four chess pieces. Theorems then give the outcome and the winning moves of any square, but
// the Grundy value only of a lost square or of the rook.
PositionPtr piece_position(std::shared_ptr<const Piece> piece, std::shared_ptr<const PieceTable> table,
                           Square square, Convention convention = Convention::normal);

}  // namespace gamesweep::impartial
