# "The Final Move", the assignment of the Mathematics B-day 2011. It asks questions, so each claim is an answer.
# A winning route has 1 for a win and 0 for a loss, from the empty heap on.
sweeps:
  - name: take-1-2-3
    game: subtraction
    moves: [1, 2, 3]
    heap: 0..25
    claims:
      - name: Game 1, the multiples of four lose
        then: (outcome == second) == (heap % 4 == 0)
      - name: Game 1, from 17 take one
        when: heap == 17
        then: winning_moves == "1"

  - name: take-3-4
    game: subtraction
    moves: [3, 4]
    heap: [0..20, 65]
    claims:
      - name: Question 6c, three losses and four wins repeat
        then: (outcome == second) == (heap % 7 < 3)
      - name: Question 6d, the second player wins from 65
        when: heap == 65
        then: outcome == second

  - name: take-1-to-10
    game: subtraction
    moves: {all: 1..10}
    heap: [374, 1000]
    claims:
      - name: Question 1a, from 1000 take ten
        when: heap == 1000
        then: winning_moves == "10"
      - name: Question 1b, that game has 181 moves
        when: heap == 1000
        then: game_length == 181
      - name: Question 1c, the second player wins from 374
        when: heap == 374
        then: outcome == second

  - name: routes
    game: subtraction
    moves: [[1, 2, 3, 4], [1, 2], [1, 3], [1, 2, 4], [1, 3, 4], [2, 3, 4], [2, 4], [3, 6],
            [4, 8], [2, 6, 8]]
    claims:
      - name: Question 7, the eight winning routes
        when: moves not in ["4 8", "2 6 8"]
        then: preperiod == 0 and (
          moves == "1 2 3 4" and block == "01111" or
          moves in ["1 2", "1 2 4"] and block == "011" or
          moves == "1 3" and block == "01" or
          moves == "1 3 4" and block == "0101111" or
          moves in ["2 3 4", "2 4"] and block == "001111" or
          moves == "3 6" and block == "000111111")
      - name: Questions 8a and 8b, a multiple of a set repeats each digit
        when: moves in ["4 8", "2 6 8"]
        then: preperiod == 0 and block == if(moves == "4 8", "000011111111", "00110011111111")

  - name: equal-periods
    game: subtraction
    moves: [[1, 3, 6], [1, 2, 3, 8], [1, 4], [2, 3]]
    claims:
      - name: Two sets of period 9 have different blocks
        when: move_count > 2
        then: period == 9 and block == if(moves == "1 3 6", "010101111", "011101111")
      - name: So have two sets of period 5
        when: move_count == 2
        then: period == 5 and block == if(moves == "1 4", "01011", "00111")

  - name: multiples
    game: subtraction
    moves: {subsets: 1..4}
    multiple: 2..3
    claims:
      - name: Question 8c, a multiple of a set multiplies its period
        then: period == divisor * reduced_period

  - name: blocks
    game: subtraction
    moves: {subsets: 1..7}
    claims:
      - name: Question 9a, the longest block of losses is the smallest move
        then: longest_losses == smallest_move
      - name: Question 9a, the longest block of wins is the largest move
        then: longest_wins == largest_move
        expected: refuted
      - name: Question 9b, if it is, the set has every number up to that move
        when: longest_wins == largest_move
        then: move_count == largest_move
        expected: refuted

  - name: pairs
    game: subtraction
    moves: [1..2, 2..40]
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
    claims:
      - name: Question 4, the king loses where row and column are both even
        then: (outcome == second) == (row % 2 == 0 and col % 2 == 0)
      - name: Question 4, the second player wins from (6, 10)
        when: row == 6 and col == 10
        then: outcome == second
      - name: Question 4, from (1020, 389785) step left
        when: row == 1020 and col == 389785
        then: winning_moves == "1020,389784"

  # The figure with the horse's four moves is lost; these are the usual ones.
  - name: horse
    game: piece
    piece: knight
    row: 0..11
    col: 0..11
    claims:
      - name: Question 5, the horse loses where row and column are both 0 or 1 modulo 4
        then: (outcome == second) == (row % 4 < 2 and col % 4 < 2)

  - name: rook
    game: piece
    piece: rook
    row: 0..7
    col: 0..7
    claims:
      - name: The rook loses on the diagonal
        then: (outcome == second) == (row == col)

  - name: queen
    game: piece
    piece: queen
    row: 0..20
    col: 0..20
    where: row <= col
    claims:
      - name: The queen loses at (a, a + k), where a is k times the golden ratio, rounded down
        then: (outcome == second) == (row == (col - row + isqrt(5 * (col - row)^2)) / 2)

  - name: queen-starts
    game: piece
    piece: queen
    row: [15, 20, 100]
    col: [21, 31, 40, 200]
    where: row == 15 and col == 31 or row == 20 and col in [21, 40] or row == 100 and col == 200
    claims:
      - name: The queen's winning moves from the four given squares
        then: col == 40 and winning_moves == "20,12" or
          col == 31 and winning_moves == "15,9" or
          col == 21 and winning_moves == "20,12 1,2" or
          col == 200 and winning_moves == "100,162"
