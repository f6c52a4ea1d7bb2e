# A teacher's decisions for this class. docs/overrides.md has every key.
late: {penalty: 20%}
students:
  student06: {adjust: 10, note: It was a good idea to check the input.}
