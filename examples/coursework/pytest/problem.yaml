format: 1
name: Running statistics
reference: submissions/accepted/complete
groups:
  - name: basic
    points: 60
    tests: {framework: pytest, files: [tests/test_basic.py]}
  - name: edges
    points: 40
    hidden: true
    tests: {framework: pytest, files: [tests/test_edges.py]}
