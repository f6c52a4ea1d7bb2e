//! `export --student`: a statement loses its comments and nothing else.

use crate::kits::kit;
use crate::support::{Desk, desk};

fn desk_with(name: &str, statement: &str) -> Desk {
    desk(&[("p.yaml", "cases: [{input: 1, expected: 1}]"), (name, statement)])
}

/// `table` has each statement, and what the kit has of it.
#[track_caller]
fn check(name: &str, table: &[(&str, &str)]) {
    for (statement, kept) in table {
        let desk = desk_with(name, statement);
        kit(&desk, &["p.yaml"]).exits(0);
        assert_eq!(desk.read(&format!("kit/{name}")), *kept, "{statement}");
    }
}

#[test]
fn markdown_comments() {
    let code = "```\n<!-- a -->\n[b]: # (c)\n```\nFrom `<!--` to `-->`, see [d].\n\n[d]: #part\n";
    let table = [
        ("A\n[note]: # (zq)\n[]: # (zq)\n  [//]: # (zq)\n[x]: <> \"zq\"\n[zq]: #\n[comment]: zq\nB\n", "A\nB\n"),
        ("[//]: # (zq(1)\n zq)\n[//]: #\n  (zq)\nA (b)\n", "A (b)\n"),
        ("[//]: # (zq :( zq)\nA (b)\n", "A (b)\n"),
        ("Don`t <!-- zq `7` -->\n", "Don`t \n"),
        ("``a`b`` <!-- zq `x` -->\n", "``a`b`` \n"),
        ("`<!--` opens <!-- zq -->\n", "`<!--` opens \n"),
        ("````md\n```\n````\n<!-- zq -->\n```\nz\n```\n", "````md\n```\n````\n\n```\nz\n```\n"),
        ("---\ntitle: zq\n# zq\n---\n# A\n---\n", "# A\n---\n"),
        (code, code),
    ];
    check("statement.md", &table);
    kit(&desk_with("statement.md", "Don`t <!-- a --> use `b`"), &["p.yaml"]).exits(0).says("keeps a `<!--`");
}

#[test]
fn latex_comments() {
    let code = "\\verb|a % b| \\verb*+%+ \\lstinline{f(\"%d\")} \\url{a%20b} c\n";
    let table = [
        ("A\\iffalse \\ifnum1=1 zq\\fi zq \\iff % \\fi\n zq \\fi B\n", "A B\n"),
        ("\\iffalse zq \\else A\\fi\n", "\\iffalse\\else A\\fi\n"),
        ("% \\end{document}\nA\\\\% zq\n\\end{document} zq\nzq\n", "%\nA\\\\%\n\\end{document}\n"),
        ("\\verb|%| % zq\n\\begin{comment}zq\\end{comment}\n", "\\verb|%| %\n\n"),
        (code, code),
    ];
    check("statement.tex", &table);
    kit(&desk_with("statement.tex", "A \\iffalse B"), &["p.yaml"]).exits(0).says("`\\fi` was not found");
}

#[test]
fn images_go_in_and_other_files_are_named_in_a_warning() {
    let desk = desk_with("statement.md", "![a][f] [data](sample.csv) [up](#top)\n\n[f]: a%20b.png\n");
    desk.write("a b.png", "a picture").write("sample.csv", "1");
    kit(&desk, &["p.yaml"]).exits(0).says("the kit lacks sample.csv, which statement.md refers to");
    assert_eq!(desk.read("kit/a b.png"), "a picture");

    let desk = desk_with("statement.tex", "\\input{part}");
    kit(desk.write("part.tex", "More"), &["p.yaml"]).exits(0).says("the kit lacks part, which statement.tex refers to");
}
