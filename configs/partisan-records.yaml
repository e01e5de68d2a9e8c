# The longest period of the classes, over all pairs of subtraction sets with one largest move.
# About a minute and a half on one thread. docs/results.md has the results.
sweeps:
  - name: class-periods
    game: subtraction-census
    partisan: true
    largest_move: 1..17
