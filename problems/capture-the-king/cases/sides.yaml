cases:
  # A step over the edge would save two moves.
  - name: top-left-corner
    board: {size: 6, king: [0, 0], knights: [[1, 1]]}
    expected: 4
  - name: bottom-right-corner
    board: {size: 6, king: [4, 4], knights: [[5, 5]]}
    expected: 4
  - name: along-the-top
    board: {size: 4, king: [0, 3], knights: [[0, 0]]}
    expected: 5
  # Both shortest paths touch all four sides.
  - name: every-side
    board: {size: 3, king: [2, 2], knights: [[0, 0]]}
    expected: 4
  # An index that wraps around would make these shorter.
  - name: top-to-bottom
    board: {size: 9, king: [8, 5], knights: [[0, 3]]}
    expected: 4
  - name: bottom-to-top
    board: {size: 9, king: [0, 5], knights: [[8, 3]]}
    expected: 4
  - name: left-to-right
    board: {size: 9, king: [5, 8], knights: [[3, 0]]}
    expected: 4
  - name: right-to-left
    board: {size: 9, king: [5, 0], knights: [[3, 8]]}
    expected: 4
