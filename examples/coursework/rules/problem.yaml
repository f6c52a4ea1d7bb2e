format: 1
name: Digit sum
reference: submissions/accepted/recursive.py
signature: "digit_sum(n: int) -> int"
rules: {forbid: [loops, sum], require: [recursion], penalty: 50%}
cases:
  - {args: {n: 7}, expected: 7}
  - {args: {n: 1984}, expected: 22}
