# Zigzag on seven rows, the height of the original game, for every length. It takes under a minute.
sweeps:
  - name: every-start
    game: zigzag
    rows: 7
    cols: all
    start: all
    certificates: true
    claims:
      - name: B wins exactly where the length is odd and the start is even
        when: cols > 1
        then: outcome == if(cols % 2 == 1 and (start_row + start_col) % 2 == 0, second, first)
      - name: Conjecture 2 on seven rows
        when: cols >= 3 and start_row == 3 and cols == 2 * start_col + 1
        then: outcome == if((rows + cols - 2) / 2 % 2 == 1, first, second)
