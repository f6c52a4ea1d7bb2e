//! Calls a C function, or the functions that stand for a class.

use super::c_parameters::{Declared, Role, assign};
use super::native::Driver;
use super::start::{DRIVER, Start};
use crate::language::layout::Layout;
use crate::model::{Parameter, Signature, Type};
use crate::source::Function;

const RUNTIME: &str = include_str!("../drivers/driver.h");
const LIST_NODE: &str = include_str!("../drivers/nodes/list.h");
const TREE_NODE: &str = include_str!("../drivers/nodes/tree.h");
const USUAL: [&str; 8] = ["assert", "ctype", "limits", "math", "stdbool", "stdint", "stdlib", "string"];
const MOST_PARAMETERS: usize = 24;

pub fn driver(start: &Start, function: &Function, signature: &Signature) -> Driver {
    let statements = statements(start, function, signature).unwrap_or_default();
    Driver {
        usual: USUAL.iter().map(|header| format!("#include <{header}.h>\n")).collect(),
        node: |name| if name == "ListNode" { LIST_NODE } else { TREE_NODE },
        runtime: RUNTIME.to_owned(),
        call: format!("void {DRIVER}start(void) {{\n{statements}\n}}"),
    }
}

/// The statements that read the input, call `function` and print what is judged, or else what keeps that from working.
pub fn statements(start: &Start, function: &Function, signature: &Signature) -> Result<String, String> {
    let misfit = |function: &Function| format!("`{}` takes other parameters", function.name);
    let first = Call::new(function, signature, None).ok_or_else(|| misfit(function))?;
    if !signature.is_class() {
        return Ok(first.shown(signature, signature.judged()));
    }
    let find = |method: &str| start.used().find_map(|source| source.facts.c_method(&signature.name, method));
    let (object, next) = (format!("{DRIVER}object"), format!("{DRIVER}next_call()"));
    let mut branches = String::new();
    for method in &signature.methods {
        let missing = || format!("no function such as `{}_{}` was found", signature.name.to_lowercase(), method.name);
        let function = find(&method.name).ok_or_else(missing)?;
        let call = Call::new(function, method, Some(&object)).ok_or_else(|| misfit(function))?;
        branches +=
            &format!("if ({DRIVER}is_called(\"{}\")) {{\n{}\n}}\n", method.name, call.shown(method, &Type::Void));
    }
    // With no function to free it, the student has no way to keep the object from leaking.
    let end =
        find("free").filter(|free| free.parameters.len() == 1 && signature.methods.iter().all(|it| it.name != "free"));
    let end = end.map_or(format!("{DRIVER}keep"), |free| free.name.clone());
    let create =
        format!("{}\n__extension__ __auto_type {object} = {};\n{DRIVER}put(\"null\");", first.set_up, first.expression);
    Ok(format!("{next};\n{create}\nwhile ({next}) {{\n{branches}}}\n{end}({object});"))
}

struct Call {
    /// Reads the arguments into variables.
    set_up: String,
    expression: String,
    /// Where to find the first argument afterwards.
    first: Place,
}

/// A value with its lengths, each as an expression. Those for a row use the index `{DRIVER}i`.
#[derive(Default)]
struct Place {
    value: String,
    length: String,
    row: String,
    width: String,
}

impl Call {
    /// `None` if the function's parameters do not suit the routine's. A method's first one is the `object`.
    fn new(function: &Function, routine: &Signature, object: Option<&str>) -> Option<Self> {
        let own = function.parameters.get(usize::from(object.is_some())..)?;
        let declared: Vec<_> = own.iter().map(|words| Declared::new(words)).collect();
        // An array comes back with its length, and its rows' lengths, through pointers at the end.
        let returned = routine.returns.depth();
        let (inputs, outputs) = declared.split_at(declared.len().checked_sub(returned)?);
        if returned > 2
            || declared.len() > MOST_PARAMETERS
            || outputs.iter().zip(1..).any(|(out, levels)| out.levels != levels)
        {
            return None;
        }
        let (mut lines, mut first) = (Vec::new(), Place::default());
        let mut arguments = Vec::from_iter(object.map(str::to_owned));
        for (declared, (number, role)) in inputs.iter().zip(assign(inputs, &routine.parameters, 0)?) {
            let name = format!("{DRIVER}{number}");
            arguments.push(match role {
                Role::Value => {
                    let (read, argument, place) = read(&name, &routine.parameters[number], declared, inputs);
                    lines.push(read);
                    if number == 0 {
                        first = place;
                    }
                    argument
                }
                Role::Length => format!("{name}_length"),
                Role::Width => format!("{name}_width"),
                Role::Widths => format!("{name}_widths"),
            });
        }
        // A stub that never sets the length must not pass for an empty array.
        for (output, (star, name, start)) in outputs.iter().zip([("", "rows", "-1"), ("*", "columns", "0")]) {
            lines.push(format!("{} {star}{DRIVER}{name} = {start};", output.base));
            arguments.push(format!("&{DRIVER}{name}"));
        }
        Some(Self {
            set_up: lines.join("\n"),
            expression: format!("{}({})", function.name, arguments.join(", ")),
            first,
        })
    }

