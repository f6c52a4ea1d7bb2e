cases:
  - name: half
    input: "1 2\n"
    expected: 1.500000000
  - name: alone
    input: "7\n"
    expected: 7.000000000
  - name: thirds
    input: "1 1 2\n"
    expected: 1.333333333
  - name: negative
    input: "-5 2 -4 0\n"
    expected: -1.750000000
  - name: sum-over-32-bits
    input: "1000000000 1000000000 1000000000\n"
    expected: 1000000000.000000000
  - name: cancelling
    input: "999999999 2 -1000000000\n"
    expected: 0.333333333
