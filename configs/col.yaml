# Col on boards with two odd sides. With an even side, the second player wins by copying. We know the boards of the
# claim at second hand, and found no published result for 3x11 or 5x7. A second search with `move_order: 1` gave the
# same answer for every board.
sweeps:
  - name: odd-grids
    game: col
    shape: [3x3, 3x5, 3x7, 3x9, 3x11, 5x5, 5x7]
    claims:
      - name: The second player wins 3x3 to 3x9, and 5x5
        when: rows * cols <= 27
        then: class == P
