# What does a mistake cost, and are all mistakes equal? The value of every first move, and the length of the
# game when the winner hurries and the loser delays.
sweeps:
  - name: first-moves
    game: zigzag
    rows: 3..7
    cols: 3..7
    where: rows <= cols
    start: all
    analysis: [moves, length]
    claims:
      - name: Every mistake loses
        when: outcome == first
        then: drawing_moves == 0
        expected: refuted
      - name: No mistake loses
        when: outcome == first
        then: losing_moves == 0
        expected: refuted

  - name: later-moves
    game: zigzag
    rows: 5
    cols: 5
    path: [[1, 2]]
    analysis: all
