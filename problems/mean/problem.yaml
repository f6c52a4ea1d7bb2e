name: Mean
reference: solutions/mean.rs
checker: {tolerance: 1e-6}
limits: {time: 1s}
