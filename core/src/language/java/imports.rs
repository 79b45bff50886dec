//! A Java file's package, its imports, and the classes that it names without one.

use crate::language::ImportKind;
use crate::language::notes::Notes;
use crate::language::syntax::{Node, Span};
use crate::patterns::fits_any;

/// These say nothing of how a class is found.
pub const PLAIN_ANNOTATIONS: &[&str] = &[
    "interface",
    "Deprecated",
    "Suppress*",
    "FunctionalInterface",
    "Retention",
    "Target",
    "Documented",
    "Inherited",
    "Data",
    "Value",
    "Getter",
    "Setter",
    "*Builder",
    "*Constructor",
    "ToString",
    "EqualsAndHashCode",
    "Slf4j",
    "Log*",
    "UtilityClass",
    "Json*",
    "*Null*",
    "Immutable",
    "*ThreadSafe",
];

pub fn note(notes: &mut Notes<'_>) {
    let mut header_end = 0;
    for word in notes.tree.words() {
        notes.code.is_annotated |= word.previous().is("@")
            && word.parent().is_edge()
            && !fits_any(word.path(".").last().text(), PLAIN_ANNOTATIONS);
        match word.text() {
            _ if word.index < header_end || word.is_member() => {}
            "package" | "import" => {
                let statement = word.rest_of_statement();
                note_header(notes, word);
                notes.unlist(statement);
                header_end = statement.end.index;
            }
            "main" => notes.code.is_program |= word.previous().is("void") && word.next().is("("),
            _ if word.previous().is_any(&["class", "interface", "enum", "record"]) => {}
            _ => note_class_name(notes, word),
        }
    }
}

fn note_header<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) {
    let is_static = keyword.next().is("static");
    let path = if is_static { keyword.next() } else { keyword }.next().path(".");
    if keyword.is("package") {
        notes.code.package = Some(path.joined().into());
    } else if path.end.is(".") {
        notes.import(keyword, ImportKind::Module, path.joined()).names = vec!["*".into()];
    } else if is_static {
        let class = Span::new(path.first, path.last().previous());
        notes.import(keyword, ImportKind::Module, class.joined()).names = vec![path.last().text().into()];
    } else {
        notes.import(keyword, ImportKind::Module, path.joined());
    }
}

/// `Cart`, or `shop.orders.Cart`. A name in capitals alone is a constant, unless it is used as a class.
fn note_class_name<'a>(notes: &mut Notes<'a>, word: Node<'a>) {
    let Some(class) = word.path(".").nodes().find(|node| node.is_capitalised()) else { return };
    let is_class = class.text().bytes().any(|byte| byte.is_ascii_lowercase())
        || class == word && (word.next().is_word() || word.next().is_any(&[".", "("]));
    if is_class {
        notes.mention(Span::new(word, class.next()));
    }
}
