#include "jobs/games/zigzag/certificates/claimed_board.hpp"

#include <algorithm>

namespace gamesweep::jobs {

zigzag::Lattice claimed_lattice(const verify::Claim& claim) {
  zigzag::Lattice lattice{.shape = {claim.shape.begin(), claim.shape.end()},
                          .grid = claim.grid == verify::Grid::knight ? zigzag::Grid::knight
                                                                     : static_cast<zigzag::Grid>(claim.grid),
                          .wrap = static_cast<zigzag::Wrap>(claim.wrap)};
  for (const verify::Cell hole : claim.holes) lattice.holes.push_back(zigzag::cell_at(hole));
  std::ranges::sort(lattice.holes);
  return lattice;
}

std::vector<zigzag::Edge> claimed_edges(const verify::Claim& claim) {
  std::vector<zigzag::Edge> edges;
  edges.reserve(claim.edges.size());
  for (const auto& [from, to] : claim.edges) edges.emplace_back(zigzag::cell_at(from), zigzag::cell_at(to));
  return edges;
}

}  // namespace gamesweep::jobs
