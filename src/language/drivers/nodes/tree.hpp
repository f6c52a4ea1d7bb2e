struct TreeNode {
    int val;
    TreeNode* left;
    TreeNode* right;
    TreeNode(int value = 0, TreeNode* on_left = nullptr, TreeNode* on_right = nullptr)
        : val(value), left(on_left), right(on_right) {}
};
