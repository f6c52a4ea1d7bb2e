//! C#, with Mono and with the .NET SDK.

use crate::*;

const TOP_LEVEL: &str =
    "var n = int.Parse(Console.ReadLine()!);\nList<int> both = new() { n, n };\nConsole.WriteLine(both.Sum());\n";

fn program(members: &str, main: &str) -> &'static str {
    format!("using System;\nclass Program {{\n{members}\nstatic void Main() {{ {main} }}\n}}\n").leak()
}

fn students() -> Vec<Student<'static>> {
    let right = program("", "Console.WriteLine(int.Parse(Console.ReadLine()) * 2);");
    let down = "static int Down(int n) { return n == 0 ? 0 : Down(n - 1) % 1000000007 + 1; }";
    let mut students = Basics {
        file: "Program.cs",
        right,
        wrong: program("", "Console.WriteLine(41);"),
        broken: program("", "Console.WriteLine(42)"),
        crash: (program("", "throw new InvalidOperationException(\"no\");"), "Program.cs:"),
        large: program("", "var all = new byte[600][]; for (int i = 0; i < 600; i++) { all[i] = new byte[1 << 20]; for (int j = 0; j < 1 << 20; j += 512) all[i][j] = 1; } Console.WriteLine(all.Length);"),
        deep: program(down, "Console.WriteLine(Down(1000000) - 1000000 + 42);"),
        too_deep: (program(down, "Console.WriteLine(Down(100000000));"), "MLE"),
    }
    .students();
    let calls = program("", "Console.WriteLine(Lab.Maths.Twice(int.Parse(Console.ReadLine())));");
    let helper = "namespace Lab { static class Maths { public static System.Numerics.BigInteger Twice(int n) { return n * 2; } } }";
    let garbage = "var kept = new byte[150][]; for (int i = 0; i < 2000; i++) { var b = new byte[1 << 20]; \
                   for (int j = 0; j < b.Length; j += 4096) b[j] = 1; kept[i % 150] = b; } Console.WriteLine(42);";
    students.extend([
        student("files", "AC", &[("Program.cs", calls), ("Lab/Maths.cs", helper)]),
        student("odd_name", "AC", &[("-my lab.cs", right)]),
        student(
            "money",
            "AC",
            &[("Program.cs", program("", "Console.WriteLine($\"{1.5:C}\" == \"$1.50\" ? 42 : 0);"))],
        ),
        student("garbage", "AC", &[("Program.cs", program("", garbage))]),
    ]);
    students
}

#[test]
fn mono() {
    need!("mcs", "mono");
    let table = Desk::new();
    table.write("table.yaml", "csharp: {tool: [no-such-dotnet]}");
    let mut students = students();
    students.push(student("later", "JE", &[("Program.cs", TOP_LEVEL)]).saying("install the .NET SDK"));
    let (_, graded) = check("csharp", &["--languages", table.path("table.yaml").to_str().unwrap()], &students);
    graded.says("C# is built with Mono");
}

#[test]
#[ignore = ".ci/languages installs the .NET SDK and runs this"]
fn dotnet() {
    need!("dotnet");
    let mut students = students();
    students.push(student("later", "AC", &[("Program.cs", TOP_LEVEL)]).saying("dotnet"));
    let waits = program("", "Console.WriteLine(42); Console.ReadKey();");
    students.push(student("key", "RE", &[("Program.cs", waits)]).saying("right but for a closing"));
    let (_, graded) = check("csharp", &[], &students);
    assert!(!graded.stdout.contains("Mono"));
}
