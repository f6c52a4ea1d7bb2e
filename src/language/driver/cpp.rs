//! Calls a C++ function or class. Templates in the runtime suit the arguments to the student's types.

use super::native::Driver;
use super::start::{DRIVER, Start};
use crate::model::{Parameter, Signature, Type};
use crate::source::Function;

const RUNTIME: &str = concat!(include_str!("../drivers/read.hpp"), include_str!("../drivers/driver.hpp"));
pub const USUAL_INCLUDES: &str = include_str!("../drivers/usual.hpp");
const LIST_NODE: &str = include_str!("../drivers/nodes/list.hpp");
const TREE_NODE: &str = include_str!("../drivers/nodes/tree.hpp");

pub fn driver(start: &Start, function: &Function, signature: &Signature) -> Driver {
    // The types are named before the student's macros, such as `#define int long long`, can change them.
    let alias = |(number, routine)| format!("using {DRIVER}routine{number} = {};\n", routine_type(routine, signature));
    let aliases: String = signature.routines().enumerate().map(alias).collect();
    let path: String = function.owners.iter().map(|owner| format!("::{owner}")).collect();
    let statements = if signature.is_class() {
        class_statements(start, &path, signature)
    } else {
        let callee = if function.is_method { format!("{DRIVER}::{DRIVER}keep(new {path}())->") } else { path + "::" };
        run(0, "", &format!("{callee}{}", function.name))
    };
    Driver {
        usual: format!("{USUAL_INCLUDES}\nusing namespace std;"),
        node: |name| if name == "ListNode" { LIST_NODE } else { TREE_NODE },
        runtime: format!("{RUNTIME}\n{aliases}"),
        call: format!("void {DRIVER}start() {{\n{statements}\n}}"),
    }
}

fn class_statements(start: &Start, class: &str, signature: &Signature) -> String {
    let (object, next) = (format!("{DRIVER}object"), format!("{DRIVER}::{DRIVER}next_call()"));
    let create = run(0, class, &format!("{object} = new {class}"));
    let branch = |(method, number): (&Signature, usize)| {
        let call = run(number, "", &format!("{object}->{}", start.method_name(method)));
        format!("if ({DRIVER}::{DRIVER}is_called(\"{}\")) {call}\n", method.name)
    };
    let branches: String = signature.methods.iter().zip(1..).map(branch).collect();
    format!("{class}* {object} = nullptr;\n{next};\n{create}\nwhile ({next}) {{\n{branches}}}\ndelete {object};")
}

/// The statement that reads a routine's arguments, passes them to `callee` and prints what is judged.
fn run(number: usize, constructed: &str, callee: &str) -> String {
    let call = format!("{callee}(static_cast<decltype({DRIVER}a)>({DRIVER}a)...)");
    let lambda = format!("[&](auto&&... {DRIVER}a) -> decltype({call}) {{ return {call}; }}");
    format!("{DRIVER}routine{number}::{DRIVER}run<{constructed}>({lambda});")
}

fn routine_type(routine: &Signature, signature: &Signature) -> String {
    let (judged, kind) = match &routine.returns {
        Type::Void if signature.is_class() => ("nothing", &Type::Void),
        Type::Void => ("first_argument", signature.judged()),
        kind => ("result", kind),
    };
    let parameters: String = routine.parameters.iter().map(|it| format!(", {}", parameter_type(it))).collect();
    format!("{DRIVER}::Routine<{DRIVER}::Judged::{judged}, {}{parameters}>", kind.has_nodes())
}

fn parameter_type(parameter: &Parameter) -> String {
    let leaf = match parameter.kind.leaf() {
        Type::Long => "long long".to_owned(),
        Type::Float => "double".to_owned(),
        Type::String => "std::string".to_owned(),
        Type::List | Type::Tree => format!("{DRIVER}::LevelOrder"),
        leaf => leaf.to_string(),
    };
    let kind = (0..parameter.kind.depth()).fold(leaf, |item, _| format!("std::vector<{item}>"));
    format!("{DRIVER}::Parameter<{kind}, {}>", parameter.square)
}
