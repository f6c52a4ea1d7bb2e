format: 1
name: Fractions
reference: submissions/accepted/reduced
tests: {framework: junit, files: [tests/FractionTest.java]}
