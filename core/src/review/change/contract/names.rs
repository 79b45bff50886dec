//! Public names that are gone, or that take other arguments.

use super::callers::{Callers, maker_of};
use super::{documents, is_current_document, removed};
use crate::Error;
use crate::collections::{Map, Set};
use crate::evidence::Role;
use crate::language::Name;
use crate::language::detail::{Declared, Signature, Use};
use crate::path;
use crate::review::change::checks::CHANGED;
use crate::review::change::context::{Changed, Context, is_shipped};
use crate::review::change::finding::{Citation, Finding};
use crate::review::change::search::{Holder, Search};
use crate::wording::quote;

/// A public name as it was, and what its file makes of it now.
pub struct Altered<'a> {
    pub old: Changed<'a>,
    pub declared: &'a Declared,
    /// Its file's declarations of it now. There are several where it is overloaded.
    pub now: Vec<&'a Declared>,
    /// It may have overridden a member that a dependency still gives its type.
    may_be_inherited: bool,
}

pub fn check(context: &Context<'_>) -> Result<Vec<Finding>, Error> {
    let heirs = with_unknown_bases(context);
    let altered: Vec<_> =
        context.old_files().filter(Changed::is_shipped).flat_map(|old| altered(context, old, &heirs)).collect();
    let makers: Set<String> = altered.iter().filter_map(|it| it.declared.owner.as_deref()).map(maker_of).collect();
    let names = altered.iter().flat_map(|it| it.declared.owner.iter().chain([&it.declared.name])).map(|name| &**name);
    let search = Search::run(&context.after, names.chain(makers.iter().map(String::as_str)), |file| {
        matches!(file.role, Role::Source | Role::Test | Role::Generated | Role::Ignored) || is_current_document(file)
    })?;
    let callers = Callers::new(context, &search);
    let judge = |it: &Altered<'_>| {
        if it.is_offered() {
            check_calls(context, it, &search, &callers)
        } else {
            check_removal(context, it, &search, &callers)
        }
    };
    Ok(altered.iter().flat_map(judge).collect())
}

fn by_name(changed: Option<Changed<'_>>) -> Map<(Option<&str>, &str), Vec<&Declared>> {
    let mut named = Map::<_, Vec<_>>::default();
    for declared in changed.into_iter().flat_map(Changed::declared).filter(|declared| declared.kind.is_name()) {
        named.entry((declared.owner.as_deref(), &*declared.name)).or_default().push(declared);
    }
    named
}

fn altered<'a>(context: &'a Context<'_>, old: Changed<'a>, heirs: &Set<&str>) -> Vec<Altered<'a>> {
    let new = context.new_side(old.edit);
    if new.is_some_and(|new| new.detail.is_none()) {
        return Vec::new();
    }
    let (before, mut after) = (by_name(Some(old)), by_name(new));
    let is_moved = new.is_none_or(|new| new.path() != old.path());
    let kept_types: Set<&str> = after.keys().map(|(_, name)| *name).collect();
    // A type that goes takes its members with it, and is reported once.
    let went_with_owner = |owner: &str| before.contains_key(&(None, owner)) && !kept_types.contains(owner);
    let mut found = Vec::new();
    for (key, versions) in before.iter().filter(|((owner, _), _)| !owner.is_some_and(went_with_owner)) {
        let now = after.swap_remove(key).unwrap_or_default();
        let is_public = versions.iter().any(|declared| declared.is_public);
        let is_kept = |declared: &&&Declared| now.iter().any(|it| it.signature == declared.signature);
        let changed = versions.iter().find(|declared| declared.signature.is_some() && !is_kept(declared));
        let declared = changed.unwrap_or(&versions[0]);
        let altered =
            Altered { old, declared, now, may_be_inherited: key.0.is_some_and(|owner| heirs.contains(owner)) };
        if is_public && (changed.is_some() || !altered.is_offered() || is_moved && key.0.is_none()) {
            found.push(altered);
        }
    }
    found
}

impl Altered<'_> {
    /// Its file is where it was, and still has it for others.
    fn is_offered(&self) -> bool {
        self.old.edit.path() == self.old.path() && self.now.iter().any(|declared| declared.is_public)
    }

    fn shown(&self) -> String {
        let Declared { owner, name, .. } = self.declared;
        quote(&owner.as_ref().map_or_else(|| name.to_string(), |owner| format!("{owner}.{name}")))
    }
}

