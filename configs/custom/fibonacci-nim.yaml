# Fibonacci Nim: a move takes at most twice what the last one took, and the first may not take the whole heap.
sweeps:
  - name: fibonacci-nim
    game: custom
    state: {heap: 2..250, most: 1..249}   # `most` is what the player to move may take.
    where: most == heap - 1
    moves:
      - for: {k: 1..most}
        to:
          heap: heap - k
          most: min(2 * k, heap - k)
    claims:
      - name: the second player wins at the Fibonacci numbers, and nowhere else
        then: (outcome == second) == (heap in [2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233])
