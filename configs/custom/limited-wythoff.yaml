# Wythoff's game in which a move takes at most three from both heaps at once.
sweeps:
  - name: limited-wythoff
    game: custom
    state: {x: 0..99, y: 0..99}
    moves:
      - {for: {k: 1..x}, to: {x: x - k}}
      - {for: {k: 1..y}, to: {y: y - k}}
      - {for: {k: 1..3}, to: {x: x - k, y: y - k}}
    claims:
      - name: each cold cell is near the diagonal
        when: outcome == second
        then: abs(x - y) <= 4
      - name: equal heaps lose, as in Nim
        when: x == y
        then: outcome == second
        expected: refuted
