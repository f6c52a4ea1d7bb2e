//! Errors name the cell, and the pages mark its line.

use regex::Regex;

use crate::*;

#[test]
fn an_error_names_the_cell_and_the_line_that_the_page_marks() {
    need!("python3");
    let start = ["md:# Homework", "%matplotlib inline\nfrom __future__ import annotations", "md:Text"];
    let table = [
        ("crash", "def f(n):\n    return n // 0", "File \"hw.ipynb\", cell 4, line 2, in f", "return n // 0"),
        ("syntax", "x = 1\n\nprint(x 2)", "File \"hw.ipynb\", cell 4, line 3", "print(x 2)"),
        ("bracket", "f = (1,\n2]", "'(' in cell 4, line 1", "2]"),
        ("pasted", "x = 1\nf = “a”", "hw.ipynb, cell 4, line 2 has a curly quote", "f = “a”"),
        ("rule", "def f(n):\n    return sum([n, n])", "hw.ipynb, cell 4, line 2", "return sum([n, n])"),
    ];
    for (name, cell, words, marked) in table {
        let cells = [&start[..], &[cell, "print(f(int(input())))"]].concat();
        let desk =
            class(&format!("{DOUBLING}rules: {{forbid: [sum]}}"), &[(&format!("{name}/hw.ipynb"), notebook(&cells))]);
        let run = desk.grade(&["p.yaml", "class", "--feedback=pages"]).exits(1);
        assert_told(&run, name, words);
        assert!(!run.stdout.contains("adjudge_driver"), "{}", run.stdout);
        let shown = format!("# ── cell 2 ──\n{}\n# ── cell 4 ──\n{cell}\n# ── cell 5 ──\n{}\n", start[1], cells[4]);
        assert_eq!(run.result(name)["source"][0]["text"], shown);
        let page = desk.read(&format!("pages/{name}.html"));
        let [mark, tag] = ["(?s)<mark.*?</mark>", "<[^>]*>"].map(|pattern| Regex::new(pattern).unwrap());
        let marks: Vec<_> =
            mark.find_iter(&page).map(|it| tag.replace_all(it.as_str(), "").trim().to_owned()).collect();
        assert_eq!(marks, [marked], "{name}");
        assert_eq!(page.matches("<span class=cell>").count(), 3);
    }
}
