//! The names that the format ignores, and the order of those that it does not.

use std::io::Write;

use crate::support::Desk;
use crate::{ECHO, LEGACY, NEWER, need, of_cases, package};

#[test]
fn ignored_cases_and_groups_are_left_out_with_one_warning() {
    let ignored = ["secret/1 (copy)", "secret/-2", "secret/.3", "secret/old cases/4", "secret/é"];
    for settings in [LEGACY, NEWER] {
        let desk = package(settings, &[&ignored[..], &["secret/_ok.1-a"]].concat());
        desk.write("p/data/secret/._ok.in", "").write("p/data/.gitignore", "").write("p/data/secret/my notes.txt", "");
        let graded = desk.grade(&["p", "echo"]).exits(0);
        assert_eq!(of_cases(&graded, "name"), ["secret/_ok.1-a"]);
        let names = "p/data/secret/-2.in, data/secret/.3.in, data/secret/1 (copy).in, data/secret/old cases, \
                     data/secret/é.in: ignored, as a name";
        assert!(graded.json()["notes"][0].as_str().unwrap().starts_with(names), "{}", graded.stderr);
    }
}

#[test]
fn a_refusal_names_the_ignored_files_that_may_be_its_cause() {
    package(LEGACY, &["secret/case 1"]).grade(&["p", "echo"]).exits(2).says("has no cases").says("case 1.in: ignored");
}

#[test]
fn ignored_files_are_no_part_of_a_program_or_of_a_working_folder() {
    need!("gcc", "bash");
    let desk = package(NEWER, &["secret/1"]);
    desk.write("p/output_validator/check.c", "int main(void) { return 42; }");
    desk.write("p/output_validator/check (old).c", "int main(void) { return 43; }");
    desk.write("p/include/default/kept", "").write("p/include/default/not kept", "");
    desk.write("p/data/secret/1.files/too", "").write("p/data/secret/1.files/-not", "");
    desk.script("p/submissions/accepted/list/main.sh", "set -- [kn]* [t-]*; [ \"$*\" = 'kept too' ]");
    desk.script("p/submissions/accepted/list/no+t", "").script("p/submissions/accepted/a copy/run", "exit 1");
    let graded = desk.grade(&["p"]).exits(0).says("1.files/-not, submissions/accepted/a copy, ").says("not kept");
    assert_eq!(graded.json()["results"].as_array().unwrap().len(), 1);
}

#[test]
fn cases_and_groups_are_in_the_order_of_their_names() {
    let cases = ["secret/B", "secret/a-1", "secret/a.b", "secret/a/1", "secret/b", "secret/b-1", "secret/b.in"];
    assert_eq!(of_cases(&package(NEWER, &cases).grade(&["p", "echo"]), "name"), cases);
    // A legacy folder is a group, which goes by its own name.
    assert_eq!(of_cases(&package(LEGACY, &cases).grade(&["p", "echo"]), "name")[1..3], ["secret/a/1", "secret/a-1"]);
}

#[test]
fn a_kpp_file_is_a_zip() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in [(".timelimit", "5"), ("data/secret/1.in", "1\n"), ("data/secret/1.ans", "1\n")] {
        zip.start_file(format!("hello/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    let desk = Desk::new();
    desk.write("hello.kpp", zip.finish().unwrap().into_inner()).script("echo", ECHO);
    assert_eq!(desk.grade(&["hello.kpp", "echo"]).exits(0).result("echo")["problem"], "hello");
}
