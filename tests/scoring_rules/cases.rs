//! What a case gives a program, how its output is compared, and what a student is shown of it.

use crate::support::{Desk, field};
use crate::{LEGACY, NEWER, failing, need, of_cases, package};

#[test]
fn a_case_s_arguments_are_its_own_or_its_group_s() {
    let desk = package(NEWER, &[]);
    desk.write("p/data/secret/test_group.yaml", "args: [-n, two words]");
    desk.write("p/data/secret/own.yaml", "args: ['$HOME', '', 7]").write("p/data/secret/none.yaml", "args: []");
    for (case, answer) in [("secret/x/1", "[-n][two words]"), ("secret/own", "[$HOME][][7]"), ("secret/none", "")] {
        desk.write(&format!("p/data/{case}.in"), "").write(&format!("p/data/{case}.ans"), answer);
    }
    desk.script("show", "for word; do printf '[%s]' \"$word\"; done").grade(&["p", "show"]).exits(0);
    desk.write("p/data/secret/own.yaml", "args: [other]");
    assert_eq!(desk.grade(&["p", "show"]).verdicts("show"), "AC WA AC");
}

/// Each case names a file, and expects its bytes as numbers.
fn with_files() -> Desk {
    let desk = package(NEWER, &[]);
    let library = [&b"\x7fELF\x02\x01\x01"[..], &[0; 9], b"\x03\0\x3e\0"].concat();
    let files: [(&str, &str, &[u8]); 5] = [
        ("data/secret/0.files", "in/image.bin", b"\xff\xfe\r\nz\x81"),
        ("data/secret/1.files", "table.txt", b"the case's\r\n"),
        ("include/default", "table.txt", b"included\r\n"),
        ("include/default", "more/image.bin", b"\xef\xbb\xbf\r\n\x80"),
        ("include/default", "library.so", &library),
    ];
    for (case, (folder, name, bytes)) in files.into_iter().enumerate() {
        let numbers: String = bytes.iter().map(|byte| format!("{byte} ")).collect();
        desk.write(&format!("p/{folder}/{name}"), bytes).write(&format!("p/data/secret/{case}.ans"), numbers);
        desk.write(&format!("p/data/secret/{case}.yaml"), format!("args: [{name}]"));
        desk.write(&format!("p/data/secret/{case}.in"), "");
    }
    desk
}

#[test]
fn a_case_s_files_and_included_files_reach_the_working_folder_unchanged() {
    need!("python3", "gcc", "javac", "node");
    let desk = with_files();
    desk.write("class/a.py", "import sys\nprint(*open(sys.argv[1], 'rb').read())\n");
    desk.write(
        "class/b.c",
        "#include <stdio.h>\nint main(int n, char **words) { FILE *file = fopen(words[1], \"rb\");\n\
         for (int byte; (byte = fgetc(file)) != EOF;) printf(\"%d \", byte); }\n",
    );
    desk.write(
        "class/C.java",
        "import java.nio.file.*;\nclass C { public static void main(String[] words) throws Exception {\n\
         for (byte it : Files.readAllBytes(Paths.get(words[0]))) System.out.println(it & 255); } }\n",
    );
    desk.write("class/d.js", "console.log([...require('fs').readFileSync(process.argv[2])].join(' '));\n");
    let graded = desk.grade(&["p", "class/a.py", "class/b.c", "class/C.java", "class/d.js"]).exits(0);
    assert_eq!(graded.verdicts("class/C.java"), "AC AC AC AC AC");
    desk.write("p/data/secret/0.files/in/image.bin", "changed");
    assert_eq!(desk.grade(&["p", "class/a.py"]).verdicts("class/a.py"), "WA AC AC AC AC");
}

#[test]
fn a_case_s_files_are_limited_and_stay_with_their_case() {
    let desk = package(NEWER, &["secret/1", "secret/2"]);
    std::fs::create_dir_all(desk.path("p/data/secret/1.files/empty")).unwrap();
    desk.script("look", "read line; [ -d empty ] && echo $line; exit 0");
    assert_eq!(desk.grade(&["p", "look"]).verdicts("look"), "AC WA");
    // The file is sparse, and takes no room.
    std::fs::File::create(desk.path("p/data/secret/1.files/large")).unwrap().set_len((256 << 20) + 1).unwrap();
    desk.grade(&["p", "look"]).exits(2).says("1.files: a case's files may have at most 256 MiB");
}

#[test]
fn regen_gives_the_reference_a_case_s_arguments_and_files() {
    let desk = package(NEWER, &["secret/1"]);
    desk.write("p/data/secret/1.yaml", "args: [word]").write("p/data/secret/1.files/word", "fresh\n");
    desk.script("p/submissions/accepted/a/run", "read line < $1; echo $line").run(&["regen", "p"]).exits(0);
    assert_eq!(desk.read("p/data/secret/1.ans"), "fresh\n");
}

