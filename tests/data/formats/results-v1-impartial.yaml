sweeps:
  - {name: kayles, game: octal, code: 0.77, heap: 5..6}
  - {name: routes, game: subtraction, moves: [1, 3, 4]}
  - {name: queen, game: wythoff, square: [F5, C2]}
  - {name: sums, game: sum, parts: [{game: pruning, garden: (())}, {game: loop-the-loop, loops: 5..6}]}
