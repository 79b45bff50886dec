use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Malformed, Node, Value, check_separators};
use crate::collections::Order;
use crate::snapshot::text::Lines;

pub fn toml(text: &str) -> Result<Node, Malformed> {
    check_separators(text)?;
    let lines = Lines::new(text);
    let root = DeTable::parse(text).map_err(|error| Malformed {
        line: error.span().map_or(1, |span| lines.at(span.start)),
        cause: error.message().to_owned(),
    })?;
    Ok(Node::new(1, table(root.into_inner(), &lines)))
}

// The parser bounds nesting, and so this recursion.
fn table(table: DeTable<'_>, lines: &Lines) -> Value {
    let mut entries: Vec<_> = table.into_iter().collect();
    entries.order_by_key(|(key, _)| key.span().start);
    let entries = entries.into_iter().map(|(key, value)| {
        let line = lines.at(key.span().start);
        (key.into_inner().into_owned(), Node { line, ..convert(value, lines) })
    });
    Value::Table(entries.collect())
}

fn convert(value: Spanned<DeValue<'_>>, lines: &Lines) -> Node {
    let line = lines.at(value.span().start);
    let value = match value.into_inner() {
        DeValue::String(text) => Value::Scalar(text.into_owned()),
        DeValue::Integer(number) => Value::Scalar(number.to_string()),
        DeValue::Float(number) => Value::Scalar(number.to_string()),
        DeValue::Boolean(flag) => Value::Scalar(flag.to_string()),
        DeValue::Datetime(moment) => Value::Scalar(moment.to_string()),
        DeValue::Array(items) => Value::List(items.into_iter().map(|item| convert(item, lines)).collect()),
        DeValue::Table(entries) => table(entries, lines),
    };
    Node::new(line, value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_keep_their_order_and_lines() {
        let root = toml("[deps]\nzip = \"1\"\ntar.workspace = true\n").unwrap();
        let entries: Vec<_> = root["deps"].entries().map(|(key, node)| (key, node.line)).collect();
        assert_eq!(entries, [("zip", 2), ("tar", 3)]);
    }

    #[test]
    fn an_error_names_its_line() {
        assert_eq!(toml("a = 1\nb = \n").unwrap_err().line, 2);
    }
}
