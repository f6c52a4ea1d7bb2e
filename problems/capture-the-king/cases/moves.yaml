# Each of the eight moves, where nothing else will do.
cases:
  - name: up-2-left-1
    board: {size: 3, king: [0, 1], knights: [[2, 2]]}
    expected: 1
  - name: up-2-right-1
    board: {size: 3, king: [0, 1], knights: [[2, 0]]}
    expected: 1
  - name: up-1-left-2
    board: {size: 3, king: [1, 0], knights: [[2, 2]]}
    expected: 1
  - name: up-1-right-2
    board: {size: 3, king: [1, 2], knights: [[2, 0]]}
    expected: 1
  - name: down-1-left-2
    board: {size: 3, king: [1, 0], knights: [[0, 2]]}
    expected: 1
  - name: down-1-right-2
    board: {size: 3, king: [1, 2], knights: [[0, 0]]}
    expected: 1
  - name: down-2-left-1
    board: {size: 3, king: [2, 1], knights: [[0, 2]]}
    expected: 1
  - name: down-2-right-1
    board: {size: 3, king: [2, 1], knights: [[0, 0]]}
    expected: 1
