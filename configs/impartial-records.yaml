# The long runs of the impartial games: about two minutes on one thread, within 1 GiB.
# docs/results.md has the results.
sweeps:
  - name: win-lose-periods
    game: subtraction-census
    largest_move: 1..32

  - name: grundy-periods
    game: subtraction-census
    largest_move: 1..26
    values: grundy

  - name: loop-the-loop
    game: loop-the-loop
    max_loops: 100_000_000
    claims:
      - name: No losing start above 410 loops
        then: last_losing_start == 410

  - name: octal-periods
    game: octal
    code: [0.07, 0.77, 0.127, 0.16, 0.354, 0.376, 0.56]
    max_heap: 30_000_000
    store_values: false
