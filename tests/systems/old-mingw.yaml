# For conda-forge's `m2w64-gcc`, which is GCC 5.3 and knows no later standards.
c: {standards: [gnu11]}
cpp: {standards: [gnu++14]}
