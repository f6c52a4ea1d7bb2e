name: Sum
reference: submissions/accepted/sum.py  # `adjudge regen` writes each `expected` from its output
validator: validator.py                 # `adjudge verify` runs it on every input
limits: {time: 1s, memory: 256MiB}
cases:
  - name: small
    input: "1 2\n"
    expected: 3
  - name: negative
    input: "-5 3\n"
    expected: -2
  - name: largest
    input: "1000000000 1000000000\n"
    expected: 2000000000
    hidden: true                        # students see only the verdict
