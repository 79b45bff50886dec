//! A file's tokens without what a formatter may change.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::language::syntax::{Group, Kind, Node, Tree};

/// A token's depth is part of its hash, so lines that moved into a block do not count as merely indented.
/// A string has one hash for each of its lines.
pub fn tokens(tree: &Tree<'_>, has_loose_punctuation: bool) -> Vec<(u32, u64)> {
    let (mut tokens, mut depth) = (Vec::with_capacity(tree.tokens.len()), 0_u64);
    for node in tree.nodes() {
        depth = depth.saturating_sub(u64::from(matches!(node.kind(), Kind::Close(_))));
        let is_loose = has_loose_punctuation && node.is(";") && !node.parent().opens(Group::Round);
        if !node.source().is_empty() && !is_loose && !is_trailing_comma(node) {
            let is_plain = has_loose_punctuation && node.source().starts_with(['"', '\'']);
            let content = node.string().filter(|text| is_plain && !text.contains('\\'));
            let seed = depth * 2 + u64::from(content.is_some());
            let lines = (node.line()..).zip(content.unwrap_or(node.source()).split('\n'));
            tokens.extend(lines.map(|(line, text)| (line, xxh3_64_with_seed(text.as_bytes(), seed))));
        }
        depth += u64::from(node.is_opener());
    }
    tokens
}

/// The comma of `(one,)` makes a tuple, and is no matter of layout.
fn is_trailing_comma(node: Node<'_>) -> bool {
    let is_in_tuple = || {
        let (bracket, before) = (node.parent(), node.parent().previous());
        bracket.opens(Group::Round)
            && (!before.is_word() || before.is_any(&["return", "in", "yield"]))
            && !node.backwards().any(|earlier| earlier.is(","))
    };
    node.is(",") && node.next().is_end() && !is_in_tuple()
}
