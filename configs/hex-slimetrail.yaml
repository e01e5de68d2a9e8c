# Slimetrail on a hex board, where a goal must stay reachable. About 10 seconds on one core, most for 9x9.
sweeps:
  - name: centres
    game: zigzag
    preset: hex-slimetrail
    rows: 3..9
    cols: 3..9
    where: rows == cols

  - name: starts
    game: zigzag
    preset: hex-slimetrail
    start: all
