name: Two factors
reference: submissions/accepted/trial_division.py
checker: {program: check.py, protocol: kattis}
validator: validate.py
limits: {time: 1s}
generators:
  number: generate.py
stress:
  - number 30 {seed}
  - number 1000 {seed}
  - number 1000000000 {seed}
cases:
  - name: several-ways
    input: "12\n"
    expected: 2 6
  - name: prime
    input: "13\n"
    expected: prime
  - name: square
    input: "49\n"
    expected: 7 7
  - name: smallest
    input: "2\n"
    expected: prime
  - name: large-prime
    input: "999999937\n"
    hidden: true
    expected: prime
  - name: random
    generate: number 1000000000 {seed}
    hidden: true
    expected: 2 408000229
