# Statements about Zigzag on boards of every length. A moves first, and its goal is the top left cell, so a start
# has the colour of that goal when start_row + start_col is even. The lemmas and the conjecture are those of
# Nora Barbara and Jennifer Playdon, "The Game of Zigzag" (1992).
sweeps:
  - name: lemmas
    game: zigzag
    rows: 1..3
    cols: all
    goals: [diagonal, same-row]
    start: all
    certificates: true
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
        when: rows == 3 and (start_row + start_col) % 2 == 1
        then: outcome == first
      - name: Lemma 4, case 2
        when: rows == 3 and (start_row + start_col) % 2 == 0 and cols % 2 == 1
        then: outcome == second
      - name: Lemma 4, case 3
        when: rows == 3 and (start_row + start_col) % 2 == 0 and cols % 2 == 0
        then: outcome == first

  - name: every-start
    game: zigzag
    rows: 4..6
    cols: all
    start: all
    certificates: true
    claims:
      - name: A wins on four and six rows
        when: rows % 2 == 0
        then: outcome == first
      - name: On five rows, B wins exactly where the length is odd and the start is even
        when: rows % 2 == 1 and cols > 1
        then: outcome == if(cols % 2 == 1 and (start_row + start_col) % 2 == 0, second, first)
      - name: A wins on one column
        when: cols == 1
        then: outcome == first

  - name: conjecture-2
    game: zigzag
    rows: [3, 5]
    cols: all
    claims:
      - name: Conjecture 2, as printed
        when: cols % 2 == 1
        then: &conjecture-2 outcome == if((rows + cols - 2) / 2 % 2 == 1, first, second)
        expected: refuted
      - name: Conjecture 2, with at least three columns
        when: cols % 2 == 1 and cols >= 3
        then: *conjecture-2
