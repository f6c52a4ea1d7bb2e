format: 1
name: Brackets
reference: submissions/accepted/stack
provide: [brackets.h]
tests: {framework: gtest, files: [tests/brackets_test.cpp]}
