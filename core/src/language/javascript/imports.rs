//! Every way in which a script names another module.

use crate::collections::Set;
use crate::language::notes::{Notes, TEMPLATE_TAGS, is_guarded};
use crate::language::syntax::{Group, Kind, Node, Span, Tree};
use crate::language::{ImportKind, scripts};
use crate::snapshot::text;

/// Every word that [`note`] acts on.
const CUES: &[&str] = &[
    "import",
    "export",
    "exports",
    "declare",
    "require",
    "resolve",
    "glob",
    "globEager",
    "context",
    "main",
    "jest",
    "vi",
    "URL",
    "createRequire",
    "nodeRequire",
    "_require",
    "__require",
    "__non_webpack_require__",
];
const MOCKERS: &[&str] = &["mock", "doMock", "unmock", "requireActual", "importActual", "unstable_mockModule"];

pub fn note(notes: &mut Notes<'_>) {
    note_references(notes);
    notes.code.is_script = scripts::ends_in_action(notes.tree);
    let (mut made_up, mut first_from_elsewhere) = (Set::default(), usize::MAX);
    for word in notes.tree.words_among(CUES) {
        let (next, receiver) = (word.next(), word.previous().previous());
        notes.code.is_script &= !word.is_any(&["export", "exports"]);
        match word.text() {
            "declare" if next.is("module") => notes.code.module_names.extend(next.next().string().map(Box::from)),
            "createRequire" if next.is("(") && !is_own_place(next.inside()) => {
                first_from_elsewhere = first_from_elsewhere.min(notes.code.imports.len());
            }
            // A loader that hands its own `require` to a module has its own names for the others.
            "require" if word.previous().is("(") && receiver.is("function") => {
                first_from_elsewhere = first_from_elsewhere.min(notes.code.imports.len());
            }
            name if word.is_member() => match receiver.text() {
                "require" | "meta" if name == "resolve" => note_call(notes, word, ImportKind::Module),
                "meta" if matches!(name, "glob" | "globEager") => note_globs(notes, word),
                "require" if name == "context" => note_context(notes, word),
                "require" | "meta" if name == "main" => notes.code.is_program = true,
                _ => {}
            },
            "import" if next.is("(") && receiver.is_word() && word.previous().is(":") && next.after().is(".") => {
                note_call(notes, word, ImportKind::Types);
            }
            "import" | "require" if next.is("(") => {
                note_call(
                    notes,
                    word,
                    if word.previous().is("typeof") { ImportKind::Types } else { ImportKind::Module },
                );
            }
            "import" | "export" => note_statement(notes, word),
            "jest" | "vi" if next.next().is_member() && next.next().is_any(MOCKERS) => {
                made_up.extend(note_mock(notes, next.next()))
            }
            "URL" if word.previous().is("new") && next.inside().mentions("meta") => note_url(notes, word),
            "nodeRequire" | "_require" | "__require" | "__non_webpack_require__" => note_hidden_require(notes, word),
            _ => {}
        }
    }
    let is_template = is_template(notes.tree);
    for (index, import) in notes.code.imports.iter_mut().enumerate() {
        import.is_guarded |= is_template
            || TEMPLATE_TAGS.iter().any(|tag| text::find(&import.module, tag).is_some())
            || index >= first_from_elsewhere
            || made_up.contains(&*import.module);
    }
}

/// A generator's tag stands in the code itself, so its imports are those of the project that it will be written to.
fn is_template(tree: &Tree<'_>) -> bool {
    tree.holds_any(&["<%"]) && tree.nodes().any(|node| node.is("<") && node.next().text().starts_with('%'))
}

fn is_own_place(place: Span<'_>) -> bool {
    matches!(place.source(), "import.meta.url" | "import.meta.filename" | "__filename")
}