#[test]
fn included_files_do_not_count_towards_the_size_of_code() {
    need!("python3");
    let desk = package(&format!("{NEWER}limits: {{code: 1}}"), &["secret/1"]);
    desk.write("p/include/python3/helper.py", format!("{}read = input\n", "# padding\n".repeat(200)));
    desk.write("a.py", "from helper import read\nprint(read())\n").grade(&["p", "a.py"]).exits(0);
}

#[test]
fn the_default_validator_splits_and_compares_as_the_format_says() {
    let rows = [
        ("", "a b c d e", "\\ta\\fb\\vc\\rd\\n\\ne", "AC"),
        ("", "a b", "a", "WA"),
        ("", "a", "a b", "WA"),
        ("", "é", "É", "WA"),
        ("space_change_sensitive", "a b\n", "a\\tb\\n", "WA"),
        ("space_change_sensitive", "a b\n", "a b", "WA"),
        ("space_change_sensitive", "a b\n", " a b\\n", "WA"),
        ("float_tolerance, 0", "0.0314 5 0.5 7", "3.14000000E-2 +5. .5 7.0", "AC"),
        ("float_absolute_tolerance, 1", "200", "201", "AC"),
        ("float_relative_tolerance, 0.5", "-10", "-15", "AC"),
        ("float_relative_tolerance, 0.5", "10", "20", "WA"),
        ("float_relative_tolerance, 0.1, float_absolute_tolerance, 1", "1 100", "2 110", "AC"),
        ("float_tolerance, 0.1", "16", "0x10", "WA"),
        ("float_tolerance, 0.1", "1", "1x", "WA"),
        ("float_tolerance, 0.1", "inf", "infinity", "WA"),
        ("float_tolerance, 0.1", "nan word", "NaN WORD", "AC"),
        ("float_tolerance, 0.1, case_sensitive", "1e3", "1E3", "AC"),
    ];
    let desk = package(NEWER, &[]);
    for (index, (flags, answer, output, _)) in rows.iter().enumerate() {
        let case = format!("p/data/secret/{index:02}");
        desk.write(&format!("{case}.yaml"), format!("output_validator_args: [{flags}]\nargs: ['{output}']"));
        desk.write(&format!("{case}.in"), "").write(&format!("{case}.ans"), answer);
    }
    desk.script("print", "printf %b \"$1\"");
    assert_eq!(desk.grade(&["p", "print"]).verdicts("print"), rows.map(|row| row.3).join(" "));
}

#[test]
fn a_hint_reaches_a_student_who_fails_a_case_with_full_feedback() {
    let desk = package(NEWER, &["secret/1", "secret/2"]);
    desk.write("p/data/secret/1.yaml", "hint: Think of zero.\nfull_feedback: true\ndescription: For judges.");
    failing(desk.write("p/data/secret/2.yaml", "hint: The answer is 2."), "s", "*", "none");
    desk.run(&["grade", "p", "s", "--gradescope", "out.json"]).exits(1);
    let shown = desk.read("out.json");
    assert!(shown.contains("Think of zero.") && !shown.contains("is 2.") && !shown.contains("For judges"), "{shown}");

    let desk = package(LEGACY, &["sample/1"]);
    failing(desk.write("p/data/sample/1.hint", "Mind the end.\r\n"), "s", "*", "none");
    assert_eq!(field(&desk.grade(&["p", "s"]), "s", 0, "hint"), "Mind the end.");
}

#[test]
fn a_case_is_hidden_where_the_package_would_not_show_its_files() {
    let desk = package(NEWER, &["sample/1", "sample/2", "sample/3", "sample/4", "secret/1", "secret/open/1"]);
    desk.write("p/data/sample/2.yaml", "full_feedback: false");
    desk.write("p/data/sample/3.in.statement", "").write("p/data/sample/4.interaction", "");
    desk.write("p/data/secret/open/test_group.yaml", "full_feedback: true");
    assert_eq!(of_cases(&desk.grade(&["p", "echo"]), "hidden").join(" "), "false true true true true false");

    let desk = package("validation: custom interactive", &["sample/1"]);
    desk.script("p/output_validators/talk/run", "echo hi; read reply; exit 42");
    assert_eq!(of_cases(&desk.grade(&["p", "echo"]), "hidden"), ["true"]);
}

#[test]
fn a_fault_among_the_self_tests_does_not_keep_a_package_from_opening() {
    let desk = package(NEWER, &["secret/1"]);
    desk.write("p/data/invalid_input/1.in", "").write("p/data/invalid_input/1.yaml", "colour: red");
    assert_eq!(of_cases(&desk.grade(&["p", "echo"]).exits(0), "name"), ["secret/1"]);
    desk.run(&["verify", "p"]).says("not tried on data/invalid_input").says("unknown key `colour`");
}
