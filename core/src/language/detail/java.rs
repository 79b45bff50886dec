//! What Java declares, and its empty handlers.

use super::{Declares, Detail, Reader, Signature, empty_catch};
use crate::language::java::functions::Declaration;
use crate::language::java::{LANGUAGE, lexer};
use crate::language::syntax::{Group, Node};

pub static READER: Reader = Reader {
    language: &LANGUAGE,
    lex: |_, text| lexer::lex(text),
    declare,
    empty_handler: empty_catch,
    openers: &[
        "new FileInputStream",
        "new FileOutputStream",
        "new FileReader",
        "new FileWriter",
        "new RandomAccessFile",
        "new Socket",
        "Files.newBufferedReader",
        "Files.newBufferedWriter",
        "Files.newInputStream",
        "Files.newOutputStream",
        "DriverManager.getConnection",
        "dataSource.getConnection",
    ],
    needs_import: false,
    has_loose_punctuation: false,
};

fn declare(node: Node<'_>, detail: &mut Detail) {
    detail.is_open |= node.is("lombok");
    let declaration = Some(node).filter(|body| body.opens(Group::Curly)).and_then(Declaration::of_body);
    let Some(class) = declaration.filter(|declaration| declaration.is_type) else { return };
    let is_interface = class.has("interface");
    detail.add(Declares::Type, class.name, None, class.has("public"));
    for component in class.name.next().arguments().filter(|_| class.has("record")) {
        detail.add(Declares::Value, component.last(), Some(class.name), true);
    }
    for name in class.body.inside().siblings().filter(|word| word.is_word() && !word.is(class.name.text())) {
        let (previous, next) = (name.previous(), name.next());
        let is_constant = class.has("enum") && name.is_capitalised() && previous.is_any(&["{", ",", ")"]);
        let has_type = previous.is_word() && !previous.is_any(&["new", "throws"]) || previous.is_any(&[">", "]"]);
        if is_constant || has_type && next.is_any(&["(", "=", ";", ","]) {
            let member = Declaration { name, body: name, is_type: false };
            let is_open = is_constant || member.has("public") || is_interface && !member.has("private");
            let signature = Signature::in_brackets(next, |_| false).filter(|_| !is_constant);
            let kind = if signature.is_some() { Declares::Function } else { Declares::Value };
            detail.add(kind, name, Some(class.name), is_open && !member.has("Override")).signature = signature;
        }
    }
}
