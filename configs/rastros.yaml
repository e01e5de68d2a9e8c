# Rastros: 7x7, king moves, and the player who is stuck loses. A few seconds on one core.
sweeps:
  - name: openings
    game: zigzag
    preset: rastros
    analysis: [moves, line]
    claims:
      - name: The first player wins
        then: outcome == first

  - name: starts
    game: zigzag
    preset: rastros
    start: all
