# Every knight counts, and the one that looks nearest may not be.
cases:
  - name: first-is-best
    board: {size: 7, king: [2, 3], knights: [[0, 2], [4, 5], [6, 6]]}
    expected: 1
  - name: last-is-best
    board: {size: 7, king: [6, 4], knights: [[0, 0], [0, 5], [2, 1], [5, 6]]}
    expected: 1
  - name: middle-of-a-row
    board: |
      100001
      000000
      011101
      000000
      000002
      100000
    expected: 2
  - name: neighbours-are-slow
    board: |
      000100
      000000
      001000
      012100
      001000
      000000
    expected: 2
  - name: jump-the-wall
    board: |
      00010
      01110
      01210
      01110
      00000
    expected: 1
  - name: full-board
    board: |
      1111
      1111
      1121
      1111
    expected: 1
