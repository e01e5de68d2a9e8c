# Does Conjecture 2 hold in three and more dimensions? From the centre of an odd board, it gives the win to A
# exactly when the distance to the goals is odd. A few seconds on one core.
sweeps:
  - name: three-by-three
    game: zigzag
    shape: [3, 3, 3..9 step 2]
    claims: &conjecture
      - name: Conjecture 2
        then: outcome == if(distance_a % 2 == 1, first, second)

  - name: three-by-five
    game: zigzag
    shape: 3x5x5
    claims: *conjecture

  - name: four-dimensions
    game: zigzag
    shape: [2, 2, 2..3, 2..3]
    start: all
    claims:
      - name: A wins whenever A would enter both goals
        when: enters_a == a and enters_b == a
        then: outcome == first
