format: 1
name: Run lengths
reference: submissions/accepted/counted
tests: {framework: cargo, files: [tests/encode.rs]}
