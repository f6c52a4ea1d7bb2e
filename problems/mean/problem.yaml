name: Mean
reference: solutions/mean.rs
checker: {tolerance: 1e-6}
limits: {time: 1s}
validator: tools/validate.rs
generators:
  numbers: tools/generate.rs
stress:
  - numbers 3 9 {seed}
  - numbers 20 1000 {seed}
  - numbers 1000 1000000000 {seed}
