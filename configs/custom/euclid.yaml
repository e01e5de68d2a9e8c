# Euclid's game: take a multiple of one number from the other, and leave it positive.
sweeps:
  - name: euclid
    game: custom
    state: {a: 1..100, b: 1..100}
    moves:
      - {for: {k: 1..(a - 1) / b}, to: {a: a - k * b}}
      - {for: {k: 1..(b - 1) / a}, to: {b: b - k * a}}
    claims:
      - name: the second player wins while the ratio is below the golden one
        then: (outcome == second) == (abs(a * a - b * b) < a * b)
      - name: the Grundy value is the whole part of |a/b - b/a|
        then: grundy == abs(a * a - b * b) / (a * b)
