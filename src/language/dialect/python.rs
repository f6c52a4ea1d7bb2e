//! Python, where any file is a program if its top level does something.

use super::{DRIVER, Function, Outline, Start, shape};
use crate::language::layout::Layout;
use crate::language::source::File;
use crate::language::tokens::Code;
use crate::language::warm;

const CHECK: &str = include_str!("../drivers/check.py");
const CALL: &str = include_str!("../drivers/call.py");
const PACKAGE: &str = include_str!("../drivers/package.py");
const RUNTIME: &str = include_str!("../drivers/driver.py");

pub fn outline<'a>(code: &Code<'a>) -> Outline<'a> {
    let mut outline = Outline::default();
    let starts = statement_starts(code);
    // The indentation of each `class` or `def` that is open, with a class's name.
    let mut open: Vec<(usize, Option<&str>)> = Vec::new();
    for (number, &(index, indent)) in starts.iter().enumerate() {
        let end = starts.get(number + 1).map_or(code.tokens.len(), |&(next, _)| next);
        open.truncate(open.partition_point(|&(outer, _)| outer < indent));
        match code.word(index) {
            "class" => open.push((indent, Some(code.word(index + 1)))),
            "def" => {
                if let [] | [(_, Some(_))] = open[..] {
                    outline.functions.extend(readings(code, index + 1, open.first().and_then(|&(_, class)| class)));
                }
                open.push((indent, None));
            }
            "import" | "from" | "@" => {}
            name if open.is_empty() && code.has_at(index + 1, &["=", "lambda"]) => {
                let list: Vec<_> =
                    (index + 3..end).map(|index| code.word(index)).take_while(|&word| word != ":").collect();
                let parameters =
                    list.split(|&word| word == ",").filter(|words| !words.is_empty()).map(<[_]>::to_vec).collect();
                outline.functions.push(Function {
                    name,
                    owners: Vec::new(),
                    is_method: false,
                    parameters,
                    has_self: false,
                });
            }
            _ => outline.has_main |= open.is_empty() && (index..end).any(|index| acts(code, index)),
        }
        // The customary `input = sys.stdin.readline` reads nothing until it is called.
        let is_alias = code.has_at(index, &["input", "="]) && code.word(end - 1).starts_with("read");
        outline.reads_input |= !is_alias && (index..end).any(|at| reads(code, at, at == index));
    }
    outline
}

/// The first token of each logical line, and its indentation.
fn statement_starts(code: &Code) -> Vec<(usize, usize)> {
    let start = |index: usize| {
        let token = code.tokens[index];
        let previous = index.checked_sub(1).map(|index| code.tokens[index]);
        let gap = &code.text[previous.map_or(0, |previous| previous.at + previous.text.len())..token.at];
        let is_first =
            previous.is_none_or(|previous| gap.contains('\n') && previous.text != "\\" && previous.span == 0);
        let is_closer = matches!(token.text, ")" | "]" | "}");
        (is_first && token.depth == 0 && !is_closer).then(|| (index, gap.rsplit('\n').next().map_or(0, str::len)))
    };
    code.indices().filter_map(start).collect()
}

/// The ways to call a `def`. A method's first parameter may be `self` by another name, or `self` was forgotten.
fn readings<'a>(code: &Code<'a>, name: usize, class: Option<&'a str>) -> Vec<Function<'a>> {
    let parameters = code.items(name + 1);
    let is_static = code.word(name.wrapping_sub(2)) == "staticmethod";
    let ways: &[bool] = match parameters.first().map(|words| words[0]) {
        Some("self" | "cls") => &[true],
        Some(_) if class.is_some() && !is_static => &[true, false],
        _ => &[false],
    };
    let reading = |&has_self: &bool| Function {
        name: code.word(name),
        owners: class.into_iter().collect(),
        is_method: class.is_some(),
        parameters: parameters[usize::from(has_self)..].to_vec(),
        has_self,
    };
    ways.iter().map(reading).collect()
}

/// Whether this token is a call that could lead to an answer, rather than set up a constant.
fn acts(code: &Code, index: usize) -> bool {
    const SET_UP: [&str; 8] = ["setrecursionlimit", "float", "int", "set", "dict", "list", "tuple", "range"];
    let is_callee = index > 0 && (code.tokens[index - 1].is_word() || matches!(code.before(index), ")" | "]"));
    let is_call = code.word(index) == "(" && is_callee && !SET_UP.contains(&code.before(index));
    is_call || matches!(code.word(index), "print" | "while" | "raise" | "assert")
}

