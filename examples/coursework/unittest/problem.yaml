format: 1
name: Stack
reference: submissions/accepted/with-list
tests:
  framework: unittest
  files: [tests/test_stack.py]
  cases:
    test_pop_of_empty_stack: {hint: What should happen when there is nothing to take?}
