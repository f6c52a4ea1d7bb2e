# No move fits a 2 x 2 board, and none starts or ends in the centre of a 3 x 3 one.
cases:
  - name: two-by-two
    board: [[2, 0], [0, 1]]
    expected: -1
  - name: king-in-the-centre
    board: [[1, 0, 0], [0, 2, 0], [0, 0, 0]]
    expected: -1
  - name: knight-in-the-centre
    board: [[0, 0, 0], [0, 1, 0], [0, 0, 2]]
    expected: -1
  - name: only-one-is-stuck
    board: [[2, 0, 0], [0, 1, 0], [1, 0, 0]]
    expected: 2
