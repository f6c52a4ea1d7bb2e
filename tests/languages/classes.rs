//! Classes, whose methods also take every new type through every language in one build.

use crate::*;

const SIGNATURE: &str = r#"
signature:
  - "TreeBox(root: tree)"
  - "add_to_root(n: int) -> void"
  - "halves() -> tree[]"
  - "pick(lists: list[], at: int) -> list"
  - "corner(grid: char[][]) -> char"
  - "mean() -> float"
  - "tie(head: list) -> list"
"#;

const PYTHON: &str = "
class TreeBox:
    def __init__(self, root: Optional[TreeNode]): self.root = root
    def addToRoot(self, n): self.root.val += n; return 'ignored'
    def halves(self): return self.root.left, self.root.right
    def pick(self, lists, at): return lists[at]
    def corner(self, grid): print('debug'); return grid[-1][-1]
    def mean(self): return self.root.val / 3
    def tie(self, head): head.next = head; return head";
const JAVASCRIPT: &str = "
var TreeBox = function (root) { this.root = root; };
TreeBox.prototype.addToRoot = function (n) { this.root.val += n; };
TreeBox.prototype.halves = function () { return [this.root.left, this.root.right]; };
TreeBox.prototype.pick = (lists, at) => new ListNode(0, lists[at]).next;
TreeBox.prototype.corner = (grid) => grid.pop().pop();
TreeBox.prototype.mean = function () { return this.root.val / 3; };
TreeBox.prototype.tie = (head) => (head.next = head);";
const JAVA: &str = "package hw;
class TreeBox {
    TreeNode root;
    TreeBox() {}
    TreeBox(TreeNode root) { this.root = root; }
    void addToRoot(int n) { root.val += n; }
    List<TreeNode> halves() { return Arrays.asList(root.left, root.right); }
    ListNode pick(ListNode[] lists, int at) { return lists[at]; }
    char corner(char[][] grid) { return grid[1][1]; }
    double mean() { return root.val / 3.0; }
    ListNode tie(ListNode head) { return head.next = head; }
}";
const RUST: &str = "
type Tree = Option<Rc<RefCell<TreeNode>>>;
struct TreeBox { root: Tree }
impl TreeBox {
    fn new(root: Tree) -> Self { Self { root } }
    fn add_to_root(&mut self, n: i32) { self.root.as_ref().unwrap().borrow_mut().val += n; }
    fn halves(&self) -> Vec<Tree> {
        let it = self.root.as_ref().unwrap().borrow();
        vec![it.left.clone(), it.right.clone()]
    }
    fn pick(&self, mut lists: Vec<Option<Box<ListNode>>>, at: usize) -> Option<Box<ListNode>> { lists[at].take() }
    fn corner(&self, grid: Vec<Vec<char>>) -> char { grid[1][1] }
    fn mean(&self) -> f64 { self.root.as_ref().unwrap().borrow().val as f64 / 3.0 }
    fn tie(&self, head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
        (0..1_000_000).fold(head, |next, val| Some(Box::new(ListNode { val, next })))
    }
}";
const CPP: &str = "
void show(ListNode*) {}
class TreeBox {
    TreeNode* root;
public:
    TreeBox(TreeNode* root) : root(root) {}
    void addToRoot(int n) { root->val += n; }
    vector<TreeNode*> halves() { return {root->left, root->right}; }
    ListNode* pick(vector<ListNode*>& lists, int at) { return lists[at]; }
    char corner(vector<vector<char>>& grid) const { return grid[1][1]; }
    double mean() { return root->val / 3.0; }
    ListNode* tie(ListNode* head) { return head->next = head; }
};";
const C: &str = "
typedef struct { struct TreeNode *root; } TreeBox;
TreeBox *treeBoxCreate(struct TreeNode *root) { TreeBox *box = malloc(sizeof *box); box->root = root; return box; }
void treeBoxAddToRoot(TreeBox *box, int n) { box->root->val += n; }
TreeNode **treeBoxHalves(TreeBox *box, int *size) {
    TreeNode **both = malloc(2 * sizeof *both);
    both[0] = box->root->left; both[1] = box->root->right; *size = 2; return both;
}
struct ListNode *treeBoxPick(TreeBox *box, struct ListNode **lists, int size, int at) { return lists[at]; }
char treeBoxCorner(TreeBox *box, char **grid, int rows, int *widths) { return grid[rows - 1][widths[1] - 1]; }
double treeBoxMean(TreeBox *box) { return box->root->val / 3.0; }
ListNode *treeBoxTie(TreeBox *box, ListNode *head) { return head->next = head; }
void treeBoxFree(TreeBox *box) { free(box); }";

