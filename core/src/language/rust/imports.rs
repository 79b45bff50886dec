//! A Rust file's `use` trees, modules, included files and paths.

use super::attributes::{Attribute, attributed_start, item_start};
use crate::language::notes::Notes;
use crate::language::syntax::{Group, Kind, Node, Span};
use crate::language::{Import, ImportKind};

const MOST_PATH_PARTS: usize = 32;

pub fn note(notes: &mut Notes<'_>) {
    let (mut guard_end, mut test_end, mut use_end) = (0, 0, 0);
    for node in notes.tree.nodes_where(|token| matches!(token.kind, Kind::Word | Kind::Text) | (token.initial == b'#'))
    {
        let noted = notes.code.imports.len();
        if node.is("mod") || node.is("as") && (node.index < use_end || node.previous().previous().is("crate")) {
            notes.code.module_names.push(node.next().text().into());
        }
        notes.code.has_item_macro |=
            node.next().is("!") && node.parent().is_edge() && node.next().next().is_opener() && node.is_word();
        match (node.kind(), node.text()) {
            _ if node.index < use_end => {}
            (Kind::Symbol, "#") => {
                let Some(attribute) = Attribute::at(node) else { continue };
                if attribute.is_for_tests() {
                    test_end = test_end.max(attribute.extent().end.index);
                    notes.test_code(attribute.extent());
                } else if attribute.name().is("cfg") {
                    guard_end = guard_end.max(attribute.extent().end.index);
                } else if attribute.name().is("cfg_attr") {
                    guard_end = guard_end.max(attribute.inside().end.index);
                }
            }
            (Kind::Word, "use") if !node.next().is("<") => use_end = note_use(notes, node),
            (Kind::Word, "mod") if node.next().next().is(";") => note_module(notes, node),
            (Kind::Word, "extern") if node.next().is("crate") => {
                notes.import(node, ImportKind::Module, node.next().next().text());
                notes.unlist(Span::new(attributed_start(node), node.rest_of_statement().end));
            }
            (Kind::Word, "include" | "include_str" | "include_bytes")
                if node.next().is("!") && is_standard_macro(node) =>
            {
                if let Some(file) = node.next().next().next().string() {
                    notes.import(node, ImportKind::File, file);
                }
            }
            (Kind::Word, "main") => notes.code.is_program |= node.previous().is("fn") && node.parent().is_edge(),
            (Kind::Word, _) if node.next().is("::") => note_path(notes, node),
            (Kind::Text, _) if node.previous().is("=") => note_quoted_path(notes, node),
            _ => {}
        }
        for import in &mut notes.code.imports[noted..] {
            import.is_in_test = node.index < test_end;
            import.is_guarded |= node.index < guard_end || is_in_macro_block(node);
        }
    }
}

/// Another crate may have a macro of the same name, and a bridge to another language gives the name its own meaning.
fn is_standard_macro(name: Node<'_>) -> bool {
    let is_foreign = name.previous().is("::") && !name.previous().previous().is_any(&["std", "core"]);
    !is_foreign && !name.parent().previous().previous().is("extern")
}

/// A macro such as `cfg_if! { … }` may drop what it is given.
fn is_in_macro_block(node: Node<'_>) -> bool {
    node.ancestors()
        .any(|group| group.opens(Group::Curly) && (group.previous().is("!") || group.previous().previous().is("!")))
}

/// The names of the inline modules around a token, outermost first.
fn inline_modules(node: Node<'_>) -> Vec<&str> {
    let names = node.ancestors().map(Node::previous).filter(|name| name.previous().is("mod"));
    let mut names: Vec<&str> = names.map(Node::text).collect();
    names.reverse();
    names
}

/// Rewrites `self` and `super` in an inline module as seen from the file's own module.
fn from_file(at: Node<'_>, import: &mut Import) {
    let mut parts = import.module.split("::").peekable();
    if !matches!(parts.peek(), Some(&("self" | "super"))) {
        return;
    }
    let mut modules = inline_modules(at);
    parts.next_if_eq(&"self");
    while !modules.is_empty() && parts.next_if_eq(&"super").is_some() {
        modules.pop();
    }
    let root = (parts.peek() != Some(&"super")).then_some("self");
    import.module = root.into_iter().chain(modules).chain(parts).collect::<Vec<_>>().join("::").into();
}

