#pragma once

#include <vector>

#include "solver/verify/format.hpp"
#include "solver/zigzag/boards.hpp"

// The board of a certificate, with its cells numbered as the certificate has them.
namespace gamesweep::jobs {

// The claim is not about a graph.
zigzag::Lattice claimed_lattice(const verify::Claim& claim);
// The claim is about a graph.
std::vector<zigzag::Edge> claimed_edges(const verify::Claim& claim);

}  // namespace gamesweep::jobs