const GO: &str = "
type TreeBox struct { root *TreeNode }
func Constructor(root *TreeNode) TreeBox { return TreeBox{root} }
func (b *TreeBox) AddToRoot(n int) { b.root = &TreeNode{b.root.Val + n, b.root.Left, b.root.Right} }
func (b TreeBox) halves() (*TreeNode, *TreeNode) { return b.root.Left, b.root.Right }
func (b *TreeBox) Pick(lists []*ListNode, at int) *ListNode { return lists[at] }
func (b *TreeBox) Corner(grid [][]byte) byte { fmt.Println(1); return grid[1][1] }
func (b TreeBox) Mean() float64 { return float64(b.root.Val) / 3 }
func (b *TreeBox) Tie(head *ListNode) *ListNode { head.Next = head; return head }";
const CSHARP: &str = "namespace Course.Homework {
public class TreeBox {
    TreeNode root;
    public TreeBox() {}
    public TreeBox(TreeNode root) { this.root = root; }
    public void AddToRoot(int n) { root.val += n; }
    public (TreeNode, TreeNode) Halves() => (root.left, root.right);
    public ListNode Pick(ListNode[] lists, int at) => new ListNode(0, lists[at]).next;
    public char Corner(char[,] grid) { Console.WriteLine(1); return grid[1, 1]; }
    public double Mean => root.val / 3.0;
    public ListNode Tie(ListNode head) => head.next = head;
} }";
const TYPESCRIPT: &str = "
class TreeBox {
    constructor(private root: TreeNode | null) {}
    addToRoot(n: number): void { this.root!.val += n; }
    halves(): TreeNode[] { return [this.root.left, this.root.right]; }
    pick = (lists: ListNode[], at: number) => new ListNode(0, lists[at]).next;
    corner(grid: string[][]): string { console.log(1); return grid[1][1]; }
    mean(): number { return this.root.val / 3; }
    tie(head: ListNode): ListNode { return (head.next = head); }
}";

