//! Calls a C function, whose arrays come with their lengths in one of several customary orders.

use super::cpp::Drivers;
use super::start::{DRIVER, Start, depth, leaf_name};
use crate::language::layout::Layout;
use crate::model::{Parameter, Signature, Type};
use crate::source::Function;

const RUNTIME: &str = include_str!("../drivers/driver.h");
const MOST_PARAMETERS: usize = 24;

/// One parameter as the student declared it.
struct Declared {
    /// The type below all pointers and arrays, such as `unsigned char`.
    base: String,
    /// How many pointers and arrays there are.
    levels: usize,
    /// The length of a row, where rows lie one after another, as in `int grid[][500]`.
    row: Option<String>,
    name: String,
}

impl Declared {
    fn new(tokens: &[String]) -> Self {
        let words: Vec<&str> = tokens.iter().map(String::as_str).collect();
        let (front, brackets) = words.split_at(words.iter().position(|&word| word == "[").unwrap_or(words.len()));
        let is_type = |word: &&str| !matches!(*word, "*" | "(" | ")" | "const" | "restrict" | "register" | "volatile");
        let mut base: Vec<&str> = front.iter().copied().filter(is_type).collect();
        let name = base.pop().unwrap_or("").to_owned();
        let arrays = brackets.iter().filter(|&&word| word == "[").count();
        let last = brackets.rsplit(|&word| word == "[").next().unwrap_or(&[]);
        let row = (arrays > 1 || front.contains(&"(")).then(|| last[..last.len().saturating_sub(1)].join(" "));
        Self { base: base.join(" "), levels: arrays + front.iter().filter(|&&word| word == "*").count(), row, name }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Value,
    Length,
    /// The length of the first row.
    Width,
    /// An array of the lengths of the rows.
    Widths,
}

fn orders(depth: usize) -> &'static [&'static [Role]] {
    use Role::{Length, Value, Width, Widths};
    match depth {
        0 => &[&[Value]],
        1 => &[&[Value, Length], &[Length, Value], &[Value]],
        2 => &[
            &[Value, Length, Widths],
            &[Value, Length, Width],
            &[Length, Width, Value],
            &[Value, Length],
            &[Length, Value],
            &[Value],
        ],
        _ => &[],
    }
}

/// For each declared parameter, which of the signature's it serves and how.
fn assign(declared: &[Declared], wanted: &[Parameter], number: usize) -> Option<Vec<(usize, Role)>> {
    let Some(parameter) = wanted.get(number) else { return declared.is_empty().then(Vec::new) };
    let levels = depth(&parameter.kind) + usize::from(*parameter.kind.leaf() == Type::String);
    let fits = |(role, declared): (&Role, &Declared)| match role {
        Role::Value => declared.levels == levels && (declared.row.is_none() || depth(&parameter.kind) == levels),
        Role::Length | Role::Width => declared.levels == 0,
        Role::Widths => declared.levels == 1,
    };
    orders(depth(&parameter.kind)).iter().find_map(|order| {
        let (own, rest) = declared.split_at_checked(order.len())?;
        let rest = order.iter().zip(own).all(fits).then(|| assign(rest, wanted, number + 1))??;
        Some(order.iter().map(|&role| (number, role)).chain(rest).collect())
    })
}

/// The statements that read the arguments, call `function` and print its result, if its parameters allow.
pub fn call(function: &Function, signature: &Signature) -> Option<String> {
    let declared: Vec<_> = function.parameters.iter().map(|words| Declared::new(words)).collect();
    // An array comes back with its length, and its rows' lengths, through pointers at the end.
    let returned = depth(&signature.returns);
    let (inputs, outputs) = declared.split_at(declared.len().checked_sub(returned)?);
    if returned > 2
        || declared.len() > MOST_PARAMETERS
        || outputs.iter().zip(1..).any(|(out, levels)| out.levels != levels)
    {
        return None;
    }
    let roles = assign(inputs, &signature.parameters, 0)?;
    let mut lines = Vec::new();
    let mut arguments = Vec::new();
    for (declared, &(number, role)) in inputs.iter().zip(&roles) {
        let (parameter, value) = (&signature.parameters[number], format!("{DRIVER}{number}"));
        arguments.push(match (role, &declared.row) {
            (Role::Value, Some(row)) => {
                // A row's length is either a constant or an earlier parameter.
                let is_variable = inputs.iter().any(|other| other.name == *row);
                let row = if is_variable { format!("{value}_widths[0]") } else { row.clone() };
                format!("{DRIVER}flatten({value}, {value}_length, {value}_widths, ({row}), sizeof **{value})")
            }
            (Role::Value, None) if declared.levels > 0 => format!("(void *){value}"),
            (Role::Value, None) => value.clone(),
            (Role::Length, _) => format!("{value}_length"),
            (Role::Width, _) => format!("{value}_widths[0]"),
            (Role::Widths, _) => format!("{value}_widths"),
        });
        if role == Role::Value {
            let leaf = leaf_name(&parameter.kind);
            let base = if leaf == "string" { format!("{DRIVER}text") } else { declared.base.clone() };
            let (depth, square) = (depth(&parameter.kind), u8::from(parameter.square));
            lines.push(format!("{DRIVER}READ{depth}({value}, {base}, {DRIVER}read_{leaf}, {square})"));
        }
    }
    arguments.extend(["rows", "columns"].iter().take(returned).map(|size| format!("(void *)&{DRIVER}{size}")));
    let call = format!("{}({})", function.name, arguments.join(", "));
    lines.push(format!("{DRIVER}SHOW{returned}({call}, {DRIVER}SHOW_{})", leaf_name(&signature.returns)));
    Some(lines.join("\n"))
}

/// The first has the usual includes. The second lacks them, for a file whose own names they clash with.
pub fn drivers(function: &Function, signature: &Signature) -> Drivers {
    const USUAL: [&str; 8] = ["assert", "ctype", "limits", "math", "stdbool", "stdint", "stdlib", "string"];
    let includes: String = USUAL.iter().map(|header| format!("#include <{header}.h>\n")).collect();
    let before = format!("#line 1 \"{DRIVER}\"\n{RUNTIME}");
    let after = format!("void {DRIVER}start(void) {{\n{}\n}}", call(function, signature).unwrap_or_default());
    vec![(format!("{includes}{before}"), after.clone()), (before, after)]
}

/// `void main` leaves a chance value as the exit code, which would fail a right program, so another `main` calls it.
pub fn end_void_main_well(start: &Start, layout: &mut Layout) {
    let code = start.entry;
    let main = code.facts.functions.iter().find(|function| function.name == "main" && function.returns_void);
    if let Some(main) = main.filter(|_| start.call.is_none()) {
        let (before, after) = code.text.split_at(main.name_at);
        let call = format!("((void (*)(int, char **)){DRIVER}main)({DRIVER}count, {DRIVER}words)");
        let main = format!("#undef int\nint main(int {DRIVER}count, char **{DRIVER}words) {{ {call}; return 0; }}");
        layout.write(&code.name, format!("{before}{DRIVER}{after}\n\n{main}\n"));
        layout.renames.push((format!("{DRIVER}main"), "main".into()));
    }
}
