//! TypeScript, without Node's own type declarations.

use crate::*;

const RIGHT: &str =
    "import * as fs from 'fs';\nconst n: number = Number(fs.readFileSync(0, 'utf8'));\nconsole.log(n * 2);\n";
const READLINE: &str = "import { createInterface, Interface } from 'node:readline';\nimport { twice } from './lib/maths';\n\
    const lines: Interface = createInterface({ input: process.stdin });\n\
    lines.on('line', line => process.stdout.write(`${[...new Set(line.split(' ').map(Number))].map(twice)[0]}\\n`));\n";
const REQUIRE: &str = "declare const require: any;\nconst process = require('process');\n\
    if (require.main === module) console.log(require('fs').readFileSync('/dev/stdin', 'utf8') * 2);\n";
const AWAIT: &str = "import readline from 'readline';\n\
    for await (const line of readline.createInterface({ input: process.stdin })) console.log(Number(line) * 2);\n";

#[test]
fn typescript() {
    need!("tsc", "node");
    let down = "function down(n: number): number { return n == 0 ? 0 : down(n - 1) + 1; }\n";
    let (deep, too_deep) = (format!("{down}console.log(down(500000) - 499958);"), format!("{down}down(1e8);"));
    let mut students = Basics {
        file: "main.ts",
        right: RIGHT,
        wrong: "console.log(41);",
        broken: "const n: number = ;",
        crash: ("interface A {\n  a: number;\n}\nthrow new Error('no');\n", "main.ts:4"),
        large: "console.log(new Uint8Array(600 << 20).fill(1).length);",
        deep: &deep,
        too_deep: (&too_deep, "RE"),
    }
    .students();
    let project = [
        ("src/index.ts", READLINE),
        ("src/lib/maths.ts", "export const twice = (n: number) => n * 2;"),
        ("src/package.json", r#"{"type": "module"}"#),
        ("tsconfig.json", "{}"),
    ];
    students.extend([
        student("project", "AC", &project),
        student("require", "AC", &[("-my lab.ts", REQUIRE)]),
        student("await", "AC", &[("main.ts.txt", AWAIT)]),
        student("rare", "JE", &[("main.ts", "import { truncateSync } from 'fs';\nconsole.log(42);")]).saying("no type"),
        student("types", "CE", &[("main.ts", "const n: number = '42';\nconsole.log(n);")]).saying("TS2322"),
    ]);
    check("typescript", &[], &students);
}