#[test]
fn every_language_has_classes_and_names_the_call_that_goes_wrong() {
    need!("gcc", "g++", "rustc", "python3", "javac", "node", "go", "mcs", "tsc");
    let (long, deep) = (format!("[{}7]", "1, ".repeat(50_000)), format!("{}7]", "1, null, ".repeat(50_000)));
    let (many, nulls) = (", [add_to_root, 1]".repeat(1500), ", null".repeat(1500));
    let cases = format!(
        r#"cases:
  - calls: [[TreeBox, [1, 2, 3, null, -4, 5, null]], [halves], [add_to_root, 1], [mean],
            [pick, [[], [2147483647, -2147483648]], 1], [pick, [[]], 0], [corner, [[a, " "], [1, '"']]]]
    expected: [null, [[2, null, -4], [3, 5]], null, 0.6666667, [2147483647, -2147483648], [], '"']
  - calls: [[TreeBox, [0, null, {deep}], [halves], [pick, [{long}], 0]]
    expected: [null, [[], [{deep}], {long}]
  - {{calls: [[TreeBox, [0]]{many}, [mean]], expected: [null{nulls}, 500]}}
  - {{calls: [[TreeBox, [1, 2, 3]], [add_to_root, 4], [halves], [mean]], expected: [null, null, [[2], [3, 6]], 9]}}
  - {{calls: [[TreeBox, []], [tie, [1]]], expected: [null, [1]]}}
  - {{calls: [[TreeBox, []], [pick, [[]], 0], [add_to_root, 8], [mean]], expected: [null, [], null, 0]}}
"#
    );
    let files = [
        ("a.py", PYTHON),
        ("a.js", JAVASCRIPT),
        ("a.java", JAVA),
        ("a.rs", RUST),
        ("a.cpp", CPP),
        ("a.c", C),
        ("a.go", GO),
        ("a.cs", CSHARP),
        ("b.ts", TYPESCRIPT),
    ];
    let run = grade_files(&format!("{SIGNATURE}{cases}"), &files);
    for (name, _) in files {
        assert_eq!(run.verdicts(name), "AC AC AC WA WA RE", "{:#}", run.result(name));
        let texts = [
            "call 3, `halves()`: at [1], root.left: expected `6`, got no node",
            " add_to_root(4)\n-halves() -> [[2],[3,6]]\n+halves() -> [[2],[3]]\n@@ as trees @@\n-┌─3\n-6\n+3",
            "call 2, `tie([1])`: expected `[1]`, got a list that has a cycle or more than 1000000 nodes",
            "call 3, `add_to_root(8)`: it ",
        ];
        assert!(!assert_result(&run.result(name), "WA", &texts).contains("driver"));
    }
    run.says("4 calls of TreeBox");
}

const COUNTER: &str = r#"
signature: ["Counter(start: int)", "add(n: int) -> void", "total() -> int"]
cases: [{calls: [[Counter, 5], [add, 2], [total]], expected: [null, null, 7]}]
"#;

#[test]
fn the_ways_to_write_a_class_and_to_miss_it() {
    need!("gcc", "g++", "python3", "javac", "node", "go", "mcs");
    let script = "class Counter { constructor(n) { this.n = n; } add(n) { this.n += n; } total() { return this.n; } }";
    let create = "int *counter_create(int n) { int *it = malloc(sizeof n); *it = n; return it; }
        void counter_add(int *it, int n) { *it += n; }";
    let whole_c = format!("{create} int counter_total(int *it) {{ return *it; }}");
    let files = [
        ("plain.js", script, "AC", ""),
        ("exported.js", &format!("module.exports = {script};"), "AC", ""),
        ("whole.py", "w = open(0).read().split()\nprint(f'[null, null, {int(w[2]) + int(w[4])}]')", "AC", ""),
        ("short.py", "input()\nprint('[null, 7]')", "WA", "expected a list of 3 results, got `[null, 7]`"),
        ("early.py", "1 / 0\nclass Counter:\n  def add(self, n): pass", "RE", "ZeroDivisionError"),
        ("lacking.py", "class Counter:\n  __init__ = add = lambda self, n: None", "RE", "call 3, `total()`"),
        ("typo.py", "class Cuonter:\n  def add(self, n): pass", "CE", "`Counter(start: int)`; `Cuonter` may be"),
        (
            "inner.java",
            "class Base { long n; long total() { return n; } }
            public class Main { class Counter extends Base {
                Counter(int n) { this.n = n; } void add(int k) { n += k; } } }",
            "AC",
            "",
        ),
        (
            "interface.go",
            "type Counter interface { Add(int); Total() int }\ntype sum int
            func NewCounter(n sum) (Counter, error) { return &n, nil }
            func (s *sum) Add(n int) { *s += sum(n) }\nfunc (s sum) Total() int { return int(s) }",
            "AC",
            "",
        ),
        (
            "unmade.go",
            "type Counter int\nfunc (c Counter) Add(n int) {}",
            "CE",
            "`Constructor` or `NewCounter` must take",
        ),
        (
            "lacking.go",
            "type Counter int\nfunc Constructor(n int) Counter { return 0 }\nfunc (c Counter) Add(n int) {}",
            "CE",
            "error in the call to the function: object.total undefined",
        ),
        ("lacking.cs", "class Counter { Counter(int n) {} void Add(int n) {} }", "RE", "total is missing"),
        ("unfreed.c", &whole_c, "AC", ""),
        ("lacking.c", create, "CE", "no function such as `counter_total` was found"),
        ("freed.c", &format!("{whole_c} void counter_free(int *it) {{ abort(); }}"), "RE", "after the last call"),
        ("split/Counter.h", "struct Counter { int n; Counter(int); ~Counter(); void add(int); int total(); };", "", ""),
        (
            "split/Counter.cpp",
            "#include \"Counter.h\"\nCounter::Counter(int n) : n(n) {}\nvoid Counter::add(int k) { n += k; }
            int Counter::total() { return n; }\nCounter::~Counter() { if (n == 7) abort(); }",
            "",
            "",
        ),
    ];
    let run = grade_files(COUNTER, &files.map(|(name, text, ..)| (name, text)));
    for (name, _, verdict, text) in files.into_iter().filter(|file| !file.2.is_empty()) {
        assert_result(&run.result(name), verdict, &[text]);
    }
    // No call had begun.
    assert_eq!(run.result("early.py")["cases"][0]["message"], "it ended with exit code 1");
    assert_result(&run.result("split"), "RE", &["after the last call: it was killed by SIGABRT"]);
}

#[test]
fn a_bad_signature_or_call_is_refused_at_its_place() {
    let class = r#"signature: ["Counter(start: int)", "add(n: int) -> void", "total() -> int"]"#;
    let tree = "signature: 'f(root: tree, mark: char) -> int'";
    for (signature, case, said) in [
        (class, "calls: [[add, 1]]", ":2:18: the first call, and no other, is the constructor `Counter`"),
        (class, "calls: [[Counter, 1], [totl]]", ":2:32: `Counter` has no method `totl`; did you mean `total`?"),
        (class, "calls: [[Counter]]", "`Counter` takes 1 argument, not 0"),
        (class, "calls: [Counter]", "should be a list"),
        (class, "calls: [[Counter, 1], [total]], expected: [1]", "`expected` has 1 result for 2 calls"),
        (class, "calls: [[Counter, 1]], expected: [1]", "`1` is not `null`"),
        (class, "args: {start: 1}", "a case of a class has `calls`"),
        (class, "input: 1 total", "this is not the stdin of `Counter`"),
        (tree, "calls: [[f]]", "`calls` needs a valid `signature` of a class"),
        (tree, "args: {root: [1, null, null, 2], mark: a}", ":2:23: this tree has a value with no parent"),
        (tree, "args: {root: [], mark: é}", "`é` is not one ASCII character"),
        ("signature: 'f(n: int) -> void'", "args: {n: 1}", ":1:12: a `void` function is judged by its first"),
        ("signature: 'f(n: void) -> int'", "args: {n: 1}", "`void` can only be the whole of a result"),
        ("signature: ['A()']", "calls: [[A]]", "at least one method"),
        ("signature: ['A() -> int', 'b() -> int']", "calls: [[A]]", ":1:13: a class starts with its constructor"),
        ("signature: ['A()', 'b() -> int', 'B() -> int']", "calls: [[A]]", "the name `B` is repeated"),
        ("signature: [A(n: int), b() -> int]", "calls: [[A]]", "needs quotes"),
    ] {
        let desk = Desk::new();
        desk.write("p.yaml", format!("{signature}\ncases: [{{{case}}}]")).write("a.py", "");
        desk.run(&["grade", "p.yaml", "a.py"]).exits(2).says(said);
    }
}

#[test]
fn regen_answers_generated_calls_and_an_answer_that_does_not_fit_them_is_no_students_fault() {
    need!("python3");
    let desk = Desk::new();
    let problem = "signature: ['Log()', 'echo(text: string) -> string', 'wrap(n: int) -> tree']
reference: right.py\ngenerators: {calls: calls.py}\ncases:\n  - generate: calls\n    expected: ";
    let calls = r#"print('{"calls": [["Log"], ["echo", "12"], ["echo", "null"], ["echo", "1.50"], ["wrap", 3]]}')"#;
    let right =
        "class Log:\n  def echo(self, text): return text\n  def wrap(self, n): return TreeNode(n, None, TreeNode())";
    desk.write("p.yaml", format!("{problem}[null]\n")).write("calls.py", calls).write("right.py", right);
    assert_result(&desk.grade(&["p.yaml", "right.py"]).result("right.py"), "JE", &["one result of the right type"]);
    desk.run(&["regen", "p.yaml"]).exits(0);
    assert_eq!(desk.read("p.yaml"), format!("{problem}[null, 12, \"null\", 1.50, [3, null, 0]]\n"));
    assert_eq!(desk.grade(&["p.yaml", "right.py"]).verdicts("right.py"), "AC");
    desk.run(&["verify", "p.yaml"]).exits(0);
}
