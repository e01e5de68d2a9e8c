# A tiny job for each solver that saves. tests/run/shortage_test.cpp runs each many times.
sweeps:
  - {name: period, game: subtraction, moves: [4, 10, 14]}
  - {name: lengths, game: subtraction, moves: primes, heap: 200}
  - {name: census, game: subtraction-census, largest_move: 7}
  - {name: partisan-period, game: subtraction, left: [2, 5], right: [3, 4]}
  - {name: partisan-value, game: subtraction, left: squares, right: primes, heap: 20, values: canonical}
  - {name: partisan-census, game: subtraction-census, partisan: true, largest_move: 4}
  - {name: octal, game: octal, code: 0.16, max_heap: 3000}
  - {name: hexadecimal, game: octal, code: 0.2FC, heap: 150}
  - {name: repeating, game: octal, code: '0.1[6F]', heap: 100}
  - {name: piece, game: piece, piece: queen, rows: 40, cols: 40}
  - {name: piece-by-height, game: piece, piece: knight, square: [20, 21]}
  - {name: wythoff-row, game: wythoff, row: 9}
  - {name: one-way, game: one-way, graph: formats/workspaces-2.dot, cycles: draw, start: oak}
  - {name: misere, game: octal, code: kayles, heap: 18, misere: true}
  - name: misere-sum
    game: sum
    misere: true
    parts:
      - {game: nim, heaps: [5]}
      - {game: piece, piece: king, square: [4, 5]}
      - {game: custom, state: {n: 11}, moves: [{for: {k: 0..n / 2}, to: [{n: k}, {n: n - 2 - k}]}]}
  - name: custom
    game: custom
    state: {x: 0, y: 0}
    moves: [{if: x < 15, to: {x: x + 1}}, {if: y < 15, for: {k: 1..2}, to: {y: y + k}}]
  - name: custom-partisan
    game: custom
    state: {n: 19}
    moves:
      - {by: left, for: {k: 0..n / 2}, to: [{n: k}, {n: n - 2 - k}]}
      - {by: right, for: {k: 0..n / 2}, to: [{n: k}, {n: n - 3 - k}]}
  - {name: boards-nimber, game: cram, rows: 3, cols: 5}
  - {name: boards-misere, game: cram, rows: 3, cols: 4, misere: true}
  - {name: boards-class, game: domineering, rows: 4, cols: 4}
  - {name: boards-value, game: snort, rows: 2, cols: 3, values: canonical}
  - {name: zigzag, game: zigzag, rows: 6, cols: 7, start: [2, 3], analysis: length}
  - {name: zigzag-general, game: zigzag, rows: 4, cols: 5, grid: hex, stuck: keep-reachable, start: [2, 2]}
  - {name: strips, game: zigzag, rows: 3, cols: all, start: all}
