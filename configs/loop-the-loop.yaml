# "Loop the Loop" (Game Theory and Computation, spring 2012).
sweeps:
  - name: boards
    game: loop-the-loop
    loops: 4..130
    claims:
      - name: Of the boards of 4 to 8 loops, the second player wins only 6
        when: loops <= 8
        then: (outcome == second) == (loops == 6)
      - name: With five loops, only circling three wins
        when: loops == 5
        then: winning_moves == "3"
      - name: There are n - 3 first moves
        then: move_count == loops - 3
      - name: The longest game has n - 3 moves
        then: longest_game == loops - 3
      - name: The first player wins every larger board
        when: loops > 8
        then: outcome == first
        expected: refuted

  - name: losing-starts
    game: loop-the-loop
    max_loops: 2000
    claims:
      - name: The second player wins twelve boards up to 2,000 loops
        then: losing_starts == "6 14 22 32 48 74 100 126 152 178 316 410"

  - name: circle-three
    game: loop-the-loop
    loops: 4..40
    circle: three
    claims:
      - name: If a move circles exactly three, the first player wins when n is 0 or 1 modulo 4
        then: (outcome == first) == (loops % 4 < 2)
      - name: Such a game has at most n / 2 - 1 moves
        then: longest_game == loops / 2 - 1
