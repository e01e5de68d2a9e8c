# The published Grundy values of Cram. Those of three rows are by Julien Lemoine and Simon Viennot, as
# github.com/ualberta-mueller-group/MCGS quotes them. The others are from Piotr Beling's table in
# github.com/beling/impartial-games, which credits Martin Schneider (most boards up to 5x7), Lemoine and Viennot,
# Jos Uiterwijk (5x11) and Thomas Plick (4x13). The claims also have the values beyond the sweep. We found no
# published value for 3x21, and a second search with `move_order: 1` gave the same.
sweeps:
  - name: grids
    game: cram
    rows: 3..7
    cols: [3..18, 21]
    where: rows == 3 or rows <= cols and rows * cols <= 49
    claims:
      - name: Two even sides lose
        when: rows % 2 == 0 and cols % 2 == 0
        then: grundy == 0
      - name: Three rows, by Lemoine and Viennot
        when: rows == 3 and cols in [3..20]
        then: grundy == 0 and cols in [3, 11, 17, 19] or
          grundy == 1 and cols in [4, 5, 7, 9, 12, 15, 18] or
          grundy == 2 and cols in [10, 13, 20] or
          grundy == 3 and cols in [8, 14] or
          grundy == 4 and cols in [6, 16]
      - name: Four rows, in Beling's table
        when: rows == 4 and cols in [4..15]
        then: grundy == 0 and cols in [4, 6, 8, 10, 12, 14] or
          grundy == 1 and cols in [9, 11] or
          grundy == 2 and cols == 5 or
          grundy == 3 and cols in [7, 13] or
          grundy == 4 and cols == 15
      - name: Five rows, in Beling's table
        when: rows == 5 and cols in [5..12]
        then: grundy == 0 and cols in [5, 11] or
          grundy == 1 and cols in [7..9] or
          grundy == 2 and cols in [6, 10] or
          grundy == 3 and cols == 12
      - name: Six rows, in Beling's table
        when: rows == 6 and cols in [7, 9]
        then: grundy == 1 and cols == 9 or
          grundy == 5 and cols == 7
      - name: Seven rows, in Beling's table
        when: rows == 7 and cols in [7..9]
        then: grundy == 1 and cols in [7, 9] or
          grundy == 3 and cols == 8
