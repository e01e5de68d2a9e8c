# The hardest boards of each kind. A job that runs out of time saves its progress, and the next run goes on from it.
limits: {time_per_job: 10m}
sweeps:
  - name: rastros
    game: zigzag
    preset: rastros
    rows: 8
    cols: 8

  - name: hex-slimetrail
    game: zigzag
    preset: hex-slimetrail
    rows: 10
    cols: 10
    start: [5, 5]

  - name: cube
    game: zigzag
    shape: 5x5x5

  - name: tesseract
    game: zigzag
    shape: 3x3x3x3
