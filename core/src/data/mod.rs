//! JSON, YAML and TOML as one tree whose nodes know their lines.

mod json;
mod table;
mod toml;
mod xml;
mod yaml;

pub use self::json::{json, jsonc};
pub use self::table::Table;
pub use self::toml::toml;
pub use self::xml::xml_document;
pub use self::yaml::{yaml, yaml_documents};

/// Deeper than any file that people write, and shallow enough for every target's stack.
pub const MOST_NESTING: usize = 64;

/// Past so many, values must stand as far apart as they do in a lockfile. Denser ones would fill the memory.
const MOST_DENSE_VALUES: usize = 500_000;
const LEAST_BYTES_A_VALUE: usize = 8;

/// Why a file does not parse.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Malformed {
    pub line: u32,
    pub cause: String,
}

impl Malformed {
    fn too_deep(line: u32) -> Self {
        Self { line, cause: format!("it nests more than {MOST_NESTING} levels deep") }
    }
}

fn check_density(values: usize, bytes: usize, line: u32) -> Result<(), Malformed> {
    if values > MOST_DENSE_VALUES + bytes / LEAST_BYTES_A_VALUE {
        return Err(Malformed { line, cause: "it holds too many values".into() });
    }
    Ok(())
}

/// For a parser that gives all of its values at once.
fn check_separators(text: &str) -> Result<(), Malformed> {
    check_density(memchr::memchr3_iter(b',', b'=', b'[', text.as_bytes()).count(), text.len(), 1)
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Node {
    /// The line of the node's key where it has one, else of its value.
    pub line: u32,
    /// The line on which the value's content starts: below `line` for a YAML block.
    pub value_line: u32,
    pub value: Value,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Value {
    #[default]
    Null,
    /// A string, or a number, date or boolean as it was written.
    Scalar(String),
    List(Vec<Node>),
    Table(Table),
}

static ABSENT: Node = Node { line: 0, value_line: 0, value: Value::Null };

impl Node {
    fn new(line: u32, value: Value) -> Self {
        Self { line, value_line: line, value }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        if let Value::Table(table) = &self.value { table.get(key) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_true(&self) -> bool {
        self.text().is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    pub fn is_false(&self) -> bool {
        self.text().is_some_and(|text| text.eq_ignore_ascii_case("false"))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// A list's items. Any other value but null stands for a list of itself.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::Null => &[],
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The scalars among [`Node::items`].
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(Node::text)
    }

    /// A table's entries, and none for any other value.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (&str, &Node)> + ExactSizeIterator {
        let entries: &[_] = if let Value::Table(table) = &self.value { table } else { &[] };
        entries.iter().map(|(key, node)| (key.as_str(), node))
    }
}

/// `node["tool"]["poetry"]` is null where any key on the way is absent.
impl std::ops::Index<&str> for Node {
    type Output = Node;

    fn index(&self, key: &str) -> &Node {
        self.get(key).unwrap_or(&ABSENT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_tiny_values_are_malformed() {
        let list = format!("[{}1]", "[],".repeat(320_000));
        for outcome in [json(&list), yaml(&list), toml(&format!("a = {list}"))] {
            assert_eq!(outcome.unwrap_err().cause, "it holds too many values");
        }
    }
}
