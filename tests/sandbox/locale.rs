//! Programs have an American English locale, whatever the grader has.

use serde_json::json;

use crate::need;
use crate::stage::{Level, stage_at};
use crate::support::Finished;

fn prints(name: &str, source: &str, expected: &str) {
    for stage in [Level::Full, Level::Landlock, Level::Off].into_iter().filter_map(stage_at) {
        let problem = json!({"checker": "lines", "cases": [{"input": "", "expected": expected}]});
        stage.desk.write(name, source).write("problem/problem.yaml", problem.to_string());
        Finished::of(stage.grader(name).env("LC_ALL", "de_DE.UTF-8")).exits(0);
    }
}

#[test]
fn python_formats_numbers_money_and_dates() {
    need!("python3");
    let source = "import locale, time\n\
        for name in 'en_US.UTF-8', 'en_US.utf8', 'en_US', '':\n    locale.setlocale(locale.LC_ALL, name)\n\
        print(f'{1234567:n}', locale.currency(-1234.5, grouping=True), locale.atof('1,000.5'), 'é'.upper())\n\
        print(time.strftime('%x %X', time.gmtime(86400)), locale.setlocale(locale.LC_ALL, 'C.UTF-8'))\n";
    prints("main.py", source, "1,234,567 -$1,234.50 1000.5 É\n01/02/1970 12:00:00 AM C.UTF-8");
}

#[test]
fn c_groups_digits_only_after_setlocale() {
    need!("gcc");
    let source = r#"#include <locale.h>
        #include <stdio.h>
        int main(void) {
            printf("%'d ", 1234567);
            printf("%s ", setlocale(LC_ALL, "en_US.UTF-8"));
            printf("%'.2f %ls\n", 1234.5, L"é");
        }"#;
    prints("main.c", source, "1234567 en_US.UTF-8 1,234.50 é");
}

#[test]
fn cpp_has_the_named_locale_and_the_user_s() {
    need!("g++");
    let source = r#"#include <iomanip>
        #include <iostream>
        int main() {
            for (auto name : {"en_US.UTF-8", ""}) {
                std::cout.imbue(std::locale(name));
                std::cout << 1234567 << ' ' << std::showbase << std::put_money(123450) << '\n';
            }
        }"#;
    prints("main.cpp", source, "1,234,567 $1,234.50\n1,234,567 $1,234.50");
}

#[test]
fn node_formats_as_in_the_united_states() {
    need!("node");
    let source = "console.log((1234567.5).toLocaleString(), Intl.DateTimeFormat().resolvedOptions().locale);";
    prints("main.js", source, "1,234,567.5 en-US");
}
