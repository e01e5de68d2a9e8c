# What happens with other degrees, on boards that are not rectangles, and under the other rules for a token
# that cannot move?
sweeps:
  - name: grids
    game: zigzag
    rows: 3..6
    cols: 3..6
    where: rows <= cols
    grid: [honeycomb, square, hex, hex-acute, king]
    stuck: [draw, loses, wins, keep-reachable]
    start: all
    claims:
      - name: The square grid has no draw up to 6x6
        when: grid == square
        then: outcome != draw
      - name: The other grids have none either
        when: grid != square
        then: outcome != draw
        expected: refuted

  - name: maps
    game: zigzag
    board:
      - |
        A . . . . . .
        . . . . . . .
        . . . . . . .
        . . . # . . .
        . . . . . . .
        . . . . . . .
        . . . . . . B
      - |
        # # A . . # #
        # # . . . # #
        . . . . . . .
        . . . . . . .
        . . . . . . .
        # # . . . # #
        # # . . B # #
    start: all

  - name: petersen
    game: zigzag
    board: boards/petersen.txt
    goals: all
