# Left takes one or four from a heap, and Right two or three.
sweeps:
  - name: partisan-subtraction
    game: custom
    state: {n: 0..119}
    moves:
      - {by: left, for: {k: [1, 4]}, to: {n: n - k}}
      - {by: right, for: {k: [2, 3]}, to: {n: n - k}}
    claims:
      - name: Right wins every large heap
        when: n >= 20
        then: class == R
