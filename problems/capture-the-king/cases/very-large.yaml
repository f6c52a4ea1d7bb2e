cases:
  # Distances and coordinates outgrow a byte, and squares outnumber 16 bits.
  - name: corner-to-corner
    board: {size: 500, king: [499, 499], knights: [[0, 0]]}
    expected: 334
  - name: down-the-right-side
    board: {size: 500, king: [499, 499], knights: [[0, 499]]}
    expected: 251
  - name: middle-to-corners
    board: {size: 499, king: [250, 248], knights: [[0, 0], [0, 498], [498, 0], [498, 498]]}
    expected: 166
  # A row no longer fits one 64-bit word.
  - name: sixty-five-columns
    board: {size: 65, king: [1, 64], knights: [[64, 0], [30, 2]]}
    expected: 31
  - name: scattered
    generate: board size=120 knights=30 distance=12
    expected: 20
  # A search for each knight is too slow, even one that stops early.
  - name: crowded-and-far
    generate: board size=500 knights=60000 king=0,0 distance=150
    expected: 150
  # The knights that matter come last, after a small queue has filled.
  - name: packed
    generate: board size=500 knights=200000 king=499,499 distance=40
    expected: 40
