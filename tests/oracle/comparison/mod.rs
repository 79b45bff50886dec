//! Reads one file with the assessor's lexers and with tree-sitter, and says where they differ.

mod braced;
mod grammars;
mod script;
mod walk;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::ops::Range;
use std::path::Path;

use assessor_core::Outline;

pub enum Comparison {
    Agrees,
    /// tree-sitter finds a syntax error, so its view settles nothing.
    Unparsed,
    Differs(String),
}

/// The file's language and how the two readings compare, or `None` for a file in no such language.
pub fn compare(path: &str, text: &str) -> Option<(&'static str, Comparison)> {
    let grammar = grammars::of_path(path)?;
    let Some(view) = walk::view(grammar, path, text) else { return Some((grammar.name, Comparison::Unparsed)) };
    let [ours, theirs] = [Outline::of(path, text)?, view.outline].map(|mut outline| {
        outline.imports.retain(|line| !view.opaque_lines.contains(line));
        outline.cases.retain(|line| !view.opaque_lines.contains(line) && grammars::shows_cases(grammar.name));
        let is_read = |span: &Range<usize>| !view.unread.iter().any(|unread| unread.contains(&span.start));
        outline.strings.retain(is_read);
        outline.comments.retain(is_read);
        outline.functions.retain(|(line, _)| !view.opaque_lines.contains(line));
        outline
    });
    let difference = differ("comment", spans(text, &ours.comments), spans(text, &theirs.comments))
        .or_else(|| differ("string", spans(text, &ours.strings), spans(text, &theirs.strings)))
        .or_else(|| differ("import on line", ours.imports, theirs.imports))
        .or_else(|| differ("case that ends on line", ours.cases, theirs.cases))
        .or_else(|| differ("function on lines", ours.functions, theirs.functions));
    Some((grammar.name, difference.map_or(Comparison::Agrees, Comparison::Differs)))
}

/// Each span's line and bytes, without the space around it, which the two divide differently.
fn spans(text: &str, ranges: &[Range<usize>]) -> Vec<(usize, Range<usize>)> {
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let trim = |range: &Range<usize>| {
        let start = range.end - text[range.clone()].trim_start().len();
        (line_ends.partition_point(|end| *end < start) + 1, start..start + text[range.clone()].trim().len())
    };
    ranges.iter().map(trim).collect()
}

fn differ<T: Debug>(what: &str, ours: Vec<T>, theirs: Vec<T>) -> Option<String> {
    let describe = |items: Vec<T>| items.iter().map(|item| format!("{item:?}")).collect::<BTreeSet<_>>();
    let (ours, theirs) = (describe(ours), describe(theirs));
    let first = ours.symmetric_difference(&theirs).next()?;
    Some(format!("only {} a {what} {first}", if ours.contains(first) { "the lexer sees" } else { "tree-sitter sees" }))
}

/// The path, from `folder`, and the text of each file there that has a grammar and is not ignored.
pub fn files_below(folder: &Path) -> impl Iterator<Item = (String, String)> {
    let entries = ignore::WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build().flatten();
    entries.filter_map(move |entry| {
        let path = entry.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        grammars::of_path(&path)?;
        let text = std::fs::read_to_string(entry.path()).ok()?;
        Some((path, text.trim_start_matches('\u{feff}').replace("\r\n", "\n")))
    })
}
