cases:
  - name: two-moves
    board: |
      10000
      00000
      00002
      10000
      00000
    expected: 2
  - name: boxed-in
    board: [[1, 2], [1, 1]]
    expected: -1
  - name: roundabout
    board: |
      012
      010
      000
    expected: 3
  - name: chessboard
    board: {size: 8, king: [0, 7], knights: [[7, 0]]}
    expected: 6