/// Code gives `require` another name to hide it from a bundler, as what it loads may be absent.
fn note_hidden_require<'a>(notes: &mut Notes<'a>, function: Node<'a>) {
    let call = function.path(".").end;
    if let Some(module) = call.arguments().last().and_then(Span::string).filter(|_| call.is("(")) {
        notes.import(function, ImportKind::Module, module).is_guarded = true;
    }
}

/// `/// <reference path="…" />` and `/// <reference types="…" />`, and an asset pipeline's `//= require …`.
fn note_references(notes: &mut Notes<'_>) {
    let (tree, first) = (notes.tree, notes.tree.all().first);
    for comment in tree.comments_on(1, first.line()) {
        if let Some(asset) = tree.comment_text(comment).strip_prefix("//= require ") {
            let import = notes.import(first, ImportKind::Module, asset.trim());
            (import.line, import.is_guarded) = (comment.line, true);
        }
        let directive = tree.comment_text(comment).strip_prefix("///").map(str::trim_ascii_start);
        let Some(directive) = directive.and_then(|text| text.strip_prefix("<reference ")) else { continue };
        let mut parts = directive.split(['"', '\'']);
        let kind = match parts.next().map(str::trim_ascii) {
            Some("path=") => ImportKind::File,
            Some("types=") => ImportKind::Types,
            _ => continue,
        };
        notes.import(first, kind, parts.next().unwrap_or_default()).line = comment.line;
    }
}

/// `import … from "…"`, `import "…"` and `export … from "…"`.
fn note_statement<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) {
    let is_clause =
        |node: &Node<'_>| node.is_word() && !node.is_any(&["import", "export"]) || node.is_any(&["{", "*", ","]);
    let Some(literal) = keyword.next().onwards().take(12).find(|node| !is_clause(node)) else { return };
    let has_source = literal.previous().is("from") || literal.previous() == keyword && keyword.is("import");
    let Some(module) = literal.string().filter(|_| has_source) else { return };
    let mut clause = Span::new(keyword.next(), literal.previous());
    let mut is_types = clause.first.is("type") && clause.len() > 1 && !clause.first.next().is(",");
    if is_types {
        clause.first = clause.first.next();
    }
    let mut names = Vec::new();
    for part in clause.split(",") {
        if part.first.opens(Group::Curly) {
            let is_type = |name: Span<'_>| name.first.is("type") && name.len().is_multiple_of(2);
            is_types |= names.is_empty() && !part.first.inside().is_empty() && part.first.arguments().all(is_type);
            let taken = part.first.arguments().map(|name| if is_type(name) { name.first.next() } else { name.first });
            names.extend(taken.map(|name| name.text().into()));
        } else {
            names.push(if part.first.is("*") { "*" } else { "default" }.into());
        }
    }
    notes.import(keyword, if is_types { ImportKind::Types } else { ImportKind::Module }, module).names = names;
    notes.unlist(Span::new(keyword, literal.rest_of_statement().end));
}

fn note_call<'a>(notes: &mut Notes<'a>, function: Node<'a>, kind: ImportKind) {
    let call = function.next();
    let Some(argument) = call.arguments().next() else { return };
    let start = function.statement_start();
    if let Some(module) = from_own_folder(argument) {
        notes.import(function, kind, module).is_guarded = true;
        return;
    }
    let (kind, module) = match argument.string() {
        Some(module) => (kind, module.to_owned()),
        None => match as_glob(argument) {
            Some(glob) => (ImportKind::Glob, glob),
            None => {
                notes.code.loads_by_name = true;
                return;
            }
        },
    };
    let is_optional = Span::new(start, function).siblings().any(|node| node.is_any(&["?", "&&", "||", "??"]))
        || call.rest_of_statement().siblings().any(|node| node.is("catch"));
    let is_assigned = start.next().is("=") && start.next().next() == function;
    // A second argument gives other folders to start from. No compiler rewrites a path that is only resolved, or one
    // to the manifest, so those are seen from the build's output.
    let is_from_elsewhere = function.is("resolve") && (call.arguments().nth(1).is_some() || module.starts_with('.'))
        || module.ends_with("../package.json");
    let import = notes.import(function, kind, module);
    import.is_guarded = is_optional || is_from_elsewhere || is_guarded(function) || is_expected_to_fail(function);
    if start.is_any(&["const", "let", "var", "import"]) && start.next().after().next() == function {
        let names = start.next().arguments().map(|name| name.first).filter(|name| name.is_word());
        import.names = names.map(|name| name.text().into()).collect();
        notes.unlist(Span::new(start, call.rest_of_statement().end));
    } else if (start == function || is_assigned) && call.after() == call.rest_of_statement().end {
        notes.unlist(Span::new(start, call.after()));
    }
}

