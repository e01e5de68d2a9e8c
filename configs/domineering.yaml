# The published classes of Domineering, where Left plays upright. Up to 8x8 they are from the checks of Nathan
# Bullock's Obsequi, github.com/nathanbullock/obsequi. We know that of 9x9 at second hand.
sweeps:
  - name: grids
    game: domineering
    rows: [2, 3, 5..9]
    cols: 2..15
    where: rows == cols or rows < cols and (
      rows == 2 or rows == 3 and cols <= 13 or rows == 5 and cols <= 10 or cols <= 8)
    claims:
      - name: Two rows, by Bullock
        when: rows == 2 and cols in [2..15]
        then: class == L and cols in [5, 9] or
          class == N and cols in [2, 3, 6, 7, 10, 11, 14, 15] or
          class == P and cols == 13 or
          class == R and cols in [4, 8, 12]
      - name: Three rows, by Bullock
        when: rows == 3 and cols in [3..13]
        then: class == N and cols == 3 or
          class == R and cols in [4..13]
      - name: Five rows, by Bullock
        when: rows == 5 and cols in [5..10]
        then: class == P and cols == 5 or
          class == R and cols in [6..10]
      - name: Six rows, by Bullock
        when: rows == 6 and cols in [6..8]
        then: class == L and cols == 7 or
          class == N and cols == 6 or
          class == R and cols == 8
      - name: Seven rows, by Bullock
        when: rows == 7 and cols in [7, 8]
        then: class == N and cols == 7 or
          class == R and cols == 8
      - name: Eight rows, by Bullock
        when: rows == 8 and cols == 8
        then: class == N
      - name: 9x9, by Breuker, Uiterwijk and van den Herik
        when: rows == 9 and cols == 9
        then: class == N
