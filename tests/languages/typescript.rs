//! TypeScript's functions, and which files make a TypeScript program.

use crate::*;

#[test]
fn the_ways_to_write_a_function() {
    need!("tsc", "node");
    let example = "interface Pair { a: number }\nconsole.log(twoSum([], 0));\nthrow new Error('an example');
function twoSum(nums: number[], goal: number): number[] { return [0, 1]; }";
    let module = "const both = await Promise.resolve([0, 1]);
export namespace Sums { export function twoSum(nums: number[], goal: number) { return both; } }";
    let crash = "type Unused = {\n  a: number;\n};\nfunction twoSum(nums: any, goal: number): number[] {\n  return nums.no.such;\n}";
    assert_class(
        TWO_SUM,
        &[],
        &[
            ("example.ts.txt", &[("", example)], "AC", &[]),
            ("module.ts", &[("", module)], "AC", &[]),
            ("crash.ts", &[("", crash)], "RE", &["TypeError", "crash.ts:5"]),
            (
                "error.ts",
                &[("", "function twoSum(a: number[], b: number): number[] {\nreturn b; }")],
                "CE",
                &["error.ts(2,1)"],
            ),
        ],
    );
}

const MAIN: &str = "import * as fs from 'fs';\nimport { double } from './numbers';
console.log(double(Number(fs.readFileSync(0, 'utf8'))));";
const DOUBLE: &str = "export const double = (n: number): number => n * 2;\n";

#[test]
fn a_program_is_a_script_and_what_it_imports() {
    need!("tsc", "node");
    let files = [
        ("src/a.ts", "console.log(require('fs').readFileSync(0, 'utf8'));"),
        ("src/b.ts", MAIN),
        ("src/numbers/index.ts", "export const { double } = require('./double');"),
        ("src/numbers/double.ts", DOUBLE),
        ("src/numbers.test.ts", "import { it } from 'vitest';\nit('works', () => {});"),
    ];
    assert_class(DOUBLING, &[], &[("a", &files, "AC", &["b.ts"]), ("b", &[("a.ts", "let (")], "CE", &["a.ts(1,"])]);
}

#[test]
fn the_teachers_main_silences_the_students() {
    need!("tsc", "node");
    let leftover = format!("{DOUBLE}console.log(double(+require('fs').readFileSync(0, 'utf8') + 1));");
    let students: [Student; 2] = [
        ("leftover", &[("numbers.ts", &leftover)], "AC", &[]),
        ("error", &[("numbers.ts", "export const double = (n: number): string => n;")], "CE", &["numbers.ts(1,"]),
    ];
    assert_class(&format!("main: start.ts\n{DOUBLING}"), &[("start.ts", MAIN)], &students);
}
