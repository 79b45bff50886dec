//! Fields that a schema and the code no longer agree on.

use super::documents::standing_lines;
use super::{is_current_document, is_telling, removed};
use crate::Error;
use crate::collections::{Map, Set};
use crate::data::{self, Node, Value};
use crate::evidence::{File, Role};
use crate::path;
use crate::review::change::checks::CHANGED;
use crate::review::change::context::{Changed, Context, is_shipped};
use crate::review::change::finding::{Citation, Finding};
use crate::review::change::search::{Holder, Search, places, words};
use crate::wording::quote;

const TYPE_KEYWORDS: &[&str] = &["message", "type", "input", "interface", "model", "struct", "structure"];
/// Keys on the way to a type's fields that do not name it.
const STRUCTURE_KEYS: &[&str] = &["properties", "items", "schema", "allOf", "oneOf", "anyOf"];

struct Field {
    /// The type that has it. Empty where that has no name.
    owner: String,
    name: String,
    /// Its type as the schema writes it.
    kind: String,
    line: u32,
}

pub fn is_schema(file: &File) -> bool {
    let extension = path::extension(&file.path);
    let is_named =
        file.path.to_ascii_lowercase().contains("schema") && matches!(extension, "json" | "yaml" | "yml" | "prisma");
    file.is_api_contract || file.role == Role::Configuration && is_named
}

pub fn check(context: &Context<'_>) -> Result<Vec<Finding>, Error> {
    Ok([changed_in_schemas(context)?, dropped_from_code(context)?].concat())
}

/// `None` for a schema that does not parse, of which nothing can be said.
fn fields(path: &str, text: &str) -> Option<Vec<Field>> {
    match path::extension(path) {
        _ if text.is_empty() => Some(Vec::new()),
        "json" => data::json(text).ok().map(|root| properties(&root)),
        "yaml" | "yml" => data::yaml(text).ok().map(|root| properties(&root)),
        _ => Some(declared_fields(text)),
    }
}

fn properties(root: &Node) -> Vec<Field> {
    let (mut fields, mut pending) = (Vec::new(), vec![(root["title"].text().unwrap_or_default(), root)]);
    while let Some((owner, node)) = pending.pop() {
        fields.extend(node["properties"].entries().map(|(name, field)| Field {
            owner: owner.to_owned(),
            name: name.to_owned(),
            kind: field["type"].text().unwrap_or_default().to_owned(),
            line: field.line,
        }));
        pending.extend(
            node.entries().map(|(key, inner)| (if STRUCTURE_KEYS.contains(&key) { owner } else { key }, inner)),
        );
        if let Value::List(items) = &node.value {
            pending.extend(items.iter().map(|item| (owner, item)));
        }
    }
    fields
}

/// Of the schema languages with one field to a line: `string name = 1;`, `name: String` and `name String`.
fn declared_fields(text: &str) -> Vec<Field> {
    let mut owner = "";
    let fields = (1..).zip(text.lines()).filter_map(|(line, text)| {
        let text = text.split(['#', '/', '@', '"']).next().unwrap_or_default();
        let parts: Vec<&str> = words(text.split('=').next().unwrap_or_default()).collect();
        if text.contains(['{', '}']) {
            owner = parts.windows(2).find(|pair| TYPE_KEYWORDS.contains(&pair[0])).map_or("", |pair| pair[1]);
            return None;
        }
        let (first, last) = (*parts.first()?, *parts.last()?);
        let (name, kind) = if text.contains('=') { (last, parts[parts.len().checked_sub(2)?]) } else { (first, last) };
        let is_field = !owner.is_empty() && parts.len() > 1 && !["option", "reserved"].contains(&first);
        is_field.then(|| Field { owner: owner.to_owned(), name: name.to_owned(), kind: kind.to_owned(), line })
    });
    fields.collect()
}

