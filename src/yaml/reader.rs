//! Turns maps of the tree into typed values, and collects every fault on the way, not just the first.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::rc::Rc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{self, DeserializeOwned, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer};
use serde_yaml::{Mapping, Value};

use super::document::{self, Document, Fault};
use super::node::{Kind, MapEntry, Node};
use crate::text;

/// A field that the caller reads from the tree itself, for its positions. `T` only describes it in the schema.
#[derive(Debug)]
pub struct Walked<T>(PhantomData<T>);

impl<'de, T> Deserialize<'de> for Walked<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|_| Self(PhantomData))
    }
}

impl<T: JsonSchema> JsonSchema for Walked<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

pub struct Reader<'a> {
    pub document: &'a Document,
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
    /// An unknown key is only a warning, as in a file of a tool that ignores it.
    pub allows_unknown_keys: bool,
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { faults: document.faults.clone(), ..Self::quiet(document) }
    }

    /// A reader that leaves the parser's faults to another.
    pub fn quiet(document: &'a Document) -> Self {
        Self { document, faults: Vec::new(), warnings: Vec::new(), allows_unknown_keys: false }
    }

    pub fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }

    /// The entries of the map under `key`, whose keys are names that the user chose.
    pub fn by_name<'n>(&mut self, parent: &'n Node, key: &str) -> Vec<&'n MapEntry> {
        let Some(map) = parent.get(key) else { return Vec::new() };
        if !map.is_map() {
            self.fault(map, format!("`{key}` should be a map by name, not {}", map.shape()));
        }
        map.pairs().collect()
    }

    pub fn fault(&mut self, node: &Node, cause: impl Into<String>) {
        self.fault_at(node.span.start, cause);
    }

    pub fn fault_at(&mut self, at: usize, cause: impl Into<String>) {
        self.faults.push(Fault::new(at, cause));
    }

    pub fn warn(&mut self, node: &Node, cause: impl Into<String>) {
        self.warnings.push(Fault::new(node.span.start, cause));
    }

    /// The value, or else its error noted at `node`.
    pub fn accept<T>(&mut self, node: &Node, outcome: Result<T, String>) -> Option<T> {
        outcome.map_err(|cause| self.fault(node, cause)).ok()
    }

    /// The items of what must be a list. `what` names it in the fault.
    pub fn list(&mut self, node: &Node, what: &str) -> Option<Rc<[Node]>> {
        let items = self.document.items(node);
        self.accept(node, items.ok_or_else(|| format!("{what} should be a list, not {}", node.shape())))
    }

    /// The text of what must be a scalar.
    pub fn scalar<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n str> {
        self.accept(node, node.text().ok_or_else(|| format!("{what} should be a single value, not {}", node.shape())))
    }

    /// Reads a map into a struct whose fields are all optional, leaving out each key that is at fault.
    pub fn fields<T: DeserializeOwned + Default>(&mut self, node: &Node, what: &str) -> T {
        let known = field_names::<T>();
        let is_empty_file = self.document.root.is_null();
        if !node.is_map() && !is_empty_file {
            self.fault(node, format!("{what} should be a map with keys such as `{}`, not {}", known[0], node.shape()));
        }
        let mut entries = Vec::new();
        for entry in node.entries() {
            if known.contains(&&*entry.key) {
                entries.push(entry);
            } else if !is_passed_over(&entry.key) {
                let advice =
                    match synonym(&entry.key, known).or_else(|| text::closest(&entry.key, known.iter().copied())) {
                        Some(meant) => format!("did you mean `{meant}`?"),
                        None => format!("the keys are {}", known.join(", ")),
                    };
                let found =
                    Fault::new(entry.key_span.start, format!("unknown key `{}` in {what}; {advice}", entry.key));
                if self.allows_unknown_keys { &mut self.warnings } else { &mut self.faults }.push(found);
            }
        }
        decode(&entries).unwrap_or_else(|_| {
            entries.retain(|entry| decode::<T>(&[entry]).map_err(|error| self.refuse(entry, &error)).is_ok());
            decode(&entries).unwrap_or_default()
        })
    }

    fn refuse(&mut self, entry: &MapEntry, error: &serde_yaml::Error) {
        let cause = match error.to_string() {
            cause if cause.starts_with("invalid type") => {
                format!("`{}` should be a single value, not {}", entry.key, entry.value.shape())
            }
            cause => format!("`{}`: {}", entry.key, cause.replace("unknown variant", "unknown choice")),
        };
        self.fault(&entry.value, cause);
    }

    /// The faults and the warnings, each described with its file and line.
    pub fn finish(self) -> (Vec<String>, Vec<String>) {
        let describe =
            |faults, snippets| document::describe(&self.document.path, &self.document.source.text, faults, snippets);
        (describe(self.faults, true), describe(self.warnings, false))
    }
}

/// The key that other judges' word for the same thing stands for.
fn synonym(key: &str, known: &[&str]) -> Option<&'static str> {
    let meant = match key {
        "output" | "out" | "answer" | "stdout" | "result" => "expected",
        "stdin" => "input",
        "stderr" => "expected_stderr",
        "arguments" => "argv",
        "exit" | "return_code" | "returncode" | "status" => "exit_code",
        "tests" | "testcases" | "test_cases" => "cases",
        "time_limit" | "timeout" | "memory_limit" => "limits",
        _ => return None,
    };
    known.contains(&meant).then_some(meant)
}

/// Merges, places to keep anchors, and editors' schema links.
fn is_passed_over(key: &str) -> bool {
    key == "<<" || key == "$schema" || key.starts_with("x-")
}

/// Scalars reach serde as text, so a quoted number and a bare one are the same. Collections are walked, not copied.
fn decode<T: DeserializeOwned>(entries: &[&MapEntry]) -> serde_yaml::Result<T> {
    let shallow = |node: &Node| match &node.kind {
        _ if node.is_null() => Value::Null,
        Kind::Scalar(text, _) => Value::from(&**text),
        _ => Value::Sequence(Vec::new()),
    };
    let map: Mapping = entries.iter().map(|entry| (Value::from(&*entry.key), shallow(&entry.value))).collect();
    serde_yaml::from_value(Value::Mapping(map))
}

/// The keys of a struct, which serde tells only to a deserializer.
fn field_names<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Probe<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Probe<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom(""))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &str,
            fields: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = fields;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut fields: &[&str] = &[];
    let _ = T::deserialize(Probe(&mut fields));
    fields
}
