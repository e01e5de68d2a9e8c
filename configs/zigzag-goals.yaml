# What results when the goals move? Every placement of the goals and the start. Mirror images are solved once.
sweeps:
  - name: all-goals
    game: zigzag
    rows: 3..5
    cols: 3..6
    where: rows <= cols
    goals: all
    start: all
    claims:
      - name: A wins whenever A would enter both goals
        when: enters_a == a and enters_b == a
        then: outcome == first
      - name: B wins whenever B would enter both goals
        when: enters_a == b and enters_b == b
        then: outcome == second
        expected: refuted
      - name: No game is drawn
        then: outcome != draw
        expected: refuted
      - name: No game on 4x4 to 4x6 is drawn
        when: rows == 4
        then: outcome != draw
