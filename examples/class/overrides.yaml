# A teacher's decisions for this class. docs/overrides.md has every key.
late: {penalty: 20%}
students:
  student03: {adjust: -5, note: The search has no comments.}
