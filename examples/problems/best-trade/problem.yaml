name: Best trade
signature: "best_trade(prices: int[]) -> int"
reference: submissions/accepted/running_minimum.py
validator: validate.py
limits: {time: 1s}
generators:
  prices: generate.py
stress:
  - prices 4 9 {seed}
  - prices 50 1000 {seed}
cases:
  - name: dip-then-peak
    args: {prices: [7, 1, 5, 3, 6, 4]}
    expected: 5
  - name: falling
    args: {prices: [9, 6, 2]}
    expected: 0
  - name: one-day
    args: {prices: [5]}
    expected: 0
  - name: lowest-comes-last
    args: {prices: [3, 8, 1]}
    expected: 5
  - name: long
    generate: prices 100000 1000000 {seed}
    hidden: true
    expected: 999945
