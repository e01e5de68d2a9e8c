# Boards of which we found no published result. The two hard ones come last. A job that runs out of time is saved,
# and the next run goes on with it.
limits: {time_per_job: 10m}

cylinders: &cylinders {wrap: cols, rows: 2..6, cols: 3..12}
tori: &tori {wrap: both, rows: 3..7, cols: 3..12}
hexes: &hexes {grid: hex, rows: 2..7, cols: 2..12}

sweeps:
  - {<<: *cylinders, name: cram-cylinders, game: cram, where: rows * cols <= 36}
  - {<<: *tori, name: cram-tori, game: cram, where: rows <= cols and rows * cols <= 36}
  - {<<: *hexes, name: cram-hexes, game: cram, where: rows <= cols and rows * cols <= 36}

  - {<<: *cylinders, name: node-kayles-cylinders, game: node-kayles, where: rows * cols <= 56}
  - {<<: *tori, name: node-kayles-tori, game: node-kayles, where: rows <= cols and rows * cols <= 63}
  - {<<: *hexes, name: node-kayles-hexes, game: node-kayles, where: rows <= cols and rows * cols <= 63}

  - {<<: *cylinders, name: domineering-cylinders, game: domineering, where: rows * cols <= 49}
  - {<<: *tori, name: domineering-tori, game: domineering, where: rows <= cols and rows * cols <= 49}

  # We know the smaller boards at second hand.
  - name: col
    game: col
    shape: [3x3, 3x5, 3x7, 3x9, 5x5, 5x7]
    claims:
      - name: The second player wins 3x3 to 3x9, and 5x5
        when: rows * cols < 35
        then: class == P

  - name: cram
    game: cram
    rows: 3
    cols: 21
