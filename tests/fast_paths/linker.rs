//! A faster linker.

use crate::{grade, need, same_either_way, sevens, verdicts};

/// Right only if gold linked it, since gold names itself in what it makes.
const IF_BY_GOLD: &str = r#"
#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>
char self[1 << 20], mark[] = "Gold-version";
int main(int count, char **arguments) {
    size_t size = fread(self, 1, sizeof self, fopen(arguments[0], "rb"));
    mark[0] = 'g';
    puts(memmem(self, size, mark, strlen(mark)) ? "7" : "another linker");
}"#;

#[test]
fn errors_and_warnings_are_the_default_linkers() {
    need!("gcc", "ld.gold");
    let desk = sevens();
    desk.write(
        "class/a.c",
        "#include <stdio.h>\n#include <math.h>\nint main(int n) { printf(\"%g\", cbrt(n * 343)); }",
    );
    desk.write("class/b-undefined.c", "int seven(void);\nint main() { return seven(); }");
    desk.write("class/c-no-main.c", "int mian() { return 0; }");
    desk.write("class/d-gets.c", "char *gets(char *);\nint main() { char line[9]; gets(line); }");
    let graded = same_either_way(&desk).says("undefined reference to `seven'").says("is dangerous");
    assert_eq!(verdicts(&graded), "AC CE CE WA");
}

#[test]
fn it_is_used_only_where_it_is_installed_and_works() {
    need!("gcc", "ld.gold");
    let desk = sevens();
    desk.write("s.c", IF_BY_GOLD);
    assert_eq!(verdicts(&grade(&desk, &["s.c"])), "AC");
    desk.write("other.yaml", "c: {linkers: [absent, gold]}");
    assert_eq!(verdicts(&grade(&desk, &["s.c", "--languages", "other.yaml"])), "AC");

    let gcc = which::which("gcc").unwrap();
    desk.script("tools/bin/gcc", &format!("exec {} \"$@\"", gcc.display())).write("other.yaml", "c: {linkers: [lld]}");
    desk.script("tools/bin/ld.lld", "exec ld.gold \"$@\"");
    assert_eq!(verdicts(&grade(&desk, &["s.c", "--languages", "other.yaml"])), "AC");
    desk.script("tools/bin/ld.lld", "exit 1");
    grade(&desk, &["s.c", "--languages", "other.yaml"]).exits(1).says("another linker");

    desk.write("p.yaml", desk.read("p.yaml") + "\nflags: {c: [-fuse-ld=bfd]}");
    grade(&desk, &["s.c"]).exits(1).says("another linker");
}

#[test]
fn a_build_finds_nothing_of_the_one_before_it() {
    need!("gcc", "ld.gold");
    let desk = sevens();
    let main = "#include <stdio.h>\nint main() { printf(\"%d\", SEVEN); }";
    for (student, seven) in [("a", "7"), ("c", "8 - 1"), ("e", "9 - 2")] {
        desk.write(&format!("class/{student}/seven.h"), format!("#define SEVEN {seven}"));
        desk.write(&format!("class/{student}/main.c"), format!("#include \"seven.h\"\n{main}"));
    }
    desk.write("class/b/main.c", format!("#include \"seven.h\"\n{main}"));
    desk.write("class/d/main.c", format!("#define SEVEN 7\nasm(\".incbin \\\"../out/program\\\"\");\n{main}"));
    assert_eq!(verdicts(&grade(&desk, &["class"])), "AC CE AC CE AC");
}
