//! The precompiled header makes C++ builds quicker, and changes nothing else.

use serde_json::Value;

use crate::need;
use crate::support::Desk;

const HEADER: &str = "#include <bits/stdc++.h>\n";
const MAIN: &str = "int main() { std::cout << std::vector<int>{7}.at(0); }\n";

fn compiled_headers(desk: &Desk) -> Vec<std::path::PathBuf> {
    let folders = std::fs::read_dir(desk.cache().join("toolchains")).into_iter().flatten();
    folders.map(|folder| folder.unwrap().path().join("bits/stdc++.h.gch")).collect()
}

fn outcomes(desk: &Desk, options: &[&str]) -> Vec<[Value; 3]> {
    let run = desk.grade(&[&["p.yaml", "--no-cache"], options].concat()).json();
    run["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| ["submission", "verdict", "message"].map(|key| result[key].clone()))
        .collect()
}

#[test]
fn a_class_gets_the_same_verdicts_and_messages_with_it_and_without() {
    need!("g++");
    let desk = Desk::new();
    desk.write("p.yaml", "signature: 'seven() -> int'\ncases: [{args: {}, expected: 7}]")
        .write("off.yaml", "cpp: {precompile: ''}");
    desk.write("c/a-plain.cpp", format!("// mine\n{HEADER}{MAIN}"));
    desk.write("c/b-twice.cpp", format!("{HEADER}{HEADER}{MAIN}"));
    desk.write("c/c-function.cpp", format!("{HEADER}int seven() {{ return vector<int>{{7}}.at(0); }}"));
    desk.write("c/d-mistyped.cpp", format!("{HEADER}int main() {{ std::vector<int>().push_back(\"x\"); }}"));
    desk.write("c/e-no-include.cpp", format!("// bits/stdc++.h\n{MAIN}"));
    desk.write(
        "c/f-macro-first.cpp",
        format!("#define NDEBUG\n{HEADER}#include <cassert>\nint main() {{ assert(0); puts(\"7\"); }}"),
    );

    let without = outcomes(&desk, &["c", "--languages", "off.yaml"]);
    assert_eq!(
        without.iter().map(|[_, verdict, _]| verdict.as_str().unwrap()).collect::<Vec<_>>(),
        ["AC", "AC", "AC", "CE", "CE", "AC"]
    );
    outcomes(&desk, &["c/a-plain.cpp"]);
    assert!(compiled_headers(&desk).is_empty(), "one program does not pay for a header");
    assert_eq!(outcomes(&desk, &["c", "-j1"]), without);

    // Only the precompiled file can get a build past this, which shows that it is used.
    let [compiled] = &compiled_headers(&desk)[..] else { panic!("there is not one header") };
    std::fs::write(compiled.with_extension(""), "#include_next <bits/stdc++.h>\n#define cout cerr\n").unwrap();
    assert_eq!(outcomes(&desk, &["c/a-plain.cpp"])[0][1], "AC");
    std::fs::write(compiled, "damaged").unwrap();
    assert_eq!(outcomes(&desk, &["c/a-plain.cpp"])[0][1], "WA");
    std::fs::write(compiled.with_extension(""), "#error damaged too\n").unwrap();
    assert_eq!(outcomes(&desk, &["c/a-plain.cpp"])[0][1], "AC");
}
