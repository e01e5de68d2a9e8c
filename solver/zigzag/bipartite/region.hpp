#pragma once

namespace gamesweep::zigzag::bipartite {

// The game that the search plays, with the goals compiled away. The attacker moves the token to a free cell
// of `ours`, the defender to a free cell of `theirs`. The attacker wins exactly when the defender is left
// without a move on a cell of `finishes`.
template <typename Geometry>
struct Region {
  using Set = typename Geometry::Set;

  Set ours;
  Set theirs;
  Set finishes;  // Within `ours`.

  // Every cell of `theirs` has a mate in `ours`. Our cells without a mate are the spares.
  Set spares;
  typename Geometry::Matching matching;
};

}  // namespace gamesweep::zigzag::bipartite
