use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::{MOST_NESTING, Malformed, Node, Value, check_separators};
use crate::snapshot::text::Lines;

/// Strict JSON, as package managers read it.
pub fn json(text: &str) -> Result<Node, Malformed> {
    parse(text, false)
}

/// JSON with comments and trailing commas.
pub fn jsonc(text: &str) -> Result<Node, Malformed> {
    parse(text, true)
}

fn parse(text: &str, lenient: bool) -> Result<Node, Malformed> {
    check_separators(text)?;
    let options = ParseOptions {
        allow_comments: lenient,
        allow_trailing_commas: lenient,
        allow_loose_object_property_names: lenient,
        allow_single_quoted_strings: lenient,
        allow_missing_commas: false,
        ..ParseOptions::default()
    };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options)
        .map_err(|error| Malformed { line: error.line_display() as u32, cause: error.kind().to_string() })?;
    let root = parsed.value.ok_or_else(|| Malformed { line: 1, cause: "it is empty".into() })?;
    convert(root, &Lines::new(text), 0)
}

fn convert(value: ast::Value<'_>, lines: &Lines, depth: usize) -> Result<Node, Malformed> {
    let line = lines.at(value.start());
    if depth > MOST_NESTING {
        return Err(Malformed::too_deep(line));
    }
    let entry = |property: ast::ObjectProp<'_>| {
        let line = lines.at(property.range.start);
        Ok((property.name.into_string(), Node { line, ..convert(property.value, lines, depth + 1)? }))
    };
    let value = match value {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::StringLit(text) => Value::Scalar(text.value.into_owned()),
        ast::Value::NumberLit(number) => Value::Scalar(number.value.to_owned()),
        ast::Value::BooleanLit(flag) => Value::Scalar(flag.value.to_string()),
        ast::Value::Array(array) => Value::List(
            array.elements.into_iter().map(|item| convert(item, lines, depth + 1)).collect::<Result<_, _>>()?,
        ),
        ast::Value::Object(object) => Value::Table(object.properties.into_iter().map(entry).collect::<Result<_, _>>()?),
    };
    Ok(Node::new(line, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_has_its_key_s_line() {
        let root = json("{\n\"a\":\n{\"b\": true}}").unwrap();
        assert_eq!((root["a"].line, root["a"].value_line), (2, 3));
        assert!(root["a"]["b"].is_true());
        assert!(root["absent"]["b"].is_null());
    }

    #[test]
    fn only_jsonc_takes_comments() {
        let text = "{\n// why\n\"a\": 1,}";
        assert_eq!(json(text).unwrap_err().line, 2);
        assert_eq!(jsonc(text).unwrap()["a"].text(), Some("1"));
    }
}
