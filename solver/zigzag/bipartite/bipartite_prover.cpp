#include "solver/zigzag/bipartite/bipartite_prover.hpp"

#include <algorithm>

#include "solver/zigzag/bipartite/graph.hpp"
#include "solver/zigzag/bipartite/plane.hpp"
#include "solver/zigzag/bipartite/region_prover.hpp"
#include "solver/zigzag/boards.hpp"

namespace gamesweep::zigzag {
namespace {

// Uses the first of the geometries that has room for the board. The last has room for any.
template <typename Geometry, typename... Wider>
std::unique_ptr<Prover> make_narrowest(const Rules& rules, bipartite::Layouts layouts, MemoryPool& memory,
                                       SearchTeam team) {
  if constexpr (sizeof...(Wider) > 0) {
    if (std::max(layouts[0].bits, layouts[1].bits) > Geometry::bits) {
      return make_narrowest<Wider...>(rules, std::move(layouts), memory, std::move(team));
    }
  }
  return std::make_unique<bipartite::RegionProver<Geometry>>(rules, std::move(layouts), memory,
                                                             std::move(team));
}

}  // namespace

bool suits_bipartite_prover(const Rules& rules) {
  return rules.stuck == Stuck::draw && rules.board.size() <= 1024 && two_colouring(rules.board).has_value();
}

std::unique_ptr<Prover> make_bipartite_prover(const Rules& rules, MemoryPool& memory, SearchTeam team) {
  using bipartite::Graph;
  using bipartite::Plane;
  if (auto layouts = bipartite::plane_layouts(rules.board)) {
    // 41 bits hold 12x12 in a key of four words, 51 hold 13x13 in five, 64 hold 15x15 in seven, 83 hold 17x17
    // in eight, 128 hold 21x21 in a vector, and 512 hold any board of 1,024 cells.
    return make_narrowest<Plane<41>, Plane<51>, Plane<64>, Plane<83>, Plane<128>, Plane<189>, Plane<512>>(
        rules, std::move(*layouts), memory, std::move(team));
  }
  return make_narrowest<Graph<1>, Graph<3>, Graph<16>>(
      rules, bipartite::graph_layouts(two_colouring(rules.board).value()), memory, std::move(team));
}

std::unique_ptr<Prover> make_bipartite_prover(const Rules& rules, MemoryPool& memory,
                                              std::size_t plain_threads) {
  return make_bipartite_prover(rules, memory, SearchTeam(plain_threads));
}

}  // namespace gamesweep::zigzag
