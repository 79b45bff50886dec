//! C#.

pub(super) mod lexer;
mod tests;

pub use tests::{ASSERTION_TERMS, CASE_TERMS, SKIP_TERMS};

use super::braced::directives::Conditions;
use super::braced::outline::{Declaration, Modifiers, Outline};
use super::braced::{self, checks, signature};
use super::notes::{Dialect, Notes};
use super::syntax::{Group, Node, Span};
use super::{Code, ImportKind, Language};
use crate::rubric::Edition;

pub static LANGUAGE: Language = Language {
    name: "C#",
    since: Edition::V1_1,
    extensions: &["cs"],
    file_names: &[],
    interpreters: &[],
    test_frameworks: &[
        "xUnit",
        "NUnit",
        "MSTest",
        "TUnit",
        "FluentAssertions",
        "Shouldly",
        "Moq",
        "NSubstitute",
        "FakeItEasy",
        "Verify",
    ],
    read,
};

const TYPE_KEYWORDS: &[&str] = &["class", "struct", "interface", "enum", "record"];
const WORDS_BEFORE_VALUES: &[&str] =
    &["new", "is", "case", "not", "and", "or", "return", "await", "in", "else", "when"];

const WORDS_WITH_BRACKETS: &[&str] = &[
    "foreach", "using", "lock", "fixed", "when", "typeof", "nameof", "base", "this", "async", "static", "delegate",
    "is", "and", "or", "not",
];

const DIALECT: Dialect = Dialect {
    branches: &["if", "for", "foreach", "while", "case", "catch", "&&", "||", "?", "??"],
    is_branch: braced::is_branch,
    is_call: braced::is_call,
    breakpoint_cues: &["Debugger"],
    is_breakpoint: |word| {
        word.is("Debugger") && word.next().next().is_any(&["Break", "Launch"]) && !checks::is_conditional(word)
    },
    program_runners: &["ProcessStartInfo", "Process", "HttpClient", "WebApplicationFactory", "CliWrap", "IPage"],
};

const MODIFIERS: Modifiers = Modifiers {
    is_public: |method| method.has("public"),
    // A one-way binding never calls `ConvertBack`, though its interface demands one.
    is_left_open: |method| method.has("virtual") || method.name.is("ConvertBack"),
};

fn read(path: &str, text: &str) -> Code {
    let tree = lexer::lex(text);
    let mut notes = Notes::new(path, &tree);
    let outline = Outline::new(&tree, |word| signature::type_at(word, TYPE_KEYWORDS), method_at);
    let conditions = Conditions::of(&tree);
    note_header(&mut notes, &conditions);
    braced::note_type_names(&mut notes, TYPE_KEYWORDS);
    outline.note(&mut notes, &MODIFIERS);
    // An extension method is called with no word of its class.
    let extensions =
        outline.functions.iter().filter(|method| method.parameters().first.is("this")).map(|method| method.name);
    let delegates = tree.words_among(&["delegate"]).filter(|word| word.next().is_word()).filter_map(delegate_name);
    notes.code.declared_names = extensions.chain(delegates).map(|name| name.text().into()).collect();
    notes.code.is_program =
        crate::path::name(path) == "Program.cs" || outline.functions.iter().any(|method| method.name.is("Main"));
    tests::note(&mut notes, &outline, &conditions);
    notes.finish(&DIALECT)
}

/// A method has a type or a modifier in front of its name, which a call or a pattern has not.
fn method_at(bracket: Node<'_>) -> Option<Declaration<'_>> {
    // A name follows the brackets of a tuple type, as in `public (int, int) Size { get; }`.
    let next = bracket.after();
    if !next.is_any(&["{", "=>", ":", "where"]) && !next.opens(Group::Block) {
        return None;
    }
    signature::function_at(bracket).filter(|method| !method.name.is_any(WORDS_WITH_BRACKETS)).filter(|method| {
        let earlier = signature::start_of_name(method.name).previous();
        let is_type_end = earlier.is_any(&[">", "]", ")"]) || earlier.is("?") && earlier.is_attached();
        let is_typed = (earlier.is_word() || is_type_end)
            && !earlier.is_any(WORDS_BEFORE_VALUES)
            && !earlier.is_any(TYPE_KEYWORDS);
        is_typed || is_constructor(method.name)
    })
}

fn is_constructor(name: Node<'_>) -> bool {
    let mut header = name.parent().backwards().take_while(|node| !node.is_any(&[";", "{"]));
    name.starts_statement() && header.any(|class| class.is(name.text()) && class.previous().is_any(TYPE_KEYWORDS))
}

fn delegate_name(keyword: Node<'_>) -> Option<Node<'_>> {
    signature::name_before(keyword.onwards().find(|node| node.is("("))?)
}

fn note_header<'a>(notes: &mut Notes<'a>, conditions: &Conditions<'a>) {
    for word in notes.tree.words_among(&["namespace", "using"]) {
        if word.is("namespace") {
            let keywords = std::iter::once(word).chain(word.ancestors().take(4).map(Node::statement_start));
            let parts: Vec<_> = keywords.map(|keyword| keyword.next().path(".").joined()).collect();
            notes.code.module_names.push(parts.into_iter().rev().collect::<Vec<_>>().join(".").into());
        } else if let Some(path) = used_path(word) {
            notes.import(word, ImportKind::Module, path.joined()).is_guarded = conditions.cover(word);
            notes.unlist(Span::new(word.statement_start(), word.rest_of_statement().end));
        }
    }
}

/// The path in `using A.B;`, `using static A.B;` and `using C = A.B<D>;`.
fn used_path(keyword: Node<'_>) -> Option<Span<'_>> {
    let mut start = keyword.next();
    start = if start.is("static") { start.next() } else { start };
    start = if start.next().is("=") { start.next().next() } else { start };
    start = if start.next().is("::") { start.next().next() } else { start };
    let scope = keyword.parent();
    let is_in_header = scope.is_edge() || scope.opens(Group::Curly) && scope.statement_start().is("namespace");
    Some(start.path(".")).filter(|path| start.is_word() && is_in_header && path.end.is_any(&[";", "<"]))
}
