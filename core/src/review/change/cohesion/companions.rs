//! New behaviour that comes without a test, and new names that come without their documentation.

use crate::collections::{Map, Set};
use crate::evidence::{Role, roles};
use crate::language::Function;
use crate::language::detail::{Declared, Declares};
use crate::review::change::checks::{UNDOCUMENTED, UNTESTED};
use crate::review::change::context::{Changed, Context};
use crate::review::change::contract::{is_current_document, shows};
use crate::review::change::finding::Finding;
use crate::review::change::search::Search;
use crate::wording::quote;
use crate::{Error, path};

/// Fewer are a fix or a guard, more often than a feature.
const LEAST_NEW_BRANCHES: u32 = 4;
const LEAST_SIBLINGS_OF_A_LONG_LIST: usize = 10;

pub fn check(context: &Context<'_>) -> Result<Vec<Finding>, Error> {
    let old = context.old_files().flat_map(Changed::declared);
    let known: Set<_> = old.map(|declared| (declared.kind.is_name(), &declared.name)).collect();
    let public = context.new_files().filter(Changed::is_shipped).flat_map(|new| offered(new).map(move |it| (new, it)));
    let fresh: Vec<_> = public.filter(|(_, it)| !known.contains(&(it.kind.is_name(), &it.name))).collect();
    Ok(untested(context, &fresh).into_iter().chain(undocumented(context, &fresh)?).collect())
}

fn offered(changed: Changed<'_>) -> impl Iterator<Item = &Declared> {
    let hidden: Set<&str> =
        changed.declared().filter(|it| it.kind == Declares::Type && !it.is_public).map(|it| &*it.name).collect();
    changed
        .declared()
        .filter(move |it| it.is_public && !it.owner.as_deref().is_some_and(|owner| hidden.contains(owner)))
}

fn acts(declared: &Declared) -> bool {
    !matches!(declared.kind, Declares::Type | Declares::Value)
}

fn functions(changed: Changed<'_>) -> impl Iterator<Item = &Function> {
    changed.code().into_iter().flat_map(|code| &code.functions)
}

/// A rename or a move adds no behaviour, so the change must leave more than it found.
fn untested(context: &Context<'_>, fresh: &[(Changed<'_>, &Declared)]) -> Option<Finding> {
    let touches_test = |new: Changed<'_>| {
        let is_touched =
            |it: &Function| it.is_in_test && new.edit.touches(|hunk| &hunk.after, &(it.line..=it.last_line));
        matches!(new.file.role, Role::Test | Role::Fixture)
            || path::folders(new.path()).any(roles::is_test_folder) && new.file.role != Role::Documentation
            || functions(new).any(is_touched)
    };
    if context.after.evidence.tests.files.is_empty() || context.new_files().any(touches_test) {
        return None;
    }
    let growth = |measure: fn(Changed<'_>) -> u32| {
        let before: u32 = context.old_files().filter(Changed::is_shipped).map(measure).sum();
        context.new_files().filter(Changed::is_shipped).map(measure).sum::<u32>().saturating_sub(before)
    };
    let more_actions = growth(|changed| offered(changed).filter(|it| acts(it)).count() as u32);
    let more_branches = growth(|changed| functions(changed).map(|function| function.complexity - 1).sum());
    let fix = "Add a test that fails without it.";
    if let Some((new, declared)) = fresh.iter().find(|(_, declared)| acts(declared)).filter(|_| more_actions > 0) {
        let message =
            format!("The {} {} is new, and the change touches no test.", declared.kind.noun(), quote(&declared.name));
        return Some(UNTESTED.at(new.path(), declared.line, &message, fix));
    }
    let shipped = context.new_files().filter(Changed::is_shipped);
    let (new, hunk) = shipped
        .flat_map(|new| new.edit.hunks.iter().map(move |hunk| (new, hunk)))
        .max_by_key(|(_, hunk)| hunk.after.len())?;
    let message = format!("The change adds {more_branches} branches to the source, and touches no test.");
    (more_branches >= LEAST_NEW_BRANCHES).then(|| UNTESTED.at(new.path(), hunk.after.start, &message, fix))
}

/// A document lists a family where it has most of it, or a third of a large one. One type or value is no list.
fn is_a_list(documented: usize, family: &[&Declared]) -> bool {
    let is_most = documented * 2 > family.len() && (documented > 1 || family.iter().all(|sibling| acts(sibling)));
    is_most || documented >= LEAST_SIBLINGS_OF_A_LONG_LIST && documented * 3 >= family.len()
}

/// Siblings are the names of the same kind, owner and file.
fn undocumented(context: &Context<'_>, fresh: &[(Changed<'_>, &Declared)]) -> Result<Vec<Finding>, Error> {
    if context.new_files().any(|new| is_current_document(new.file)) {
        return Ok(Vec::new());
    }
    let mut families = Map::<_, Vec<&Declared>>::default();
    for (new, declared) in fresh {
        families.entry((new.path(), declared.kind, &declared.owner)).or_default();
    }
    for old in context.old_files() {
        for declared in offered(old) {
            families
                .entry((old.edit.path(), declared.kind, &declared.owner))
                .and_modify(|family| family.push(declared));
        }
    }
    let names = families.values().flatten().copied().chain(fresh.iter().map(|(_, declared)| *declared));
    let search = Search::run(&context.after, names.map(|declared| &*declared.name), is_current_document)?;
    let documents = |declared: &Declared| -> Vec<&str> {
        let showing = search
            .holders(&declared.name)
            .filter(|it| it.lines_with(&declared.name).any(|(_, line)| shows(line, declared)));
        showing.map(|holder| holder.file.path.as_str()).collect()
    };
    let home_of = |family: &[&Declared]| {
        let mut tally = Map::<&str, usize>::default();
        family.iter().flat_map(|sibling| documents(sibling)).for_each(|path| *tally.entry(path).or_default() += 1);
        tally.into_iter().find(|(_, documented)| is_a_list(*documented, family)).map(|(path, _)| path)
    };
    let homes: Map<_, _> = families.iter().map(|(key, family)| (key, home_of(family))).collect();
    let mut sizes = Map::<_, usize>::default();
    for new in context.new_files() {
        offered(new).for_each(|it| *sizes.entry((new.path(), it.kind, &it.owner)).or_default() += 1);
    }
    let findings = fresh.iter().filter_map(|(new, declared)| {
        let family = (new.path(), declared.kind, &declared.owner);
        // A family that has not grown has had a member renamed.
        let home =
            homes[&family].filter(|_| sizes[&family] > families[&family].len() && documents(declared).is_empty())?;
        let (noun, name) = (declared.kind.noun(), quote(&declared.name));
        let message = format!("The {noun} {name} is new and in no document, though {} has its siblings.", quote(home));
        Some(UNDOCUMENTED.at(new.path(), declared.line, &message, &format!("Add it to {}.", quote(home))))
    });
    Ok(findings.collect())
}
