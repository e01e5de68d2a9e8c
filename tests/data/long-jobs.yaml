# Every kind of long job, just long enough to be stopped four times. tests/run/slices_test.cpp runs each in slices,
# and those whose names end in `-growing` also with ever more memory. bench/suite_stops.py has them larger.
sweeps:
  - {name: subtraction-period-growing, game: subtraction, moves: [602, 1622, 2224]}
  - {name: subtraction-lengths, game: subtraction, moves: primes, heap: 15000}
  - {name: census, game: subtraction-census, largest_move: 22}
  - {name: partisan-period-growing, game: subtraction, left: [602, 1622, 2224], right: [602, 1622, 2224]}
  - {name: partisan-heap, game: subtraction, left: squares, right: fibonacci, heap: 2000000}
  - {name: partisan-value, game: subtraction, left: squares, right: primes, heap: 600, values: canonical}
  - {name: partisan-census, game: subtraction-census, partisan: true, largest_move: 11}
  - {name: octal, game: octal, code: 0.6, max_heap: 100000}
  - {name: hexadecimal-growing, game: octal, code: 0.2FC, max_heap: 3000}
  - {name: repeating-growing, game: octal, code: '0.1[67]', max_heap: 6000}
  - {name: piece-table, game: piece, piece: queen, rows: 900, cols: 900}
  - {name: piece-by-height, game: piece, piece: {steps: [[1, -3]], slides: [[-2, 1], [0, -2]]}, rows: 600, cols: 600}
  - {name: piece-square, game: piece, piece: knight, square: [900, 900], misere: true}
  - {name: wythoff-row, game: wythoff, row: 60}
  - {name: one-way, game: one-way, graph: dense.csv, cycles: draw, start: 299}
  - {name: loop-the-loop, game: loop-the-loop, max_loops: 100000}
  - {name: misere-growing, game: octal, code: kayles, heap: 66, misere: true}
  - name: sum
    game: sum
    parts:
      - {game: octal, code: 0.2FC, heap: 2000}
      - {game: wythoff, square: [500, 500]}
      - {game: subtraction, moves: primes, heap: 10000}
  - name: misere-sum-growing
    game: sum
    misere: true
    parts: [{game: octal, code: kayles, heap: 8}, {game: piece, piece: king, square: [130, 130]}]
  - name: custom-growing
    game: custom
    state: {x: 0, y: 0}
    moves: [{if: x < 250, to: {x: x + 1}}, {if: y < 250, to: {y: y + 1}}]
  - {name: custom-deep, game: custom, state: {n: 150000}, moves: [{to: {n: n - 1}}]}
  - {name: custom-sums, game: custom, state: {n: 5000}, moves: [{for: {k: 0..n / 2}, to: [{n: k}, {n: n - 2 - k}]}]}
  - name: custom-misere-sums
    game: custom
    misere: true
    state: {n: 60}
    moves: [{for: {t: 1..2, k: 0..n / 2}, to: [{n: k}, {n: n - t - k}]}]
  - name: partisan
    game: custom
    state: {x: 200, y: 200}
    moves: [{by: left, for: {k: 1..x}, to: {x: x - k}}, {by: right, for: {k: 1..y}, to: {x: x - 1, y: y - k}}]
  - name: partisan-sums-growing
    game: custom
    state: {n: 130}
    moves:
      - {by: left, for: {k: 0..n / 2}, to: [{n: k}, {n: n - 2 - k}]}
      - {by: right, for: {k: 0..n / 2}, to: [{n: k}, {n: n - 3 - k}]}
  - name: partisan-sum
    game: sum
    values: canonical
    parts:
      - {game: subtraction, left: [1, 3], right: [2, 3], heap: 60}
      - {game: subtraction, left: [2, 3, 7], right: [3, 5, 7], heap: 61, negate: true}
      - {game: value, value: "{2|1||-1} + *2"}
  - {name: boards-nimber, game: cram, rows: 3, cols: 11}
  - {name: boards-misere, game: cram, rows: 3, cols: 7, misere: true}
  - {name: boards-class, game: domineering, rows: 7, cols: 8}
  - {name: boards-value, game: snort, rows: 3, cols: 4, values: canonical}
  - {name: zigzag, game: zigzag, rows: 11, cols: 11}
  - {name: zigzag-certificate, game: zigzag, rows: 11, cols: 11, certificates: true}
  - {name: zigzag-general, game: zigzag, rows: 8, cols: 8, grid: hex, stuck: keep-reachable, start: [3, 3]}
  - {name: zigzag-length, game: zigzag, rows: 8, cols: 9, start: [3, 4], analysis: length}
  - {name: zigzag-strategy, game: zigzag, rows: 3, cols: 41, start: [1, 21], strategy: conjecture-1}
  - {name: strips, game: zigzag, rows: 5, cols: all, start: all}
  - {name: strips-certificate, game: zigzag, rows: 5, cols: all, start: all, certificates: true}
