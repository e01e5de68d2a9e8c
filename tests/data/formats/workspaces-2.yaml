# workspaces-2.bin is what the workspaces of these jobs saved once they were solved, one after another.
sweeps:
  - {name: lengths, game: subtraction, moves: [2, 6], heap: 30}
  - {name: reduced, game: subtraction, moves: [2, 6]}
  - {name: census, game: subtraction-census, largest_move: 7}
  - {name: repeating, game: octal, code: '0.1[6F]', heap: 20}
  - {name: piece, game: piece, piece: knight, square: [6, 7]}
  - {name: wythoff-row, game: wythoff, row: 5}
  - {name: one-way, game: one-way, graph: workspaces-2.dot, cycles: draw, start: oak}
  - name: misere
    game: sum
    misere: true
    parts:
      - {game: nim, heaps: [5]}
      - {game: custom, state: {n: 9}, moves: [{for: {t: 1..2, k: 0..n / 2}, to: [{n: k}, {n: n - t - k}]}]}
  - {name: custom, game: custom, state: {n: 3}, moves: [{if: n < 12, for: {k: 1..2}, to: {n: n + k}}]}
