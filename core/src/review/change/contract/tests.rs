//! Tests that were turned off in the very change that alters the code that they cover.

use crate::collections::{Map, Set};
use crate::evidence::tests::TestCase;
use crate::evidence::{Evidence, Role};
use crate::language::detail::{Declared, Declares};
use crate::language::{Function, Name};
use crate::review::change::checks::WEAKENED_TEST;
use crate::review::change::context::{Changed, Context};
use crate::review::change::finding::{Citation, Finding};
use crate::review::change::scope::is_formatting;
use crate::review::secrets::redact;
use crate::wording::quote;

pub fn check(context: &Context<'_>) -> Vec<Finding> {
    let (before, after) = (cases(&context.before.evidence), cases(&context.after.evidence));
    let mut findings = Vec::new();
    for (&(file, name), namesakes) in &after {
        let path = &context.after.evidence.files[file].path;
        let former = context.edit_at(path).and(context.former_index(path)).and_then(|file| before.get(&(file, name)));
        // Cases of one name are told apart by their order, which holds only while their number does.
        let pairs = former.filter(|former| former.len() == namesakes.len()).into_iter().flatten().zip(namesakes);
        findings.extend(pairs.filter_map(|(old, new)| weakened(context, old, new)));
    }
    findings
}

fn cases(evidence: &Evidence) -> Map<(usize, &str), Vec<&TestCase>> {
    let mut named = Map::<_, Vec<_>>::default();
    evidence.tests.cases.iter().for_each(|case| named.entry((case.file, &*case.name)).or_default().push(case));
    named
}

fn weakened(context: &Context<'_>, old: &TestCase, new: &TestCase) -> Option<Finding> {
    let how = match new {
        _ if old.is_skipped || !old.can_fail => return None,
        TestCase { is_skipped: true, .. } | TestCase { is_unwritten: true, .. } => "skipped",
        TestCase { can_fail: false, .. } if !has_new_calls(context, old, new) => "stripped of its assertions",
        _ => return None,
    };
    let code = changed_under(context, old)?;
    let message = format!("The test {} is {how}, while the code that it covers is changed.", quote(&redact(&new.name)));
    let test = Citation::new(&context.after.evidence.files[new.file].path, new.line);
    Some(WEAKENED_TEST.between(code, test, &message, "Restore the test, and make it say what the code should do now."))
}

fn calls<'a>(evidence: &'a Evidence, case: &TestCase) -> &'a [Name] {
    let code = evidence.files[case.file].code.as_deref();
    let found = code.and_then(|code| Some(code.calls_in(&code.cases.iter().find(|it| it.line == case.line)?.checks)));
    found.unwrap_or_default()
}

/// With no assertion left, a call that the repository does not define may be one that is not known as such.
fn has_new_calls(context: &Context<'_>, old: &TestCase, new: &TestCase) -> bool {
    const HARMLESS: &[&str] = &["print", "log", "println", "Println", "Log", "Logf", "puts"];
    let functions = context.after.evidence.files.code().flat_map(|(_, code)| &code.functions);
    let mut known: Set<Name> = functions.map(|it| &*it.name).chain(HARMLESS.iter().copied()).map(Name::of).collect();
    known.extend(calls(&context.before.evidence, old));
    new.assertions == 0 && calls(&context.after.evidence, new).iter().any(|call| !known.contains(call))
}

/// A changed line in code that stays, and that the case calls or, where it calls none, imports.
fn changed_under(context: &Context<'_>, case: &TestCase) -> Option<Citation> {
    let covered = covered(&context.before.evidence, case);
    let imported: Set<usize> = context.before.evidence.imports.imported_by(case.file).collect();
    let pairs = context.old_files().filter_map(|old| Some((old, context.new_side(old.edit)?)));
    pairs.filter(|(old, new)| old.file.role == Role::Source && !is_formatting(*old, *new)).find_map(|(old, new)| {
        let line = match covered.get(&old.index) {
            Some(functions) => changed_line(old, new, functions),
            None if covered.is_empty() && imported.contains(&old.index) => {
                new.added_lines().next().map(|(line, _)| line)
            }
            None => None,
        };
        Some(Citation::new(new.path(), line?))
    })
}

/// By file, the source functions that a case leads to, going by their names among the files that it imports.
fn covered<'a>(evidence: &'a Evidence, case: &TestCase) -> Map<usize, Vec<&'a Function>> {
    let mut by_name = Map::<Name, Vec<_>>::default();
    for file in evidence.imports.reached_from([case.file], |_| true) {
        let Some(code) = evidence.files[file].code.as_deref() else { continue };
        for function in &code.functions {
            let is_constructor = matches!(&*function.name, "__init__" | "constructor" | "initialize");
            let name = function.owner.as_deref().filter(|_| is_constructor).unwrap_or(&function.name);
            by_name.entry(Name::of(name)).or_default().push((file, code, function));
        }
    }
    let (mut pending, mut covered) = (calls(evidence, case).to_vec(), Map::<usize, Vec<_>>::default());
    while let Some(name) = pending.pop() {
        for (file, code, function) in by_name.swap_remove(&name).unwrap_or_default() {
            pending.extend(code.calls_in(&function.checks));
            if evidence.files[file].role == Role::Source && !function.is_in_test {
                covered.entry(file).or_default().push(function);
            }
        }
    }
    covered
}

/// The first hunk in one of these functions, if it stays, or in a value that its file declares.
fn changed_line(old: Changed<'_>, new: Changed<'_>, functions: &[&Function]) -> Option<u32> {
    let stays =
        |function: &&&Function| new.code().is_some_and(|code| code.functions.iter().any(|it| it.name == function.name));
    let bodies = functions.iter().filter(stays).map(|function| function.line..=function.last_line);
    let is_value = |it: &&Declared| it.kind == Declares::Value;
    let values = old.declared().filter(is_value).filter(|it| new.declared().any(|now| now.name == it.name));
    let extent =
        bodies.chain(values.map(|it| it.line..=it.line)).find(|it| old.edit.touches(|hunk| &hunk.before, it))?;
    old.edit.hunks.iter().find(|hunk| hunk.before.end > *extent.start()).map(|hunk| hunk.after.start)
}
