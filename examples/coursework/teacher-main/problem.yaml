format: 1
name: Largest value
reference: submissions/accepted/largest/stats.c
submit: [stats.c]
provide: [stats.h]
main: driver.c
flags: {c: [-std=c11, -Wall, -Werror]}
cases:
  - {argv: [3, 9, 4], expected: 9}
  - {argv: [8], expected: 8}
  - argv: [-7, -2, -5]
    expected: -2
    hint: All the values may be negative.
