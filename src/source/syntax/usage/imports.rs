//! What each language's imports bring in, and under which name.

use tree_sitter::Node;

use super::Walk;
use crate::model::Construct;
use crate::source::syntax::paths::module_path;
use crate::source::{Dialect, UseKind};

impl<'t> Walk<'t> {
    pub(super) fn go_import(&mut self, node: Node<'t>) {
        let path = module_path(self.field(node, "path"));
        let local = match self.field(node, "name") {
            "" => path.last().cloned().unwrap_or_default(),
            "." => "*".to_owned(),
            alias => alias.to_owned(),
        };
        self.add(node, UseKind::Import { path, local });
    }

    pub(super) fn using(&mut self, node: Node<'t>) {
        let target = node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).last();
        let path = module_path(target.map_or("", |it| self.text(it)).trim_start_matches("global::"));
        let local = Some(self.field(node, "name")).filter(|alias| !alias.is_empty()).unwrap_or("*").to_owned();
        self.add(node, UseKind::Import { path, local });
    }

    pub(super) fn import(&mut self, node: Node<'t>) {
        let text = self.text(node);
        // Each item with what leads to it: `from a import b as c` and `use a::{b as c}` both give `a`, and `b as c`.
        let (from, items) = match (node.kind(), self.dialect) {
            ("preproc_include", _) => ("", self.field(node, "path")),
            ("use_declaration", _) => {
                self.field(node, "argument").split_once('{').unwrap_or(("", self.field(node, "argument")))
            }
            (_, Dialect::TypeScript) if node.named_child(0).is_some_and(|it| it.kind() == "import_require_clause") => {
                let clause = node.named_child(0).unwrap_or(node);
                let local = clause.named_child(0).map_or("", |name| self.text(name)).to_owned();
                return self.add(node, UseKind::Import { path: module_path(self.field(clause, "source")), local });
            }
            (_, Dialect::JavaScript | Dialect::TypeScript) => {
                let clause =
                    node.named_child(0).filter(|child| child.kind() == "import_clause").map_or("", |it| self.text(it));
                let local = clause.rsplit(' ').next().unwrap_or_default().to_owned();
                return self.add(node, UseKind::Import { path: module_path(self.field(node, "source")), local });
            }
            _ => (self.field(node, "module_name"), text.split_once("import").map_or("", |(_, items)| items)),
        };
        for item in
            items.split([',', '{', '}', '(', ')', ';']).map(|item| item.split('#').next().unwrap_or_default().trim())
        {
            let (name, alias) = item
                .trim_start_matches("static ")
                .split_once(" as ")
                .unwrap_or((item.trim_start_matches("static "), ""));
            let path = [Construct::parts_of(from), module_path(name)].concat();
            let own = if name.ends_with('*') { Some("*") } else { path.last().map(String::as_str) };
            let local = Some(alias.trim()).filter(|alias| !alias.is_empty()).or(own).unwrap_or_default().to_owned();
            if !name.is_empty() {
                self.add(node, UseKind::Import { path, local });
            }
        }
    }
}