/// The path in `path.join(__dirname, "..", "lib")`.
fn from_own_folder(argument: Span<'_>) -> Option<String> {
    let call = argument.last().partner();
    let mut parts = call.arguments();
    parts.next().filter(|first| first.source() == "__dirname" && call.previous().is_any(&["join", "resolve"]))?;
    Some(format!("./{}", parts.map(Span::string).collect::<Option<Vec<_>>>()?.join("/")))
}

/// A test may show that a module cannot be loaded.
fn is_expected_to_fail(function: Node<'_>) -> bool {
    let says_so = |word: Node<'_>| word.is_any(&["throws", "rejects", "toThrow", "toThrowError"]);
    let mut calls = function.ancestors().take(3).filter(|group| group.opens(Group::Round));
    calls.any(|call| says_so(call.previous()) || says_so(call.after().next()))
}

/// `./pages/${name}.js` and `"./pages/" + name` as patterns of files.
fn as_glob(argument: Span<'_>) -> Option<String> {
    let parts = if argument.first.opens(Group::Template) { argument.first.inside() } else { argument };
    let mut glob = String::new();
    for part in parts.siblings().filter(|part| !part.is("+")) {
        match part.kind() {
            Kind::Piece => glob.push_str(part.source().trim_matches('`')),
            Kind::Text => glob.push_str(part.string()?),
            _ if glob.ends_with('*') => {}
            _ => glob.push('*'),
        }
    }
    if glob.starts_with("*/") && argument.source().trim_start_matches(['`', '$', '{']).starts_with("__dirname") {
        glob.replace_range(..1, ".");
    }
    (glob.contains('/') && !glob.starts_with('*')).then_some(glob)
}

fn note_globs<'a>(notes: &mut Notes<'a>, function: Node<'a>) {
    let call = function.onwards().find(|node| node.opens(Group::Round));
    let Some(patterns) = call.and_then(|call| call.arguments().next()) else { return };
    for pattern in patterns.glimpse().filter_map(Node::string).filter(|pattern| !pattern.starts_with('!')) {
        notes.import(function, ImportKind::Glob, pattern);
    }
}

fn note_context<'a>(notes: &mut Notes<'a>, function: Node<'a>) {
    if let Some(folder) = function.next().next().string() {
        notes.import(function, ImportKind::Glob, format!("{}/**/*", folder.trim_end_matches('/')));
    }
}

/// Returns the module if a factory stands in for it, since it then need not exist.
fn note_mock<'a>(notes: &mut Notes<'a>, function: Node<'a>) -> Option<&'a str> {
    let module = function.next().arguments().next()?.string()?;
    notes.import(function, ImportKind::Module, module);
    (function.next().arguments().count() > 1).then_some(module)
}

/// `new URL("./worker.js", import.meta.url)` may as well name a folder, or a file that is yet to be written.
fn note_url<'a>(notes: &mut Notes<'a>, class: Node<'a>) {
    if let Some(file) = class.next().arguments().next().and_then(Span::string).filter(|file| !file.contains(':')) {
        notes.import(class, ImportKind::File, file).is_guarded = true;
    }
}
