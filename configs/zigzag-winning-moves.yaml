# Is there more than one strategy? The number of winning first moves, and a line of best play.
sweeps:
  - name: squares
    game: zigzag
    rows: 3..8
    cols: 3..8
    where: rows == cols
    start: all
    analysis: [moves, line]
    claims:
      - name: A won start has just one winning move
        when: outcome == first
        then: winning_moves == 1
        expected: refuted
      - name: A won start of an odd square has at least two
        when: outcome == first and rows % 2 == 1
        then: winning_moves >= 2
