//! Trees, lists and call sequences are drawn, shrunk and saved.

use crate::*;

fn desk_with(problem: &str, right: &str, wrong: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p.yaml", format!("reference: right.py\n{problem}")).write("right.py", right).write("wrong.py", wrong);
    desk
}

#[test]
fn a_tree_shrinks_to_the_shape_that_shows_the_fault() {
    need!("python3");
    let problem = "signature: 'depth(root: tree) -> int'\ncases: [{args: {root: [5, 1, 9, 7, 3]}, expected: 3}]";
    let depth = |below: &str| format!("def depth(t): return 1 + {below} if t else 0");
    let desk = desk_with(problem, &depth("max(depth(t.left), depth(t.right))"), &depth("depth(t.left or t.right)"));
    let (saved, said) = find(&desk, &["p.yaml", "wrong.py"], "WA");
    assert!(
        saved.contains("args: {root: [1, 1, 1, null, null, ") && saved.ends_with("1]}\n    expected: 3\n"),
        "{saved}"
    );
    assert!(said.contains("┌─1─"), "{said}");
}

#[test]
fn a_list_that_is_changed_in_place_shrinks() {
    need!("python3");
    let problem = "signature: 'cut(head: list) -> void'\nimplicit_imports: false
cases: [{args: {head: [4, 8]}, expected: [4]}, {args: {head: [9, 3, 5]}, expected: [9]}]";
    let desk = desk_with(problem, "def cut(h): h.next = None", "def cut(h): h.next = h.next and h.next.next");
    let (saved, _) = find(&desk, &["p.yaml", "wrong.py"], "WA");
    assert!(saved.contains("implicit_imports: false\n"), "{saved}");
    assert!(saved.ends_with("args: {head: [1, 1, 1]}\n    expected: [1]\n"), "{saved}");
}

#[test]
fn a_sequence_shrinks_to_the_calls_that_matter() {
    need!("python3");
    let problem = r#"signature: ["Bag()", "add(n: int) -> void", "drop(n: int) -> void", "size() -> int"]
cases: [{calls: [[Bag], [add, 3], [add, 40], [drop, 3], [size]], expected: [null, null, null, null, 1]}]"#;
    let bag = |add: &str| {
        format!(
            "class Bag:\n  def __init__(self): self.items = []\n  def size(self): return len(self.items)
  def add(self, n): self.items = {add}\n  def drop(self, n): self.items = [it for it in self.items if it != n]"
        )
    };
    let desk = desk_with(problem, &bag("self.items + [n]"), &bag("list({*self.items, n})"));
    let (saved, said) = find(&desk, &["p.yaml", "wrong.py"], "WA");
    let calls = r#"calls: [["Bag"], ["add", 3], ["add", 3], ["size"]]"#;
    assert!(saved.ends_with(&format!("{calls}\n    expected: [null, null, null, 2]\n")), "{saved}");
    assert!(said.contains("call 4, `size()`: expected `2`, got `1`"), "{said}");

    desk.write("p.yaml", desk.read("p.yaml").replace("[add, 40]", "[add, 40], [add, 40]").replace("1]}", "null, 2]}"));
    let graded = desk.grade(&["p.yaml", "wrong.py", "--shrink"]).exits(1).result("wrong.py");
    assert!(graded["counterexample"].to_string().contains("4 calls of Bag"), "{graded:#}");
}
