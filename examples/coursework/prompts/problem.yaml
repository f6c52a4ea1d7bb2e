format: 1
name: Rectangle
reference: submissions/accepted/area.py
typed: true       # a failure shows the dialogue
checker: ending   # prompts, and words before the answer, cost nothing
cases:
  - {input: "3\n4\n", expected: 12}
  - {input: "7\n1\n", expected: 7}
  - input: "0\n5\n"
    expected: 0
    hint: What is the area of a rectangle with no width?
  - {input: "120\n45\n", expected: 5400, hidden: true}
