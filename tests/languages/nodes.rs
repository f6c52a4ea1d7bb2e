//! Students' own node types, and functions that change their first argument.

use crate::*;

#[track_caller]
fn assert_accepted(problem: &str, files: &[(&str, &str)]) {
    let students: std::collections::BTreeSet<_> = files.iter().map(|(name, _)| name.split('/').next()).collect();
    assert_all(&grade_files(problem, files), students.len(), "AC");
}

/// Every solution lists the root and its right child.
const TWO_NODES: &str = "
signature: 'edge(root: tree) -> list'
cases: [{args: {root: [1, 2, 3, 4]}, expected: [1, 3]}]
";

#[test]
fn a_student_may_define_the_nodes() {
    need!("gcc", "g++", "rustc", "python3", "javac", "node", "go", "mcs", "tsc");
    let java = "ListNode edge(TreeNode t) { ListNode a = new ListNode(t.val, null);
        a.next = new ListNode(t.right.val, null); return a; }";
    let java_list = "class ListNode { long val; ListNode next; ListNode(long v, ListNode n) { val = v; next = n; } }";
    let java_tree = "class TreeNode { private int val; TreeNode left, right; }";
    let rust_list = "struct ListNode { val: i64, next: Option<Box<Self>> }";
    let in_c = "{ static ListNode a, b; a.val = t->val; a.next = &b; b.val = t->right->val; return &a; }";
    let rust = "fn edge(t: &Option<Box<TreeNode>>) -> Option<Box<ListNode>> {
        let (t, link) = (t.as_ref()?, |val, next| Some(Box::new(ListNode { val, next })));
        link(t.val, link(t.right.as_ref()?.val, None)) }";
    let files = [
        (
            "own.py",
            "class TreeNode:\n  def __init__(self, val, left, right): self.key = val
  def far(self): return self.right.key
def edge(t): return ListNode(t.val, ListNode(t.far()))",
        ),
        ("py/main.py", "import nodes\ndef edge(t): return ListNode(t.val, ListNode(t.right.get()))"),
        ("py/nodes.py", "class TreeNode:\n  def get(self): return self.val"),
        (
            "own.js",
            "class TreeNode { get far() { return this.right.val; } }
            const edge = (t) => ({ val: t.val, next: { val: t.far } });",
        ),
        (
            "go/edge.go",
            "package hw\nfunc edge(t *TreeNode) *ListNode { return &ListNode{int64(t.val), &ListNode{Val: int64(t.right.val)}} }",
        ),
        (
            "go/nodes.go",
            "package hw\ntype TreeNode struct { left, right *TreeNode; val int32 }\ntype ListNode struct { Val int64; Next *ListNode }",
        ),
        (
            "cs/Solution.cs",
            "using Nodes; class Solution { ListNode Edge(TreeNode t) => new ListNode(t.Val, new ListNode(t.Right.Val)); }",
        ),
        (
            "cs/TreeNode.cs",
            "namespace Nodes { class TreeNode { public int Val { get; } public TreeNode Left { get; set; }
            public TreeNode Right; public TreeNode(int val) { Val = val; } } }",
        ),
        (
            "ts/edge.ts",
            "import { TreeNode } from './tree.js';\ninterface ListNode { val: number; next?: ListNode }
            export const edge = (t: TreeNode): ListNode => ({ val: t.val, next: { val: t.far } });",
        ),
        ("ts/tree.ts", "export class TreeNode { val = 0; right?: TreeNode; get far() { return this.right.val; } }"),
        ("inner.java", &format!("class Solution {{ {java_list} {java_tree} {java} }}")),
        ("java/Solution.java", &format!("class Solution {{ {java} }}")),
        ("java/ListNode.java", java_list),
        (
            "typedefs.c",
            &format!(
                "typedef struct node {{ long val; struct node *next; }} ListNode;
                /* struct TreeNode {{ int val; }}; */ typedef struct TreeNode *Tree;\nListNode *edge(Tree t) {in_c}"
            ),
        ),
        ("local.c", &format!("#if 0\nstruct TreeNode {{}};\n#endif\nListNode *edge(TreeNode *t) {in_c}")),
        ("cpp/edge.cpp", &format!("#include \"nodes.h\"\nListNode* edge(const TreeNode* t) {in_c}")),
        (
            "cpp/nodes.h",
            "#pragma once\nstruct ListNode { int val; ListNode* next; };
            class TreeNode { public: TreeNode *left, *right; int val; explicit TreeNode(int) {} };",
        ),
        ("rust/main.rs", &format!("mod tree; use tree::*;\n{rust_list}\n{rust}")),
        (
            "rust/tree.rs",
            "pub struct TreeNode { pub val: i64, pub left: Option<Box<Self>>, pub right: Option<Box<Self>>, height: u8 }
            impl TreeNode { pub fn new(val: i64) -> Self { Self { val, left: None, right: None, height: 0 } } }",
        ),
    ];
    assert_accepted(TWO_NODES, &files);
}

