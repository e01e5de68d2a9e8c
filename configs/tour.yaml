# A little of everything, in about a second. Look at it with `gamesweep show` or `gamesweep report`.
sweeps:
  - name: squares
    game: zigzag
    rows: 4..8
    cols: 4..8
    start: all
    where: rows <= cols
    claims:
      - name: The first player wins from every start of an even square
        when: rows == cols and rows % 2 == 0
        then: outcome == first
        expected: refuted
      - name: The second player never wins when a side is even
        when: rows * cols % 2 == 0
        then: outcome != second

  - name: grids
    game: zigzag
    rows: 4
    cols: 5
    grid: [king, hex, hex-acute, honeycomb]
    start: all

  - name: layers
    game: zigzag
    shape: [3, 3, 3]
    start: all

  - name: holes
    game: zigzag
    board: "A....#/..#.../....../...#../#....B"
    start: all

  - name: queen
    game: wythoff
    row: 0..59
    col: 0..59

  - name: take-away
    game: subtraction
    moves: [2, 4, 5..16]