fn reads(code: &Code, index: usize, starts_statement: bool) -> bool {
    match code.word(index) {
        // With its result unused, it skips a line or keeps the window open.
        "input" if starts_statement && code.word(code.after(index + 1)) != "." => false,
        "input" | "raw_input" => {
            let is_called = code.word(index + 1) == "(" && !matches!(code.before(index), "." | "def");
            is_called || code.before(index) == "=" && !matches!(code.word(index + 1), "[" | ".")
        }
        "open" | "read" | "fstat" | "FileIO" | "fdopen" => code.has_at(index + 1, &["(", "0"]),
        "stdin" | "__stdin__" | "fileinput" => true,
        word => word.contains("/dev/stdin") || (code.before(index) == "f" && word.contains("input()")),
    }
}

/// The inert modules that a file imports before any other statement.
fn first_imports(code: &Code) -> Vec<String> {
    let starts: Vec<_> = statement_starts(code).iter().map(|&(index, _)| index).chain([code.tokens.len()]).collect();
    let mut imports = Vec::new();
    for bounds in starts.windows(2) {
        let words: Vec<_> = (bounds[0]..bounds[1]).map(|index| code.word(index)).collect();
        let list = match words[..] {
            _ if words.contains(&";") => break,
            [text] if text.starts_with(['"', '\'']) => continue,
            ["import", ref list @ ..] => list,
            ["from", ref rest @ ..] => rest.split(|&word| word == "import").next().unwrap_or_default(),
            _ => break,
        };
        for item in list.split(|&word| word == ",") {
            let module: String = item.iter().copied().take_while(|&word| word != "as").collect();
            if !warm::is_inert(&module) {
                return imports;
            }
            imports.push(module);
        }
    }
    imports
}

/// What the driver imports for itself, and the dearest of what it imports for a function.
fn driver_imports(code: &Code, function: &Function) -> Vec<String> {
    let is_called = |name| code.indices().any(|index| code.has_at(index, &[name, "("]));
    let needs = [
        ("importlib.machinery", true),
        ("types", true),
        ("typing", function.parameters.iter().any(|words| words.contains(&"List"))),
        ("collections", ["deque", "defaultdict", "Counter"].into_iter().any(is_called)),
    ];
    needs.into_iter().filter(|&(_, is_needed)| is_needed).map(|(module, _)| module.to_owned()).collect()
}

pub fn arrange(start: &Start, layout: &mut Layout) {
    layout.support.push(File::of_text("check.py", CHECK));
    warm::add_hook(layout);
    layout.imports = first_imports(start.entry);
    let others = start.all.iter().map(|(code, _)| code.name).filter(|&name| name != start.entry.name);
    layout.attempts = vec![[start.entry.name].into_iter().chain(others).map(str::to_owned).collect()];
    if let Some((function, signature)) = start.call {
        // In a folder of its own, so that a student's `math.py` cannot stand in for what it imports.
        let [call, driver] = ["call", "driver"].map(|name| format!("{DRIVER}/{name}.py"));
        layout.write(&call, CALL);
        layout.write(&driver, RUNTIME);
        layout.entry = call;
        layout.attempts[0].push(driver);
        layout.imports.extend(driver_imports(start.entry, function));
        let receiver = if function.has_self { "self" } else { "static" };
        let owner = function.owners.first().unwrap_or(&"");
        layout.arguments = [start.entry.name, owner, receiver, function.name].map(str::to_owned).into();
        layout.arguments.extend(signature.parameters.iter().map(shape));
    } else if let Some(module) = module_in_package(start) {
        layout.entry = format!("{DRIVER}/package.py");
        layout.write(&layout.entry.clone(), PACKAGE);
        layout.arguments = vec![module];
    }
}

/// The entry's dotted name, if it lies in a folder that the program imports from by name or with a dot.
fn module_in_package(start: &Start) -> Option<String> {
    let (top, _) = start.entry.name.split_once('/')?;
    let imports_it = |code: &Code| {
        let import =
            |index| [["from", "."], ["from", top], ["import", top]].iter().any(|words| code.has_at(index, words));
        code.indices().any(import)
    };
    let module = start.entry.name.strip_suffix(".py").filter(|path| !path.contains('.'))?.replace('/', ".");
    start.all.iter().any(|(code, _)| imports_it(code)).then_some(module)
}
