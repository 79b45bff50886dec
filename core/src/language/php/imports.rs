//! A PHP file's namespace, the names that it imports, and the files that it includes.

use crate::language::ImportKind;
use crate::language::braced::checks;
use crate::language::notes::Notes;
use crate::language::syntax::{Node, Span};

pub const FOLDER_LISTERS: &[&str] = &[
    "DirectoryIterator",
    "RecursiveDirectoryIterator",
    "FilesystemIterator",
    "GlobIterator",
    "Finder",
    "glob",
    "scandir",
    "readdir",
];
pub const CODE_LOADERS: &[&str] = &[
    "require",
    "require_once",
    "include",
    "include_once",
    "class_exists",
    "class_implements",
    "is_subclass_of",
    "ReflectionClass",
];

pub fn note(notes: &mut Notes<'_>) {
    let loads = |word: Node<'_>| word.is_any(CODE_LOADERS) || word.is("new") && word.next().text().starts_with('$');
    notes.code.loads_by_name = notes.tree.words_among(FOLDER_LISTERS).next().is_some() && notes.tree.words().any(loads);
    let mut header_end = 0;
    for word in notes.tree.words() {
        match word.text() {
            _ if word.index < header_end || word.previous().is_any(&["->", "::", "function"]) => {}
            "namespace" if word.next().is_word() => {
                let name = word.next().path("\\");
                notes.code.package.get_or_insert_with(|| name.joined().into());
                header_end = name.end.index;
            }
            "use" if is_import(word) => header_end = note_use(notes, word),
            "require" | "require_once" | "include" | "include_once" => note_inclusion(notes, word),
            _ if word.next().is("\\") && !is_within_name(word) && word.is_capitalised() => {
                notes.mention(word.path("\\"));
            }
            _ => {}
        }
    }
}

fn is_within_name(word: Node<'_>) -> bool {
    let separator = word.previous();
    separator.is("\\") && separator.is_attached() && separator.previous().is_word()
}

/// `use` also takes a trait into a class, and a variable into a closure.
fn is_import(keyword: Node<'_>) -> bool {
    let scope = keyword.parent();
    !keyword.next().is("(") && (scope.is_edge() || scope.statement_start().is("namespace"))
}

/// Returns where the statement ends.
fn note_use<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) -> usize {
    let end = keyword.onwards().find(|node| node.is(";")).unwrap_or(keyword.next());
    let name_of = |part: Span<'a>| {
        let start = part.siblings().find(|word| word.is_word() && !word.is_any(&["function", "const"]));
        start.map(|start| start.path("\\"))
    };
    let is_class = !keyword.next().is_any(&["function", "const"]);
    let kind = if is_class { ImportKind::Module } else { ImportKind::Mention };
    for name in Span::new(keyword.next(), end).split(",").filter_map(name_of) {
        let group = name.end.next();
        if name.end.is("\\") && group.is("{") {
            for member in group.arguments().filter_map(name_of) {
                notes.import(member.first, kind, format!("{}\\{}", name.joined(), member.joined()));
            }
        } else {
            notes.import(keyword, kind, name.joined());
        }
    }
    notes.unlist(Span::new(keyword, end));
    end.index
}

/// `require __DIR__ . '/a.php'` names a file. With anything else in front, only the end of its path is known.
fn note_inclusion<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) {
    let statement = keyword.rest_of_statement();
    let is_bracketed = keyword.next().is("(") && keyword.next().after() == statement.end;
    let value = if is_bracketed { keyword.next().inside() } else { Span::new(keyword.next(), statement.end) };
    let Some(ending) = value.last().string().filter(|ending| !value.is_empty() && !ending.contains('$')) else {
        return;
    };
    let start = Span::new(value.first, value.last());
    let from_here = match start.glimpse().map(Node::text).collect::<String>().as_str() {
        "__DIR__." | "dirname(__FILE__)." => Some("."),
        "dirname(__DIR__)." => Some(".."),
        "dirname(__DIR__,2)." => Some("../.."),
        _ => None,
    };
    let import = match from_here {
        Some(folder) => notes.import(keyword, ImportKind::File, format!("{folder}{ending}")),
        None => notes.import(keyword, ImportKind::Glob, ending.trim_start_matches(['.', '/'])),
    };
    import.is_guarded = checks::is_conditional(keyword) || keyword.text().starts_with("include");
    notes.unlist(statement);
}