    /// The call with what prints its result, or if it has none, its first argument as the type `changed`.
    fn shown(&self, routine: &Signature, changed: &Type) -> String {
        let Self { set_up, expression, first } = self;
        let (kind, value) = (&routine.returns, format!("{DRIVER}result"));
        if *kind == Type::Void {
            // A list or a tree that is passed by its address may have a new first node.
            let kept = if changed.has_nodes() { format!("{DRIVER}keep({});", first.value) } else { String::new() };
            return format!("{set_up}\n{expression};\n{kept}{}", first.shown(changed));
        }
        let is_pointer = kind.depth() > 0 || matches!(kind, Type::String | Type::List | Type::Tree);
        let kept = [(is_pointer, "result"), (kind.depth() == 2, "columns")].into_iter().filter(|it| it.0);
        let kept: String = kept.map(|(_, name)| format!("{DRIVER}keep({DRIVER}{name});\n")).collect();
        let (length, width) = (format!("({DRIVER}size){DRIVER}rows"), format!("{DRIVER}columns[{DRIVER}i]"));
        let place = Place { row: format!("{value}[{DRIVER}i]"), value, length, width };
        format!("{set_up}\n__extension__ __auto_type {} = {expression};\n{kept}{}", place.value, place.shown(kind))
    }
}

/// The statements that read an argument into `name`, the expression that passes it, and where it then lies.
fn read(name: &str, parameter: &Parameter, declared: &Declared, all: &[Declared]) -> (String, String, Place) {
    let (leaf, depth, square) = (parameter.kind.leaf(), parameter.kind.depth(), u8::from(parameter.square));
    let has_nodes = parameter.kind.has_nodes();
    let base = match leaf {
        Type::String => format!("{DRIVER}text"),
        _ if has_nodes && declared.levels > depth => format!("{} *", declared.base),
        _ => declared.base.clone(),
    };
    let item = if has_nodes {
        format!("{DRIVER}READ_NODES({base}, {DRIVER}LINKS_{leaf})")
    } else {
        format!("{DRIVER}read_{leaf}()")
    };
    let mut lines = format!("{DRIVER}READ{depth}({name}, {base}, {item}, {square})");
    let (length, width) = (format!("{name}_length"), format!("{name}_widths[{DRIVER}i]"));
    let mut place = Place { value: name.to_owned(), row: format!("{name}[{DRIVER}i]"), length, width };
    let argument = match &declared.row {
        Some(row) => {
            // A row's length is either an earlier parameter or a constant, and then all the rows may be touched.
            let is_constant = all.iter().all(|other| other.name != *row);
            let stride = if is_constant { format!("({row})") } else { format!("{name}_width") };
            let sizes = format!("{name}_length, {name}_widths, {stride}, {}", u8::from(is_constant));
            lines += &format!("\n{base} *{name}_cells = {DRIVER}flatten({name}, {sizes}, sizeof **{name});");
            place.row = format!("({name}_cells + {DRIVER}i * {stride})");
            format!("(void *){name}_cells")
        }
        None if has_nodes && declared.levels == depth + 2 => format!("&{name}"),
        None if declared.levels > 0 => format!("(void *){name}"),
        None => name.to_owned(),
    };
    (lines, argument, place)
}

impl Place {
    /// The statement that prints it.
    fn shown(&self, kind: &Type) -> String {
        let (Self { value, length, row, width }, show) = (self, format!("{DRIVER}SHOW_{}", kind.leaf()));
        let list = |index: &str, items: &str, length: &str, each: &str| {
            format!("{DRIVER}LIST({DRIVER}{index}, {items}, {length}, {each})")
        };
        match kind.depth() {
            _ if *kind == Type::Void => format!("{DRIVER}put(\"null\");"),
            0 => format!("{show}({value});"),
            1 => list("i", value, length, &format!("{show}({row})")),
            _ => list("i", value, length, &list("j", row, width, &format!("{show}({row}[{DRIVER}j])"))),
        }
    }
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
