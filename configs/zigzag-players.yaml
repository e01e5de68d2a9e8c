# What if there are more than two players, with a goal each? `winner` can force a win against all the others.
sweeps:
  - name: three
    game: zigzag
    rows: 3..7
    cols: 3..7
    players: 3
    start: all
    claims: &nobody
      - name: Nobody can force a win, unless the start is beside A's goal
        then: winner == if(start_row + start_col == 1, a, nobody)

  - name: four
    game: zigzag
    rows: 3..7
    cols: 3..7
    players: 4
    start: all
    claims: *nobody

  - name: three-anywhere
    game: zigzag
    rows: 3
    cols: 4
    players: 3
    goals: all
    start: all
