//! What a Ruby file requires, and the constants that it names.

use super::calls::{arguments, has_modifier};
use crate::language::notes::{Notes, is_conditional};
use crate::language::syntax::{Group, Kind, Node, Span};
use crate::language::{ImportKind, scripts};

pub fn note(notes: &mut Notes<'_>) {
    for word in notes.tree.words() {
        match word.text() {
            "require" | "require_relative" | "require_dependency" | "load" | "autoload"
                if !word.is_member() || word.previous().previous().is("Kernel") =>
            {
                note_require(notes, word);
            }
            "$PROGRAM_NAME" | "$0" => {
                notes.code.is_program |= word.statement_start().rest_of_statement().mentions("__FILE__")
            }
            "puts" => notes.code.is_script |= scripts::is_outermost(word),
            "Dir" => note_glob(notes, word),
            _ if word.is_capitalised() => note_constant(notes, word),
            _ => {}
        }
    }
}

fn note_require<'a>(notes: &mut Notes<'a>, method: Node<'a>) {
    // Without brackets, the commas belong to an inner call, as in `require File.expand_path "../a", __FILE__`.
    let all = arguments(method);
    let Some(argument) = (if all.first.is("File") { Some(all) } else { all.split(",").last() }) else { return };
    let (kind, module) = match argument.string() {
        Some(file) if method.is("require_relative") => (ImportKind::File, file.to_owned()),
        Some(file) if method.is("load") && !file.ends_with(".rb") => return,
        Some(module) => (ImportKind::Module, module.to_owned()),
        None => match beside_this_file(argument) {
            Some(file) => (if file.contains('*') { ImportKind::Glob } else { ImportKind::File }, file),
            None => return,
        },
    };
    let is_rescued = |block: Node<'_>| {
        block.opens(Group::Block) && method.onwards().chain(block.next().onwards()).any(|word| word.is("rescue"))
    };
    let import = notes.import(method, kind, module);
    import.is_guarded = is_conditional(method) || has_modifier(method) || method.ancestors().take(3).any(is_rescued);
    import.is_deferred = method.is("autoload");
    notes.unlist(method.rest_of_statement());
}

/// The path that an expression builds from `__dir__` or `__FILE__`, with `*` for what varies.
fn beside_this_file(expression: Span<'_>) -> Option<String> {
    let is_from_folder = expression.mentions("__dir__") || expression.mentions("dirname");
    if !is_from_folder && !expression.mentions("__FILE__") {
        return None;
    }
    let mut file = String::from(if is_from_folder { "" } else { "self" });
    for node in expression.glimpse() {
        match node.kind() {
            Kind::Text => file.extend(["/", node.string()?]),
            Kind::Piece => file.push_str(node.source().trim_matches('"')),
            Kind::Open(Group::Hole) if !file.is_empty() => file.push('*'),
            Kind::Word if is_variable(node) => file.push_str("/*"),
            _ => {}
        }
    }
    let file = file.strip_prefix("self/../").unwrap_or(&file).trim_start_matches('/');
    (!file.is_empty() && !file.starts_with("self/")).then(|| file.to_owned())
}

/// A whole argument that is a name in lower case.
fn is_variable(word: Node<'_>) -> bool {
    word.previous().is(",") && word.text().starts_with(|first: char| first.is_ascii_lowercase())
}

/// `Dir["#{__dir__}/support/*.rb"].each { |file| require file }`.
fn note_glob<'a>(notes: &mut Notes<'a>, class: Node<'a>) {
    let statement = class.rest_of_statement();
    let pattern = statement.siblings().find(|node| node.is_opener()).map(Node::inside);
    if (statement.mentions("require") || statement.mentions("require_relative"))
        && let Some(glob) = pattern.and_then(beside_this_file)
    {
        notes.import(class, ImportKind::Glob, glob);
    }
}

fn note_constant<'a>(notes: &mut Notes<'a>, word: Node<'a>) {
    let previous = word.previous();
    let is_inner = previous.is("::") && previous.is_attached() && previous.previous().is_word();
    if !is_inner && !word.is_member() && !previous.is_any(&["class", "module"]) && !word.next().is_any(&["=", ":"]) {
        notes.mention(word.path("::"));
    }
}
