# The largest square-grid boards that gamesweep has solved. docs/results.md has the results.
# To check or extend them without solving them again, add `--reuse results/published/frontier.h5`.
sweeps:
  - name: every-start
    game: zigzag
    rows: 1..14
    cols: 1..14
    start: all
    claims:
      - name: The second player wins exactly where both sides are odd and it would enter the goals
        when: rows >= 3 and cols >= 3
        then: (outcome == second) == (rows % 2 == 1 and cols % 2 == 1 and enters_a == b)
      - name: A draw needs two even sides of at least 8, and the start (3,3)
        when: outcome == draw
        then: rows % 2 == 0 and cols % 2 == 0 and min(rows, cols) >= 8 and start_row == 3 and start_col == 3

  - name: even-boards
    game: zigzag
    rows: 8..12 step 2
    cols: 8..24 step 2
    start: [3, 3]
    where: rows <= cols and (rows == 8 or (rows == 10 and cols <= 16) or cols <= 12)

  - name: odd-centres
    game: zigzag
    rows: 3..15 step 2
    cols: 3..65 step 2
    where: >-
      rows <= cols and (rows <= 5 or cols <= 15 or (rows == 7 and cols <= 35) or (rows == 9 and cols <= 23)
      or cols == 17)
    claims:
      - name: Conjecture 2
        then: outcome == if(distance_a % 2 == 1, first, second)
