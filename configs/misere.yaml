# The questions of "The Final Move", "Wythoff's game" and "Loop the Loop" again, where the last move loses.
sweeps:
  - name: take-1-2-3
    game: subtraction
    moves: [1, 2, 3]
    heap: 0..25
    misere: true
    claims:
      - name: The heaps one above a multiple of four lose, 17 among them
        then: (outcome == second) == (heap % 4 == 1)

  - name: take-3-4
    game: subtraction
    moves: [3, 4]
    heap: [0..20, 65]
    misere: true
    claims:
      - name: The heaps of 3, 4 or 5 modulo 7 lose
        then: (outcome == second) == (heap % 7 in [3..5])
      - name: From 65 take four
        when: heap == 65
        then: winning_moves == "4"

  - name: take-1-to-10
    game: subtraction
    moves: {all: 1..10}
    heap: [374, 1000]
    misere: true
    claims:
      - name: From 1000 take nine, and the game has 182 moves
        when: heap == 1000
        then: winning_moves == "9" and game_length == 182
      - name: From 374 take ten
        when: heap == 374
        then: winning_moves == "10"

  - name: blocks
    game: subtraction
    moves: {subsets: 1..7}
    multiple: 1..2
    misere: true
    claims:
      - name: A multiple of a set multiplies its period
        then: period == divisor * reduced_period
      - name: The longest block of losses is the smallest move
        then: longest_losses == smallest_move
      - name: The longest block of wins is the largest move
        then: longest_wins == largest_move
        expected: refuted

  - name: pairs
    game: subtraction
    moves: [1..2, 2..40]
    misere: true
    claims:
      - name: The period of {1, n} is 2 for odd n, and otherwise n + 1
        when: smallest_move == 1
        then: period == if(largest_move % 2 == 1, 2, largest_move + 1)
      - name: The period of {2, n} is 4 if n is 2 modulo 4, and otherwise n + 2
        when: smallest_move == 2
        then: period == if(largest_move % 4 == 2, 4, largest_move + 2)

  - name: king
    game: piece
    piece: king
    row: [0..10, 1020]
    col: [0..10, 389785]
    misere: true
    claims:
      - name: The king loses on the odd squares of an edge, and elsewhere where row and column are even
        then: (outcome == second) == if(row * col == 0, (row + col) % 2 == 1, row % 2 == 0 and col % 2 == 0)
      - name: From (1020, 389785) step left
        when: row == 1020 and col == 389785
        then: winning_moves == "1020,389784"

  - name: horse
    game: piece
    piece: horse
    row: 0..23
    col: 0..23
    misere: true
    claims:
      - name: From row and column 3 on, the horse loses on the colour of the corner
        when: row >= 3 and col >= 3
        then: (outcome == second) == ((row + col) % 2 == 0)

  - name: rook
    game: piece
    piece: rook
    row: 0..7
    col: 0..7
    misere: true
    claims:
      - name: The rook loses beside the corner, and on the diagonal from (2, 2) on
        then: (outcome == second) == (row + col == 1 or row == col and row >= 2)

  - name: chessboard
    game: wythoff
    row: 0..7
    col: 0..7
    misere: true
    claims:
      - name: A2, B1, C3, D6, F4, E8 and H5 are the cold squares
        then: (outcome == second) == (square in [A2, B1, C3, D6, F4, E8, H5])
      - name: F5 is won by way of F4 or B1
        when: square == F5
        then: winning_squares == "F4 B1"

  - name: queen-starts
    game: wythoff
    square: [[20, 40], [15, 31], [20, 21], [100, 200]]
    misere: true
    claims:
      - name: The queen's winning moves from the four given squares
        then: col == 40 and winning_moves == "20,12" or
          col == 31 and winning_moves == "15,9" or
          col == 21 and winning_moves == "20,12 0,1" or
          col == 200 and winning_moves == "100,162"

  - name: loops
    game: loop-the-loop
    loops: 4..90
    misere: true
    claims:
      - name: The second player wins where n is 1 modulo 3
        then: (outcome == second) == (loops % 3 == 1)
        expected: refuted
      - name: That holds up to 33 loops, and then the second player wins 48, 60, 66, 72 and 84
        then: (outcome == second) == if(loops <= 33, loops % 3 == 1, loops in [48, 60, 66, 72, 84])

  - name: circle-three
    game: loop-the-loop
    loops: 4..40
    circle: three
    misere: true
    claims:
      - name: If a move circles exactly three, the second player wins when n is 0 or 1 modulo 4
        then: (outcome == second) == (loops % 4 < 2)
