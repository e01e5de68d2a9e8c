# The published Grundy values of Node Kayles. The claims also have the values beyond the sweeps.
sweeps:
  # Three rows up to 16 columns are OEIS A316632, by Brown et al. (2020) and Max Fan. The rest is from Miao's table
  # in github.com/yuzhouren2000/nodekayles. 3x17 is due to Towell, and 3x18 to 3x22 to Rudd.
  - name: grids
    game: node-kayles
    rows: 3..7
    cols: 1..26
    where: rows == 3 or rows <= cols and rows * cols <= 56
    claims:
      - name: Three rows, in OEIS A316632
        when: rows == 3 and cols in [1..16]
        then: grundy == 0 and cols == 4 or
          grundy == 1 and cols in [2, 3, 15] or
          grundy == 2 and cols in [1, 7, 8, 9, 13] or
          grundy == 3 and cols in [5, 6, 10, 11, 16] or
          grundy == 4 and cols == 14 or
          grundy == 5 and cols == 12
      - name: Three rows, by Towell, Rudd and Miao
        when: rows == 3 and cols in [17..33]
        then: grundy == 0 and cols in [22, 26, 30] or
          grundy == 1 and cols in [19, 20, 23, 24, 29, 33] or
          grundy == 2 and cols in [17, 18, 27, 31] or
          grundy == 3 and cols == 25 or
          grundy == 5 and cols in [21, 28] or
          grundy == 6 and cols == 32
      - name: Four rows, in Miao's table
        when: rows == 4 and cols in [4..17]
        then: grundy == 0
      - name: Five rows, in Miao's table
        when: rows == 5 and cols in [5..13]
        then: grundy == 0 and cols in [8, 12] or
          grundy == 1 and cols == 10 or
          grundy == 2 and cols in [7, 13] or
          grundy == 3 and cols in [5, 6, 11] or
          grundy == 4 and cols == 9
      - name: Six rows, in Miao's table
        when: rows == 6 and cols in [6..10]
        then: grundy == 0 and cols in [6, 8, 10] or
          grundy == 3 and cols == 7 or
          grundy == 5 and cols == 9
      - name: Seven rows, in Miao's table
        when: rows == 7 and cols in [7..9]
        then: grundy == 0 and cols == 8 or
          grundy == 1 and cols == 7 or
          grundy == 2 and cols == 9

  # Queens that do not attack each other. Up to 13 this is OEIS A344227, by Noon and by Max Fan, as in
  # github.com/InnovativeInventor/node-kayles. 14 to 17 are from github.com/tavisrudd/queens-nimbers.
  - name: queens
    game: node-kayles
    grid: queen
    rows: 1..13
    cols: 1..13
    where: rows == cols
    claims:
      - name: An odd side wins
        when: cols % 2 == 1
        then: outcome == first
      - name: The values by Noon, Fan and Rudd
        when: cols in [1..17]
        then: grundy == 0 and cols in [10, 12, 14, 16] or
          grundy == 1 and cols in [1, 2, 4, 6, 9, 11, 13, 15] or
          grundy == 2 and cols in [3, 7, 17] or
          grundy == 3 and cols in [5, 8]
