format: 1
name: Reversed numbers
reference: submissions/accepted/reverse.c
memory_errors: fail
cases:
  - {input: "3\n1 2 3\n", expected: 3 2 1}
  - {input: "1\n5\n", expected: 5}
