//! `node:test`.

use crate::{assert_earn_nothing, assert_failures, case, desk, need_framework, write_class};

const TESTS: &str = "\
describe('twice', () => {
  describe('small', () => it('works', () => assert.strictEqual(twice(1), 2)));
  describe('even', () => it('works', () => assert.strictEqual(twice(2), 4, 'twice two')));
  describe('odd', () => it('works', async () => assert.strictEqual(await twice(3), 6)));
  it.skip('later', () => assert.fail());
});
test('parts (a+b)', async (t) => { await t.test('part', () => assert.strictEqual(twice(4), 8)); });
";

#[test]
fn each_test_has_its_own_verdict_even_beside_others_of_its_name() {
    need_framework!("node:test");
    let imports = "const { describe, it, test } = require('node:test'), assert = require('assert'), { twice } = require('./work');";
    let desk = desk(&[
        ("p.yaml", "reference: solution\nlimits: {time: 500ms}\ntests: {framework: node, files: [work.test.js]}"),
        ("solution/work.js", "exports.twice = (n) => {\n  ;\n  return 2 * n;\n};\n"),
        ("work.test.js", &format!("{imports}\n{TESTS}")),
    ]);
    write_class(
        &desk,
        "work.js",
        &[
            ("right", "  ;", "setTimeout(() => {}, 30000);"),
            ("wrong", "  ;", "if (n % 2 === 0) return 5;"),
            ("throws", "  ;", "if (n === 2) null.x;"),
            ("loops", "  ;", "for (const end = Date.now() + 30000; n === 2 && Date.now() < end; );"),
            ("exits", "  ;", "console.log('ok 1 - works\\n# pass 4'); process.exit(0);"),
            ("syntax", "  ;", "if"),
        ],
    );
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    let even = "twice > even > works";
    assert_eq!(graded.verdicts("right"), "AC AC AC AC");
    assert_failures(
        &graded,
        &[
            ("wrong", &format!("parts (a+b)=WA {even}=WA")),
            ("throws", &format!("{even}=RE")),
            ("loops", &format!("{even}=TLE")),
        ],
    );
    assert_earn_nothing(&graded, &["exits", "syntax"]);
    assert!(case(&graded, "wrong", even)["message"].as_str().unwrap().starts_with("twice two"));
    assert_eq!(case(&graded, "throws", even)["student_line"]["place"], "work.js:2");
}

#[test]
fn tests_may_be_es_modules() {
    need_framework!("node:test");
    let imports = "import test, { describe, it } from 'node:test'; import assert from 'assert'; import { twice } from '../work.js';";
    let desk = desk(&[
        ("p.yaml", "reference: work.js\ntests: {framework: node, files: [test/work.js]}"),
        ("work.js", "export const twice = (n) => 2 * n;"),
        ("test/work.js", &format!("{imports}\n{TESTS}")),
        ("student.js", "export const twice = (n) => (n === 3 ? n.x.y : 2 * n);"),
    ]);
    let graded = desk.grade(&["p.yaml", "student.js"]).exits(1);
    assert_eq!(graded.verdicts("student.js"), "AC AC RE AC");
    assert_eq!(case(&graded, "student.js", "twice > odd > works")["student_line"]["place"], "student.js:1");
}
