# Ishwar Suriyaprakash, "Wythoff's game". Squares are named as in chess, and the queen heads for A1.
# A cold square is one from which the second player wins.
sweeps:
  - name: chessboard
    game: wythoff
    row: 0..7
    col: 0..7
    claims:
      - name: A1, B3, C2, D6 and F4 are cold
        when: square in [A1, B3, C2, D6, F4]
        then: outcome == second
      - name: The squares in line with A1 are hot
        when: square != A1 and (row == 0 or col == 0 or row == col)
        then: outcome == first
      - name: The example game wins from F5 by way of C2
        when: square == F5
        then: winning_squares == "F4 C2"
      - name: E8 and H5 are the only other cold squares
        when: square not in [A1, B3, C2, D6, F4]
        then: (outcome == second) == (square in [E8, H5])
