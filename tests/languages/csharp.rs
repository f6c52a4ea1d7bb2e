//! The functions of C#, and which files make a C# program. It is built by the .NET SDK if there is one, or else by Mono.

use crate::*;

#[test]
fn the_ways_to_write_a_function() {
    need!("mcs");
    let own_main = "#define LOCAL\n#if DEBUG\nusing System;\n#endif\n#region Mine\nusing System.Text;\n#endregion
namespace Homework { class Console2 {} class Program {
    static void Main() { Console.WriteLine(1); }
    static int[] TwoSum(long[] nums, long goal) => null;
    static List<int> TwoSum(int[] nums, int goal) { Console.Write(new StringBuilder()); Console.WriteLine(2); return Enumerable.Range(0, 2).ToList(); }
} }";
    // The driver has types of these names, or uses the library's.
    let bare = "private readonly int[] both = { 0, 1 };\nclass Input {}
public async Task<int[]> TwoSum(int[] nums, int goal) { await Task.Yield(); return BigInteger.One > 0 ? both : null; }";
    let crash = "class Type {} class Array {} class Driver {}
public class Solution {\n    public int[] TwoSum(int[] nums, int goal) {\n        throw new InvalidOperationException();\n    }\n}";
    assert_class(
        TWO_SUM,
        &[],
        &[
            ("main.cs", &[("", own_main)], "AC", &[]),
            ("bare.cs", &[("", bare)], "AC", &[]),
            ("crash.cs", &[("", crash)], "RE", &["InvalidOperationException", "crash.cs:4"]),
            ("error.cs", &[("", "class Solution {\nint[] TwoSum(int[] a, int b) => c; }")], "CE", &["error.cs(2,33)"]),
            ("typo.cs", &[("", "public int[] TwoSun(List<int> a, int b) => null;")], "CE", &["`TwoSun` may be a typo"]),
            ("text.cs", &[("", "class Solution { int[] TwoSum(string a, int b) => null; }")], "RE", &["does not take"]),
        ],
    );
}

fn program(class: &str, value: &str) -> String {
    format!(
        "class {class} {{ static void Main() {{ int n = int.Parse(Console.ReadLine()); Console.WriteLine({value}); }} }}\n"
    )
}

#[test]
fn a_program_is_one_main_and_what_it_uses() {
    need!("mcs");
    let project = [
        ("Program.cs", &*format!("using Tools;\n{}", program("Program", "n.Twice()"))),
        (
            "Tools/Numbers.cs",
            "namespace Tools { static class Numbers { public static int Twice(this int n) => n * Factors.Two;
            static void Main() {} } static partial class Factors { const int One = 1; } }",
        ),
        ("Tools/Factors.cs", "namespace Tools { static partial class Factors { public const int Two = One + One; } }"),
        ("Tests/ProgramTests.cs", "using Xunit; class ProgramTests { [Fact] void Works() {} }"),
        ("obj/Debug/hw.GlobalUsings.g.cs", "global using global::Missing;"),
    ];
    let own_stack = [
        ("Program.cs", &*format!("using System;\nusing Tools;\n{}", program("Program", "new Stack<int>().Size * n"))),
        ("Stack.cs", "namespace Tools { class Stack<T> { public int Size = 2; } }"),
    ];
    // With both branches read, its braces do not match.
    let misparsed =
        "#define A\nusing System;\nclass P {\n#if A\nstatic void Main() {\n#else\nstatic int Main() {\n#endif
Console.WriteLine(int.Parse(Console.ReadLine()) * 2); } }";
    let rivals = [("a.cs", &*program("Program", "n")), ("b.cs", &*program("Program", "n * 2"))];
    let mains = program("First", "n") + &program("Second", "n * 2");
    assert_class(
        DOUBLING,
        &[],
        &[
            ("project", &project, "AC", &[]),
            ("misparsed", &[("a.cs", misparsed)], "AC", &[]),
            ("stack", &own_stack, "AC", &[]),
            ("rivals", &rivals, "AC", &["b.cs"]),
            ("mains", &[("a.cs", &mains)], "AC", &["Second"]),
            ("none", &[("a.cs", "class A { static void main() {} }")], "CE", &["`main` may be a typo for `Main`"]),
        ],
    );
}

#[test]
fn the_teachers_main_takes_the_place_of_the_students() {
    need!("mcs");
    let numbers = "static class Numbers { public static int Twice(int n) => n * 2; }";
    assert_class(
        &format!("main: Start.cs\n{DOUBLING}"),
        &[("Start.cs", &program("Program", "Numbers.Twice(n)"))],
        &[
            ("leftover.cs", &[("", &format!("{numbers}\n{}", program("Program", "n")))], "AC", &[]),
            (
                "namespace.cs",
                &[("", &format!("namespace My.App {{ {numbers}\n{} }}", program("Program", "n")))],
                "AC",
                &[],
            ),
            ("statements.cs", &[("", &format!("Console.WriteLine(0);\n{numbers}"))], "AC", &[]),
        ],
    );
}

#[test]
fn a_function_may_lie_among_top_level_statements() {
    need!("mcs");
    let below = "var nums = new[] { 1 };\nConsole.WriteLine(nums[1]);
class Solution { public int[] TwoSum(int[] nums, int goal) => new[] { 0, 1 }; }";
    let local = "var both = new int[2];\nboth[1] = 1;\nConsole.WriteLine(TwoSum(both, 1));\nreturn;
int[] TwoSum(int[] nums, int goal) => both;";
    // Mono has no top-level statements, and that is no fault of the student's.
    let verdict = if which::which("dotnet").is_ok() { "AC" } else { "JE" };
    let is_static = "Console.WriteLine(1 / args.Length);
static async Task<int[]> TwoSum(int[] nums, int goal) { await Task.Yield(); return [0, 1]; }";
    assert_class(
        TWO_SUM,
        &[],
        &[
            ("below.cs", &[("", below)], "AC", &[]),
            ("local.cs", &[("", local)], verdict, &[]),
            ("static.cs", &[("", is_static)], verdict, &[]),
        ],
    );
}
