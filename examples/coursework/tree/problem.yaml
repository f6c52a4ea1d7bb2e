format: 1
name: Mirror a tree
reference: submissions/accepted/mirror.py
signature: "mirror(root: tree) -> tree"   # a tree is written level by level, with null for a missing child
cases:
  - {args: {root: [1, 2, 3]}, expected: [1, 3, 2]}
  - {args: {root: []}, expected: []}
  - args: {root: [4, 2, 7, 1, null, 6, 9]}
    expected: [4, 7, 2, 9, 6, null, 1]
    hint: The subtrees have to be mirrored too.
  - {args: {root: [5, null, 8, null, 3]}, expected: [5, 8, null, 3], hidden: true}
