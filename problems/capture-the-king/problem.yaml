name: Capture the King
builtin: capture-the-king
limits: {time: 2s, memory: 256MiB, output: 8MiB}
