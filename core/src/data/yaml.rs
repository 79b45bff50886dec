use std::borrow::Cow;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::{MOST_NESTING, Malformed, Node, Value, check_density};
use crate::collections::{Map, Set};

/// How much aliases may add to a file, in bytes of text and nodes, before it counts as a bomb.
const MOST_ALIASED_WEIGHT: usize = 8 << 20;
const NODE_WEIGHT: usize = 32;
const LOOSE_INDENTATION: [&str; 2] = ["invalid indentation", "invalid indentation in flow construct"];
const MOST_BYTES_READ_AGAIN: usize = 1 << 20;

/// The first document, with aliases and merge keys applied.
pub fn yaml(text: &str) -> Result<Node, Malformed> {
    Ok(yaml_documents(text)?.into_iter().next().unwrap_or_default())
}

/// The parsers that CI systems use let a line inside brackets stand as far left as it likes. The standard does
/// not, so such a line is moved to the right, which changes neither its meaning nor its number.
pub fn yaml_documents(text: &str) -> Result<Vec<Node>, Malformed> {
    let mut text = Cow::Borrowed(text);
    let mut bytes_left = MOST_BYTES_READ_AGAIN;
    loop {
        match parse(&text) {
            Err(Malformed { line, cause })
                if LOOSE_INDENTATION.contains(&cause.as_str()) && bytes_left > text.len() =>
            {
                bytes_left -= text.len();
                let start = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
                text.to_mut().insert_str(start, &" ".repeat(MOST_NESTING));
            }
            result => return result,
        }
    }
}

fn parse(text: &str) -> Result<Vec<Node>, Malformed> {
    let mut builder = Builder::default();
    for (count, event) in Parser::new_from_str(text).enumerate() {
        let (event, span) =
            event.map_err(|error| Malformed { line: error.marker().line() as u32, cause: error.info().to_owned() })?;
        let line = span.start.line() as u32;
        check_density(count, span.start.index(), line)?;
        builder.take(event, line)?;
    }
    Ok(builder.documents)
}

/// A finished node, with what copying it would cost.
#[derive(Clone)]
struct Built {
    node: Node,
    weight: usize,
    height: usize,
}

/// A list or table whose end has not come yet. A table's children are its keys and values in turn.
struct Open {
    line: u32,
    anchor: usize,
    children: Vec<Node>,
    weight: usize,
    height: usize,
}

#[derive(Default)]
struct Builder {
    open: Vec<Open>,
    anchors: Map<usize, Built>,
    aliased_weight: usize,
    documents: Vec<Node>,
}

impl Builder {
    fn take(&mut self, event: Event<'_>, line: u32) -> Result<(), Malformed> {
        match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if self.open.len() >= MOST_NESTING {
                    return Err(Malformed::too_deep(line));
                }
                self.open.push(Open { line, anchor, children: Vec::new(), weight: NODE_WEIGHT, height: 0 });
                Ok(())
            }
            Event::SequenceEnd => self.close(Value::List),
            Event::MappingEnd => self.close(table),
            Event::Scalar(text, style, anchor, _) => {
                let weight = NODE_WEIGHT + text.len();
                let is_null = style == ScalarStyle::Plain && matches!(&*text, "" | "~" | "null");
                let value = if is_null { Value::Null } else { Value::Scalar(text.into_owned()) };
                let value_line = line + u32::from(matches!(style, ScalarStyle::Literal | ScalarStyle::Folded));
                self.add(Built { node: Node { line, value_line, value }, weight, height: 0 }, anchor)
            }
            Event::Alias(anchor) => {
                let unknown = || Malformed { line, cause: "an alias stands inside its own anchor".into() };
                let built = self.anchors.get(&anchor).ok_or_else(unknown)?.clone();
                self.charge(built.weight, line)?;
                self.add(built, 0)
            }
            _ => Ok(()),
        }
    }

    fn close(&mut self, value: fn(Vec<Node>) -> Value) -> Result<(), Malformed> {
        let Some(open) = self.open.pop() else { return Ok(()) };
        let node = Node::new(open.line, value(open.children));
        self.add(Built { node, weight: open.weight, height: open.height + 1 }, open.anchor)
    }

    fn add(&mut self, built: Built, anchor: usize) -> Result<(), Malformed> {
        if built.height > MOST_NESTING {
            return Err(Malformed::too_deep(built.node.line));
        }
        if anchor != 0 {
            self.charge(built.weight, built.node.line)?;
            self.anchors.insert(anchor, built.clone());
        }
        match self.open.last_mut() {
            Some(open) => {
                open.weight += built.weight;
                open.height = open.height.max(built.height);
                open.children.push(built.node);
            }
            None => self.documents.push(built.node),
        }
        Ok(())
    }

    fn charge(&mut self, weight: usize, line: u32) -> Result<(), Malformed> {
        self.aliased_weight += weight;
        if self.aliased_weight > MOST_ALIASED_WEIGHT {
            return Err(Malformed { line, cause: "its aliases expand too far".into() });
        }
        Ok(())
    }
}

fn table(children: Vec<Node>) -> Value {
    let mut entries = Vec::with_capacity(children.len() / 2);
    let mut merged = Vec::new();
    let mut children = children.into_iter();
    while let (Some(key), Some(node)) = (children.next(), children.next()) {
        match key.value {
            Value::Scalar(name) if name == "<<" => merged.push(node),
            Value::Scalar(name) => entries.push((name, Node { line: key.line, ..node })),
            _ => {}
        }
    }
    if !merged.is_empty() {
        let mut taken: Set<String> = entries.iter().map(|(name, _)| name.clone()).collect();
        let inherited = merged.iter().flat_map(Node::items).flat_map(Node::entries);
        let fresh = inherited.filter(|(name, _)| taken.insert((*name).to_owned()));
        entries.extend(fresh.map(|(name, node)| (name.to_owned(), node.clone())));
    }
    Value::Table(entries.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_starts_below_its_key() {
        let root = yaml("a: 1\nrun: |\n  make\n  make test\n").unwrap();
        assert_eq!((root["run"].line, root["run"].value_line), (2, 3));
    }

    #[test]
    fn a_table_s_own_keys_win_over_merged_ones() {
        let root = yaml("base: &base {a: 1, b: 2}\njob:\n  b: 3\n  <<: *base\n").unwrap();
        assert_eq!((root["job"]["a"].text(), root["job"]["b"].text()), (Some("1"), Some("3")));
    }

    #[test]
    fn brackets_may_run_back_to_their_key() {
        let root = yaml("a:\n  b: [\n  x,\n    y,\n  ]\n  c: 1\n").unwrap();
        assert_eq!((root["a"]["b"].texts().collect::<Vec<_>>(), root["a"]["c"].line), (vec!["x", "y"], 6));
        assert!(yaml("a:\n  b: [x\n  c: 1\nd: 2\n").is_err());
    }

    #[test]
    fn an_alias_bomb_is_malformed() {
        let mut text = String::from("a0: &a0 [x, x]\n");
        for level in 1..40 {
            text += &format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1);
        }
        assert_eq!(yaml(&text).unwrap_err().cause, "its aliases expand too far");
    }
}