/// Notes one import for each module of the tree, and returns the index of the token after it.
fn note_use<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) -> usize {
    let end = keyword.onwards().find(|node| node.is(";")).unwrap_or(keyword);
    let tree = Span::new(keyword.next(), end);
    let mut pending = vec![(Vec::new(), tree)];
    while let Some((prefix, branches)) = pending.pop() {
        let mut leaves: Vec<Box<str>> = Vec::new();
        for branch in branches.split(",") {
            let steps = branch.siblings().take_while(|node| !node.is("as")).filter(|node| !node.is("::"));
            let mut path: Vec<&str> = prefix.iter().copied().chain(steps.map(Node::text)).collect();
            let Some(last) = path.pop().filter(|_| path.len() < MOST_PATH_PARTS) else { continue };
            if last == "{" {
                pending.push((path, branch.last().partner().inside()));
            } else if path.is_empty() {
                note_names(notes, keyword, &[last], Vec::new());
            } else if path == prefix {
                leaves.push(last.into());
            } else {
                note_names(notes, keyword, &path, vec![last.into()]);
            }
        }
        if !leaves.is_empty() {
            note_names(notes, keyword, &prefix, leaves);
        }
    }
    notes.unlist(Span::new(attributed_start(keyword), end));
    end.index
}

fn note_names(notes: &mut Notes<'_>, keyword: Node<'_>, path: &[&str], mut names: Vec<Box<str>>) {
    let module = path.join("::");
    if !module.contains(['$', '#']) {
        names.retain(|name| &**name != "self");
        let import = notes.import(keyword, ImportKind::Module, module);
        import.names = names;
        from_file(keyword, import);
    }
}

fn note_module<'a>(notes: &mut Notes<'a>, keyword: Node<'a>) {
    let (start, mut modules) = (item_start(keyword), inline_modules(keyword));
    notes.unlist(Span::new(attributed_start(keyword), keyword.next().next()));
    let mut is_guarded = false;
    for attribute in Attribute::before(start) {
        let path = attribute.inside().glimpse().find(|word| word.is("path"));
        let Some(file) = path.and_then(|word| word.next().next().string()) else { continue };
        is_guarded = attribute.name().is("cfg_attr");
        let file = modules.iter().copied().chain([file]).collect::<Vec<_>>().join("/");
        notes.import(keyword, ImportKind::File, file).is_guarded = is_guarded;
        if !is_guarded {
            return;
        }
    }
    modules.push(keyword.next().text());
    if !keyword.next().text().starts_with('$') {
        notes.import(keyword, ImportKind::Submodule, modules.join("::")).is_guarded = is_guarded;
    }
}

fn note_path<'a>(notes: &mut Notes<'a>, root: Node<'a>) {
    let earlier = root.previous().previous();
    let is_inner = root.previous().is("::") && root.previous().is_attached() && (earlier.is_word() || earlier.is(">"));
    let path = root.path("::");
    if path.len() > 1
        && !is_inner
        && !root.is_capitalised()
        && let Some(import) = notes.mention(path)
    {
        import.module = import.module.trim_start_matches('$').into();
        from_file(root, import);
    }
}

/// `#[serde(with = "a::b")]` names a path in a string.
fn note_quoted_path<'a>(notes: &mut Notes<'a>, literal: Node<'a>) {
    let key = literal.previous().previous().text();
    let takes_path = key.ends_with("with") || matches!(key, "default" | "crate" | "skip_serializing_if");
    let is_path = |text: &&str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_:".contains(&byte));
    if takes_path
        && literal.parent().parent().opens(Group::Square)
        && let Some(path) = literal.string().filter(is_path)
    {
        notes.import(literal, ImportKind::Mention, path.trim_start_matches(':'));
    }
}
