# Do the simple strategies of Conjecture 1 work? Each is played against every reply.
sweeps:
  - name: conjecture-1
    game: zigzag
    rows: 1..3
    cols: 2..25
    start: all
    strategy: conjecture-1
    claims:
      - name: Conjecture 1
        then: strategy_result == win

  - name: more-rows
    game: zigzag
    rows: 4..5
    cols: 4..7
    start: all
    where: (start_row + start_col) % 2 == 1
    strategy: {a: [goal, left]}
    claims:
      - name: Moving left also wins on more rows
        then: strategy_result == win
        expected: refuted
