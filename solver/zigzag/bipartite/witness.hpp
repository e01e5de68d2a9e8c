#pragma once

#include <cassert>
#include <vector>

#include "solver/zigzag/bipartite/reducer.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"
#include "solver/zigzag/certificate/reduction.hpp"

namespace gamesweep::zigzag::bipartite {

// Applies the rules of a `Reducer`, and says how the defender answers each cell that they remove. The
// defender's certificate needs that, while the attacker's just gives those cells up.
template <typename Geometry>
class Witness {
 public:
  using Set = typename Geometry::Set;
  using Cells = Region<Geometry>;
  using Reduction = certificate::Reduction;

  Witness(const Terrain<Geometry>& terrain, Reducer<Geometry>& reducer)
      : terrain_(terrain), geometry_(terrain.geometry()), reducer_(reducer) {}

  // As `Reducer::keep_live` and then `prune`, but a lost region is reduced until no move is left.
  bool reduce(Cells& region, Set live, const Set& token, std::vector<Reduction>& reductions) const {
    while (true) {
      if (live != region.ours)
        reductions.push_back({Reduction::Kind::pairs, pairs(region, region.ours - live)});
      reducer_.keep_live(region, live);
      if ((geometry_.ours_beside(token) & region.ours).none()) return false;
      Set useless = reducer_.dead_ends(region, token);
      for (Set rest = useless; rest.any();) {
        const Set end = rest.take_lowest();
        if (const Set way_in = geometry_.theirs_beside(end) & (region.theirs | token); way_in.any())
          reductions.push_back({Reduction::Kind::dead_end, {edge(end, way_in)}});
      }
      if (useless.none()) {
        if (reducer_.needs_every_cell(region) && region.finishes.any()) return true;
        useless = reducer_.cut_off(region);
        if (useless.none()) return true;
        reductions.push_back({Reduction::Kind::seal,
                              {},
                              terrain_.our_cells(useless),
                              terrain_.their_cells(geometry_.theirs_beside(useless) & region.theirs)});
      }
      live = reducer_.matcher().remove(region, useless);
    }
  }

  // Of cells that have mates.
  [[nodiscard]] std::vector<Edge> pairs(const Cells& region, Set cells) const {
    std::vector<Edge> edges(static_cast<std::size_t>(cells.count()));
    for (Edge& pair : edges) {
      const Set cell = cells.take_lowest();
      pair = edge(cell, reducer_.matcher().mates_of(region, cell));
    }
    return edges;
  }

 private:
  [[nodiscard]] Edge edge(const Set& our_cell, const Set& their_cell) const {
    assert(our_cell.count() == 1 && their_cell.count() == 1);
    return {terrain_.our_cell(our_cell.lowest()), terrain_.their_cell(their_cell.lowest())};
  }

  const Terrain<Geometry>& terrain_;
  const Geometry& geometry_;
  Reducer<Geometry>& reducer_;
};

}  // namespace gamesweep::zigzag::bipartite
