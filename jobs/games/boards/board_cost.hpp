#pragma once

#include <cstdint>

#include "jobs/boards/board_spec.hpp"
#include "solver/placement/move_graph.hpp"

namespace gamesweep::jobs {

enum class BoardSearch : std::uint8_t { nimber, impartial_winner, partisan_winner, canonical_form, misere };

// Grows as the logarithm of a search's time does, alike in all the games.
double search_size(const placement::MoveGraph& graph, const BoardSpec& board);

// Right to a factor of ten or a hundred, which is enough to put cheap jobs first and to cut shards.
double estimated_seconds(double size, BoardSearch search);

}  // namespace gamesweep::jobs
