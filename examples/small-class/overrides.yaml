# A teacher's decisions for this class. docs/overrides.md has every key.
late: {penalty: 20%}
students:
  student06: {adjust: 10, note: Checking the input is a good idea. Only 0 should have been allowed.}