fn changed_in_schemas(context: &Context<'_>) -> Result<Vec<Finding>, Error> {
    let mut altered = Vec::new();
    for old in context.old_files().filter(|old| is_schema(old.file)) {
        let new_text = context.new_side(old.edit).map_or("", |new| new.text);
        let Some((before, after)) = fields(old.path(), old.text).zip(fields(old.path(), new_text)) else { continue };
        let owners: Set<&str> = after.iter().map(|field| field.owner.as_str()).collect();
        let kinds: Map<_, _> = after.iter().map(|field| ((&field.owner, &field.name), field)).collect();
        let added: Set<&str> =
            after.iter().filter(|field| old.edit.adds(field.line)).map(|it| it.name.as_str()).collect();
        for field in before.into_iter().filter(|field| owners.contains(field.owner.as_str())) {
            match kinds
                .get(&(&field.owner, &field.name))
                .map(|now| (now.line, !now.kind.is_empty() && now.kind != field.kind))
            {
                None if !added.contains(field.name.as_str()) => altered.push((old, field, None)),
                Some((line, true)) => altered.push((old, field, Some(line))),
                _ => {}
            }
        }
    }
    let search = Search::run(&context.after, altered.iter().map(|(_, field, _)| field.name.as_str()), |file| {
        matches!(file.role, Role::Source | Role::Test) || is_current_document(file)
    })?;
    let findings = altered.iter().flat_map(|(old, field, retyped_line)| {
        search.holders(&field.name).filter_map(move |holder| match retyped_line {
            Some(line) => retyped(context, Citation::new(old.edit.path(), *line), field, holder),
            None => {
                let (line, _) = *lines_of(context, field, holder).first()?;
                let what = format!("The schema's field {}", quote(&field.name));
                Some(removed(&what, Citation::new(old.path(), field.line), holder.file, line))
            }
        })
    });
    Ok(findings.collect())
}

/// The lines that use a field as a key or a member. A plain word counts only in a file that names the field's type.
fn lines_of<'h>(context: &Context<'_>, field: &'h Field, holder: &'h Holder<'_>) -> Vec<(u32, &'h str)> {
    let names_owner = || holder.text.to_ascii_lowercase().contains(&field.owner.to_ascii_lowercase());
    let mut lines = match holder.file.role {
        _ if !is_telling(&field.name) && !field.owner.is_empty() && !names_owner() => return Vec::new(),
        Role::Documentation => standing_lines(context, holder, &field.name),
        _ => holder.lines_with(&field.name).filter(|(line, _)| !context.adds(&holder.file.path, *line)).collect(),
    };
    lines.retain(|(_, line)| is_key(line, &field.name));
    lines
}

fn is_key(line: &str, name: &str) -> bool {
    places(line, name).any(|start| {
        let after = &line[start + name.len()..];
        let is_member = line[..start].ends_with('.') && !after.starts_with('(');
        let is_quoted = line[..start].ends_with(['"', '\'', '`', ':']) && !after.starts_with(['(', ' ']);
        is_member || is_quoted || after.starts_with(':')
    })
}

/// A document that gives the field's old type beside it.
fn retyped(context: &Context<'_>, code: Citation, field: &Field, holder: &Holder<'_>) -> Option<Finding> {
    let lines = lines_of(context, field, holder).into_iter().filter(|_| holder.file.role == Role::Documentation);
    let (line, _) =
        lines.into_iter().find(|(_, line)| words(line).any(|word| word.eq_ignore_ascii_case(&field.kind)))?;
    let (name, kind, document) = (quote(&field.name), quote(&field.kind), &holder.file.path);
    let message =
        format!("The schema's field {name} has another type now, but {} still gives {kind}.", quote(document));
    Some(CHANGED.between(
        code,
        Citation::new(document, line),
        &message,
        "Keep the type, or change the document with it.",
    ))
}

/// Fields that a schema still promises, and that the change took the source's last mention of.
fn dropped_from_code(context: &Context<'_>) -> Result<Vec<Finding>, Error> {
    if !context.after.evidence.files.iter().any(is_schema) {
        return Ok(Vec::new());
    }
    let kept: Set<String> =
        context.new_files().filter(Changed::is_shipped).flat_map(|new| words(new.text)).map(plain).collect();
    let mut dropped = Map::<&str, Citation>::default();
    for old in context.old_files().filter(|old| old.is_shipped() && old.edit.after.is_some()) {
        let declared: Set<(u32, &str)> = old.declared().map(|it| (it.line, &*it.name)).collect();
        for (line, text) in (1..).zip(old.text.lines()) {
            let is_field = |word: &&str| declared.contains(&(line, *word)) || is_key(text, word);
            for word in words(text).filter(|word| !kept.contains(&plain(word))).filter(is_field) {
                dropped.entry(word).or_insert_with(|| Citation::new(old.path(), line));
            }
        }
    }
    let search = Search::run(&context.after, dropped.keys().copied(), |file| {
        is_schema(file) || is_shipped(file) || file.role == Role::Generated
    })?;
    let mut findings = Vec::new();
    for schema in search.files.iter().filter(|holder| is_schema(holder.file)) {
        for field in fields(&schema.file.path, &schema.text).into_iter().flatten() {
            let code =
                dropped.get(field.name.as_str()).filter(|_| search.holders(&field.name).all(|it| is_schema(it.file)));
            let what = format!("The field {}", quote(&field.name));
            findings.extend(code.map(|code| removed(&what, code.clone(), schema.file, field.line)));
        }
    }
    Ok(findings)
}

/// `orderId` and `order_id` are one field, under two conventions.
fn plain(word: &str) -> String {
    word.replace('_', "").to_lowercase()
}
