# Does the winner control its own goal? A player controls a goal if that player would make the move into it.
sweeps:
  - name: corners
    game: zigzag
    rows: 2..8
    cols: 2..8
    where: rows <= cols
    start: all
    claims:
      - name: The winner controls its own goal
        when: outcome != draw
        then: if(outcome == first, enters_a == a, enters_b == b)
        expected: refuted
      - name: The winner controls the other's goal
        when: outcome != draw
        then: if(outcome == first, enters_b == a, enters_a == b)
        expected: refuted
      - name: A wins whenever A controls a goal
        when: enters_a == a or enters_b == a
        then: outcome == first
      - name: B wins only on boards with two odd sides
        when: outcome == second
        then: rows % 2 == 1 and cols % 2 == 1
