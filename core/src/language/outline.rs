//! What the lexers make of a file, laid open so that a test can compare it with a parser's view.

use std::ops::Range;

use super::syntax::{Group, Kind, Tree};
use super::{ImportKind, Language, c, csharp, go, java, javascript, kotlin, php, python, ruby, rust, shell, swift};
use crate::rubric::Edition;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// Ranges of bytes.
    pub comments: Vec<Range<usize>>,
    /// Ranges of bytes, of strings and regular expressions. One inside another is left out.
    pub strings: Vec<Range<usize>>,
    /// The lines on which one module or file is imported.
    pub imports: Vec<u32>,
    /// The last line of each test case.
    pub cases: Vec<u32>,
    /// The first and last line of each function.
    pub functions: Vec<(u32, u32)>,
}

impl Outline {
    /// A file's language, and the first line, last line and complexity of each of its functions.
    pub fn complexities(path: &str, text: &str) -> Option<(&'static str, Vec<[u32; 3]>)> {
        let language = super::of_path(path, Edition::V1_1)?;
        let functions = (language.read)(path, text).functions;
        Some((language.name, functions.iter().map(|found| [found.line, found.last_line, found.complexity]).collect()))
    }

    /// `None` for a language that has no such comparison.
    pub fn of(path: &str, text: &str) -> Option<Self> {
        let language = super::of_path(path, Edition::V1_1)?;
        let tree = lex(language, path, text);
        let code = (language.read)(path, text);
        let imports =
            code.imports.iter().filter(|import| !matches!(import.kind, ImportKind::Mention | ImportKind::Glob));
        Some(Self {
            comments: tree.comments.iter().map(|comment| comment.start as usize..comment.end as usize).collect(),
            strings: strings(&tree),
            imports: imports.map(|import| import.line).collect(),
            cases: code.cases.iter().map(|case| case.last_line).collect(),
            functions: code.functions.iter().map(|function| (function.line, function.last_line)).collect(),
        })
    }
}

pub(super) fn lex<'a>(language: &Language, path: &str, text: &'a str) -> Tree<'a> {
    match language.name {
        "C and C++" => c::lexer::lex(text),
        "C#" => csharp::lexer::lex(text),
        "Kotlin" => kotlin::lexer::lex(text),
        "PHP" => php::lexer::lex(text),
        "Shell" => shell::lexer::lex(text),
        "Swift" => swift::lexer::lex(text),
        "Go" => go::lexer::lex(text),
        "Java" => java::lexer::lex(text),
        "Python" => python::lexer::lex(text),
        "Ruby" => ruby::lexer::lex(text),
        "Rust" => rust::lexer::lex(text),
        _ => javascript::lexer::lex(path, text),
    }
}

fn strings(tree: &Tree<'_>) -> Vec<Range<usize>> {
    let mut strings: Vec<Range<usize>> = Vec::new();
    for node in tree.nodes() {
        let is_heredoc = node.kind() == Kind::Piece && !node.parent().opens(Group::Element);
        let range = node.token().start as usize..node.partner().token().end as usize;
        if (node.is_string() || node.kind() == Kind::Pattern || is_heredoc)
            && strings.last().is_none_or(|outer| outer.end <= range.start)
        {
            strings.push(range);
        }
    }
    strings
}
