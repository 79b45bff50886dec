//! Keys with their nodes, in the file's order.

use super::Node;
use crate::collections::Order;

/// Fewer are searched faster than they are sorted.
const LEAST_INDEXED: usize = 64;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    entries: Box<[(String, Node)]>,
    /// Boxed, so that it makes no node larger.
    index: Option<Box<Index>>,
}

/// The places of a long table's entries, in the order of their keys.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Index(Vec<usize>);

impl Table {
    /// The last, where a key stands twice.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let (name, node) = match self.index.as_deref() {
            Some(Index(places)) => {
                let end = places.partition_point(|&place| self.entries[place].0.as_str() <= key);
                &self.entries[*places[..end].last()?]
            }
            None => self.entries.iter().rfind(|(name, _)| name == key)?,
        };
        (name == key).then_some(node)
    }
}

impl From<Vec<(String, Node)>> for Table {
    fn from(entries: Vec<(String, Node)>) -> Self {
        let index = (entries.len() >= LEAST_INDEXED).then(|| {
            let mut places: Vec<usize> = (0..entries.len()).collect();
            places.order_by_key(|&place| &entries[place].0);
            Box::new(Index(places))
        });
        Self { entries: entries.into(), index }
    }
}

impl FromIterator<(String, Node)> for Table {
    fn from_iter<I: IntoIterator<Item = (String, Node)>>(entries: I) -> Self {
        Vec::from_iter(entries).into()
    }
}

impl std::ops::Deref for Table {
    type Target = [(String, Node)];

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_table_answers_as_a_short_one_does() {
        for length in [10, LEAST_INDEXED as u32 * 3] {
            let entry = |line| (format!("key{}", line % 7), Node { line, ..Node::default() });
            let table: Table = (1..=length).map(entry).collect();
            let line_of = |key| table.get(key).map(|node| node.line);
            assert_eq!(line_of("key3"), Some(length));
            assert_eq!(["a", "key", "key31", "z"].map(line_of), [None; 4]);
        }
    }
}
