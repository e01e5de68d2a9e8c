# Nora Barbara and Jennifer Playdon, "The Game of Zigzag" (1992). A moves first, and its goal is the top left
# cell, so a start has the colour of that goal when start_row + start_col is even.
sweeps:
  - name: lemmas
    game: zigzag
    rows: 1..3
    cols: 2..12
    start: all
    claims:
      - name: Lemma 1, the centre of three rows
        when: rows == 3 and start_row == 1 and cols == 2 * start_col + 1
        then: outcome == if(cols % 4 == 1, first, second)
      - name: Lemma 2, one row
        when: rows == 1
        then: outcome == first
      - name: Lemma 3, two rows
        when: rows == 2
        then: outcome == first
      - name: Lemma 4, case 1
        when: &case-1 rows == 3 and (start_row + start_col) % 2 == 1
        then: outcome == first
      - name: Lemma 4, case 2
        when: &case-2 rows == 3 and (start_row + start_col) % 2 == 0 and cols % 2 == 1
        then: outcome == second
      - name: Lemma 4, case 3
        when: &case-3 rows == 3 and (start_row + start_col) % 2 == 0 and cols % 2 == 0
        then: outcome == first

  - name: same-row
    game: zigzag
    rows: 2..3
    cols: 2..12
    goals: same-row
    start: all
    claims:
      - name: Lemma 3, goals in one row
        when: rows == 2
        then: outcome == first
      - name: Lemma 4, case 1, goals in one row
        when: *case-1
        then: outcome == first
      - name: Case 2 carries over to goals in one row
        when: *case-2
        then: outcome == second
      - name: Case 3 carries over to goals in one row
        when: *case-3
        then: outcome == first

  - name: conjecture-1
    game: zigzag
    rows: 1..3
    cols: 2..12
    start: all
    strategy: conjecture-1
    claims:
      - name: Conjecture 1, part 1
        when: rows == 1
        then: strategy_result == win
      - name: Conjecture 1, part 2
        when: rows == 2
        then: strategy_result == win
      - name: Conjecture 1, part 3
        when: *case-1
        then: strategy_result == win
      - name: Conjecture 1, part 4
        when: *case-2
        then: strategy_result == win

  - name: conjecture-2
    game: zigzag
    rows: 1..9 step 2
    cols: 3..11 step 2
    where: rows <= cols
    claims:
      - name: Conjecture 2, as printed
        then: &conjecture-2 outcome == if((rows + cols - 2) / 2 % 2 == 1, first, second)
        expected: refuted
      - name: Conjecture 2, with at least three rows
        when: rows >= 3
        then: *conjecture-2

  - name: three-dimensions
    game: zigzag
    shape: [3, 3, [3, 5, 7]]
    claims:
      - name: Conjecture 2 in three dimensions
        then: outcome == if((rows + cols + layers - 3) / 2 % 2 == 1, first, second)

  - name: squares
    game: zigzag
    rows: 2..8
    cols: 2..8
    start: all
    where: rows == cols
    claims:
      - name: A wins 2x2 and 4x4
        when: rows in [2, 4]
        then: outcome == first
      - name: B wins 5x5 from the centre
        when: rows == 5 and start == "2,2"
        then: outcome == second
      - name: A wins every square of even side
        when: rows % 2 == 0
        then: outcome == first
        expected: refuted
      - name: A wins every square whose side is a power of two
        when: rows in [2, 4, 8]
        then: outcome == first
        expected: refuted
