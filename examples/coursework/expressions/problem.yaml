format: 1
name: Word counts
reference: submissions/accepted/words.py
cases:
  - {eval: 'counts("a b a")', expected: "{'a': 2, 'b': 1}"}
  - {eval: 'commonest("b a b")', expected: "('b', 2)"}
  - {eval: 'commonest("")', raises: ValueError}
