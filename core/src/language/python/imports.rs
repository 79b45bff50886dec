//! A Python file's imports, and whether it runs as a program.

use crate::language::notes::{Notes, is_guarded};
use crate::language::syntax::{Group, Node, Span};
use crate::language::{Import, ImportKind, scripts};

pub fn note(notes: &mut Notes<'_>) {
    notes.code.is_script = scripts::ends_in_action(notes.tree);
    for word in notes.tree.words() {
        match word.text() {
            "import" => note_statement(notes, word),
            "import_module" | "__import__" | "importorskip" if word.next().is("(") => note_call(notes, word),
            "spec_from_file_location" | "load_extension" => notes.code.loads_by_name = true,
            "modules" | "meta_path" if word.previous().previous().is("sys") => note_alias(notes, word),
            "print" => notes.code.is_script |= scripts::is_outermost(word),
            "TYPE_CHECKING" | "ImportError" | "ModuleNotFoundError" if word.next().is(":") => {
                // The guard of some imports is one with them.
                notes.unlist(Span::new(word.statement_start(), word.next().next()));
            }
            "__name__" => {
                let compared = [word.next().next(), word.previous().previous()];
                notes.code.is_program |= compared.iter().any(|other| other.string() == Some("__main__"));
            }
            _ => {}
        }
    }
}

fn note_statement<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) {
    let is_on_line = |node: &Node<'_>| !node.is_end() && !node.starts_line() && !node.is_any(&[";", "import"]);
    let mut end = keyword.next();
    while is_on_line(&end) {
        end = end.after();
    }
    let from =
        keyword.backwards().take_while(|_| !keyword.starts_line()).find(|node| !is_on_line(node) || node.is("from"));
    let from = from.filter(|node| node.is("from"));
    let list =
        if keyword.next().opens(Group::Round) { keyword.next().inside() } else { Span::new(keyword.next(), end) };
    if let Some(from) = from {
        let module = Span::new(from.next(), keyword).joined();
        note_module(notes, from, module).names = list.split(",").map(|name| name.first.text().into()).collect();
    } else {
        for module in list.split(",") {
            note_module(notes, keyword, module.first.path(".").joined());
        }
    }
    notes.unlist(Span::new(from.unwrap_or(keyword), end));
}

fn note_module<'n>(notes: &'n mut Notes<'_>, at: Node<'_>, module: String) -> &'n mut Import {
    let header_holds =
        |word: &str| at.ancestors().take(4).any(|block| Span::new(block.statement_start(), block).mentions(word));
    let kind = if header_holds("TYPE_CHECKING") { ImportKind::Types } else { ImportKind::Module };
    let import = notes.import(at, kind, module);
    import.is_guarded = is_guarded(at) || header_holds("suppress") || header_holds("raises");
    import
}

/// `sys.modules[name] = module`, or a finder that may supply any name.
fn note_alias(notes: &mut Notes<'_>, table: Node<'_>) {
    let (subscript, method) = (table.next(), table.next().next());
    let key = if subscript.is("[") && subscript.after().is("=") {
        subscript.next()
    } else if method.is_any(&["setdefault", "update", "append", "insert"]) {
        method.next().next()
    } else {
        return;
    };
    // A module that only replaces itself adds no name.
    if !(key.is("__name__") && key.next().is("]")) {
        let name = key.string().filter(|_| key.next().is_any(&["]", ","]));
        notes.code.module_aliases.push(name.unwrap_or("*").into());
    }
}

fn note_call<'a>(notes: &mut Notes<'a>, function: Node<'a>) {
    let Some(argument) = function.next().arguments().next() else { return };
    notes.code.loads_by_name |= argument.string().is_none();
    if let Some(module) = argument.string().filter(|module| !module.is_empty()) {
        // A relative name is taken from a package that is only known when the code runs.
        note_module(notes, function, module.to_owned()).is_guarded |=
            function.is("importorskip") || module.starts_with('.');
    } else if argument.first.opens(Group::Template) {
        let prefix = argument.first.next().source().trim_start_matches(['f', 'F']).trim_start_matches(['"', '\'']);
        if prefix.ends_with('.') {
            notes.import(function, ImportKind::Glob, format!("{prefix}*")).is_guarded = true;
        }
    }
}
