format: 1
name: Chunks
reference: submissions/accepted/slices
tests: {framework: node, files: [tests/chunks.test.js]}
