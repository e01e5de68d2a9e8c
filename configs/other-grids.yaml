# Cram, Node Kayles and Domineering on cylinders, tori and hex grids. A cylinder joins its last column to its first.
# A second search with `move_order: 1` gave the same answer for every board.
cylinders: &cylinders {wrap: cols, rows: 2..7, cols: 3..12}
tori: &tori {wrap: both, rows: 3..8, cols: 3..12}
hexes: &hexes {grid: hex, rows: 2..8, cols: 2..12}

# Turning the board half way round answers every move.
even-columns: &even-columns {name: An even number of columns loses, when: cols % 2 == 0, then: grundy == 0}
even-side: &even-side {name: An even side loses, when: rows * cols % 2 == 0, then: grundy == 0}

sweeps:
  - {<<: *cylinders, name: cram-cylinders, game: cram, where: rows * cols <= 40, claims: [*even-columns]}
  - {<<: *tori, name: cram-tori, game: cram, where: rows <= cols and rows * cols <= 42, claims: [*even-side]}
  - {<<: *hexes, name: cram-hexes, game: cram, where: rows <= cols and rows * cols <= 36}

  - {<<: *cylinders, name: node-kayles-cylinders, game: node-kayles, where: rows * cols <= 70, claims: [*even-columns]}
  - {<<: *tori, name: node-kayles-tori, game: node-kayles, where: rows <= cols and rows * cols <= 72,
     claims: [*even-side]}
  - {<<: *hexes, name: node-kayles-hexes, game: node-kayles, where: rows <= cols and rows * cols <= 64}

  - {<<: *cylinders, name: domineering-cylinders, game: domineering, where: rows * cols <= 36}
  - {<<: *tori, name: domineering-tori, game: domineering, where: rows <= cols and rows * cols <= 36}