fn check_removal(context: &Context<'_>, it: &Altered<'_>, search: &Search<'_>, callers: &Callers<'_>) -> Vec<Finding> {
    let name = &*it.declared.name;
    let is_gone = is_gone(context, it, search);
    let reliance = |holder: &Holder<'_>| match holder.file.role {
        Role::Documentation if is_gone => documents::relying_line(context, holder, it.declared),
        Role::Documentation => stale_import(context, it, holder),
        Role::Source | Role::Test => callers.broken_import(it, holder).or_else(|| {
            let sees_private = !it.now.is_empty() && holder.file.path == it.old.edit.path();
            callers.uses(it, holder).first().filter(|_| is_gone && !sees_private).map(|found| found.line)
        }),
        _ => None,
    };
    let relying = search.holders(name).filter_map(|holder| Some((holder, reliance(holder)?)));
    let mut relying: Vec<_> = relying.collect();
    // Code that goes on using the word in good faith has it from somewhere, and a document may mean that one.
    let blamed: Set<usize> = relying.iter().map(|(holder, _)| holder.index).collect();
    let is_innocent = |holder: &&Holder<'_>| {
        is_shipped(holder.file) && !blamed.contains(&holder.index) && holder.file.path != it.old.edit.path()
    };
    if search
        .holders(name)
        .filter(is_innocent)
        .any(|holder| holder.uses(name).any(|found| found.call.is_some() || found.qualifier.is_some()))
    {
        relying.retain(|(holder, _)| holder.file.role != Role::Documentation || !is_gone);
    }
    let (what, code) = (format!("The public name {}", it.shown()), Citation::new(it.old.path(), it.declared.line));
    relying.into_iter().map(|(holder, line)| removed(&what, code.clone(), holder.file, line)).collect()
}

/// The line on which a document imports the name from a module that is no longer there.
fn stale_import(context: &Context<'_>, it: &Altered<'_>, document: &Holder<'_>) -> Option<u32> {
    let (files, old) = (&context.after.evidence.files, it.old.path());
    let (folder, stem) = (path::parent(old), path::stem(old));
    let is_there = files.children(folder).any(|file| path::stem(&file.path) == stem)
        || files.is_folder(&path::join(folder, stem)?);
    if is_there || folder.is_empty() {
        return None;
    }
    let module = format!("from {}.{stem} import ", path::name(folder));
    document.lines_with(&it.declared.name).find(|(_, line)| line.contains(&module)).map(|(number, _)| number)
}

/// Nothing else in the repository can be giving the name now.
fn is_gone(context: &Context<'_>, it: &Altered<'_>, search: &Search<'_>) -> bool {
    let Declared { name, owner, .. } = it.declared;
    let new = context.new_side(it.old.edit);
    let is_imported =
        new.and_then(Changed::code).is_some_and(|code| code.imports.iter().any(|it| it.names.contains(name)));
    let is_open = new.and_then(|new| new.detail).is_some_and(|detail| detail.is_open);
    let is_given = search.holders(name).any(|holder| match holder.file.role {
        Role::Generated | Role::Ignored => true,
        Role::Source if holder.detail.is_none() => true,
        Role::Source => holder.declarations(name).any(|other| {
            let is_hidden = holder.file.path == it.old.edit.path() && !other.is_public && owner.is_none();
            !is_hidden && (other.owner.is_some() == owner.is_some())
        }),
        _ => false,
    });
    let is_made = is_open && !it.old.detail.is_some_and(|detail| detail.is_open && owner.is_none());
    !is_imported && !is_made && !is_given && !it.may_be_inherited
}

/// The types that may inherit from outside the repository.
fn with_unknown_bases<'a>(context: &'a Context<'_>) -> Set<&'a str> {
    let classes = || context.after.evidence.files.source().flat_map(|(_, code)| &code.classes);
    let roots: Set<Name> =
        classes().filter(|class| class.bases.is_empty()).map(|class| Name::of(&class.name)).collect();
    classes().filter(|class| class.bases.iter().any(|base| !roots.contains(base))).map(|class| &*class.name).collect()
}

fn check_calls(context: &Context<'_>, it: &Altered<'_>, search: &Search<'_>, callers: &Callers<'_>) -> Vec<Finding> {
    let Declared { name, owner, signature, .. } = it.declared;
    let sources = search.holders(name).filter(|holder| holder.file.role == Role::Source);
    let namesakes = sources.flat_map(|holder| holder.declarations(name));
    let callable = namesakes.filter(|other| other.owner.is_some() == owner.is_some());
    let signatures: Vec<&Signature> = callable.filter_map(|other| other.signature.as_ref()).collect();
    let (Some(before), Some(now)) = (signature, it.now.iter().find(|declared| declared.signature.is_some())) else {
        return Vec::new();
    };
    let is_broken = |found: &Use| {
        let passes_receiver = before.has_receiver && found.qualifier == *owner;
        let call = found.call.as_ref().filter(|_| !passes_receiver);
        call.is_some_and(|call| before.accepts(call) && !signatures.iter().any(|signature| signature.accepts(call)))
    };
    let broken = search.holders(name).filter_map(|holder| {
        let uses = match holder.file.role {
            Role::Documentation => documents::calls(context, holder, it),
            Role::Source | Role::Test => callers.uses(it, holder).into_iter().cloned().collect(),
            _ => Vec::new(),
        };
        Some((holder.file, uses.into_iter().find(is_broken)?.line))
    });
    let findings = broken.map(|(file, line)| {
        let message =
            format!("{} takes other arguments now, but {} still calls it the old way.", it.shown(), quote(&file.path));
        let fix = "Keep the old call working, or change it with the function.";
        CHANGED.between(Citation::new(it.old.path(), now.line), Citation::new(&file.path, line), &message, fix)
    });
    findings.collect()
}
