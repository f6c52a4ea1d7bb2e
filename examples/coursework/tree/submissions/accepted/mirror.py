def mirror(root: TreeNode | None) -> TreeNode | None:
    if root is None:
        return None
    return TreeNode(root.val, mirror(root.right), mirror(root.left))
