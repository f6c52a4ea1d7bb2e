name: Guess the number
reference: submissions/accepted/halving.py
interactor: {program: interact.py, protocol: testlib}
validator: validate.py
limits: {time: 500ms}
generators:
  secret: generate.py
stress:
  - secret 20 {seed}
  - secret 1000 {seed}
# Only the interactor reads an input: the size of the range, and the secret.
cases:
  - name: middle
    input: "10 5\n"
  - name: lowest
    input: "1000 1\n"
  - name: highest
    input: "1000 1000\n"
  - name: random
    generate: secret 1000 {seed}
    hidden: true