#[test]
fn an_array_is_no_list_and_a_wrong_tree_is_drawn() {
    need!("g++", "python3", "node", "go");
    let files = [
        ("array.py", "def edge(t): return [1, 3]"),
        ("tree.go", "func edge(t *TreeNode) *TreeNode { return &TreeNode{1, &TreeNode{Val: 3}, nil} }"),
        ("array.js", "const edge = (t) => [1, 3];"),
        ("array.cpp", "vector<int> edge(TreeNode*) { return {1, 3}; }"),
    ];
    let run = grade_files(TWO_NODES, &files).says("root = [1,2,3,4]\\n    ┌─1─┐\\n  ┌─2   3\\n  4");
    assert_all(&run, files.len(), "WA");
    assert_result(&run.result("array.py"), "WA", &["got something other than nodes with a number `val`, and `next`"]);

    let problem = "signature: 'same(root: tree) -> tree'\ncases: [{args: {root: [1, 2]}, expected: [1, 2]}]";
    let files = [
        ("mirror.py", "def same(t): return TreeNode(1, None, t.left)", "@@ as trees @@\n-┌─1\n-2\n+1─┐\n+  2"),
        ("blank.py", "def same(t): t.right = TreeNode(None); return t", "\"None\""),
        ("cycle.js", "const same = (t) => (t.left = t.right = t);", "a tree that has a cycle"),
    ];
    let run = grade_files(problem, &files.map(|(name, text, _)| (name, text)));
    files.iter().for_each(|(name, _, text)| drop(assert_result(&run.result(name), "WA", &[text])));
}

#[test]
fn a_void_function_is_judged_by_its_grid_afterwards() {
    need!("gcc", "g++", "rustc", "python3", "javac", "node", "go", "mcs", "tsc");
    let problem = "
signature: 'mark(grid: char[][], with: char) -> void'
cases: [{args: {grid: [[a, b], [c, d]], with: '#'}, expected: [[a, b], ['#', d]]}]
";
    let files = [
        ("a.py", "def mark(g, c): g[1][0] = c; return 7"),
        ("a.js", "function mark(g, c) { g[1][0] = c; }"),
        ("a.java", "void mark(char[][] g, char c) { g[1][0] = c; }"),
        ("a.rs", "fn mark(g: &mut [Vec<char>], c: char) { g[1][0] = c; }"),
        ("a.cpp", "void mark(vector<vector<char>>& g, char c) { g[1][0] = c; }"),
        ("a.go", "func mark(g [][]rune, c rune) { g[1][0] = c }"),
        ("pointer.go", "func mark(g *[][]string, c string) { *g = [][]string{(*g)[0], {c, (*g)[1][1]}} }"),
        ("a.cs", "public void Mark(char[][] g, char c) { g[1][0] = c; }"),
        ("b.ts", "function mark(g: string[][], c: string): void { g[1][0] = c; }"),
        ("plain.cpp", "void mark(char** g, char c) { g[1][0] = c; }"),
        ("a.c", "void mark(char **g, int rows, int *widths, char c) { g[1][0] = c; }"),
        ("fixed.c", "void mark(char g[][9], int rows, char c) { g[1][0] = c; }"),
    ];
    assert_accepted(problem, &files);
}

#[test]
fn a_void_function_is_judged_by_its_tree_afterwards() {
    need!("gcc", "g++", "rustc", "python3", "javac", "node", "go", "mcs");
    let problem = "
signature: 'prune(root: tree) -> void'
cases: [{args: {root: [1, 2, 3]}, expected: [1, null, 3]}, {args: {root: []}, expected: []}]
";
    let files = [
        ("a.py", "def prune(t):\n  if t: t.left = None"),
        ("a.js", "function prune(t) { if (t) t.left = null; }"),
        ("a.java", "void prune(TreeNode t) { if (t != null) t.left = null; }"),
        ("a.rs", "fn prune(t: Option<Rc<RefCell<TreeNode>>>) { if let Some(t) = t { t.borrow_mut().left = None; } }"),
        ("a.cpp", "void prune(TreeNode*& t) { if (t) { delete t->left; t = new TreeNode(1, nullptr, t->right); } }"),
        ("a.go", "func prune(t *TreeNode) { if t != nil { t.Left = nil } }"),
        ("a.cs", "void Prune(ref TreeNode t) { if (t != null) t = new TreeNode(1, null, t.right); }"),
        ("a.c", "void prune(struct TreeNode **t) { if (*t) { free((*t)->left); (*t)->left = NULL; } }"),
    ];
    assert_accepted(problem, &files);
}
