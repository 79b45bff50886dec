//! Tests that were turned off in the very change that alters the code that they cover.

use std::cell::LazyCell;

use crate::collections::{Map, Set};
use crate::evidence::tests::TestCase;
use crate::evidence::{Evidence, Role};
use crate::language::detail::Declares;
use crate::language::{Code, Function, Name};
use crate::review::change::checks::WEAKENED_TEST;
use crate::review::change::context::{Changed, Context};
use crate::review::change::finding::{Citation, Finding};
use crate::review::change::scope::is_formatting;
use crate::review::secrets::redact;
use crate::wording::quote;

const HARMLESS_CALLS: &[&str] = &["print", "log", "println", "Println", "Log", "Logf", "puts"];

pub fn check(context: &Context<'_>) -> Vec<Finding> {
    let (known, reworks) = (LazyCell::new(|| known_calls(context)), LazyCell::new(|| Rework::all(context)));
    let mut findings = Vec::new();
    for pairs in weaker_cases(context).chunk_by(|left, right| left.1.file == right.1.file) {
        let (old_file, new_file) = (pairs[0].0.file, pairs[0].1.file);
        let (before, after) = (calls(&context.before.evidence, old_file), calls(&context.after.evidence, new_file));
        let subjects = Subjects::of(&context.before.evidence, old_file);
        findings.extend(pairs.iter().filter_map(|(old, new)| {
            let (old_calls, is_off) = (*before.get(&old.line)?, new.is_skipped || new.is_unwritten);
            // With no assertion left, a call that the repository does not define may be one that is not known as such.
            let is_unknown = |call: &Name| !known.contains(call) && !old_calls.contains(call);
            if !is_off && new.assertions == 0 && after.get(&new.line)?.iter().any(is_unknown) {
                return None;
            }
            let code = subjects.changed_under(old_calls, &reworks)?;
            Some(finding(context, new, if is_off { "skipped" } else { "stripped of its assertions" }, code))
        }));
    }
    findings
}

/// The cases that could fail before the change and cannot now, each as it was and as it is, file by file.
fn weaker_cases<'a>(context: &'a Context<'_>) -> Vec<(&'a TestCase, &'a TestCase)> {
    let (before, after) = (cases(&context.before.evidence), cases(&context.after.evidence));
    let pairs = after.iter().flat_map(|(&(file, name), namesakes)| {
        let path = &context.after.evidence.files[file].path;
        let former = context.edit_at(path).and(context.former_index(path)).and_then(|file| before.get(&(file, name)));
        // Cases of one name are told apart by their order, which holds only while their number does.
        former.filter(|former| former.len() == namesakes.len()).into_iter().flatten().zip(namesakes)
    });
    let can_fail = |case: &TestCase| case.can_fail && !case.is_skipped;
    pairs
        .filter(|(old, new)| can_fail(old) && (!can_fail(new) || new.is_unwritten))
        .map(|(old, new)| (*old, *new))
        .collect()
}

fn cases(evidence: &Evidence) -> Map<(usize, &str), Vec<&TestCase>> {
    let mut named = Map::<_, Vec<_>>::default();
    evidence.tests.cases.iter().for_each(|case| named.entry((case.file, &*case.name)).or_default().push(case));
    named
}

fn finding(context: &Context<'_>, case: &TestCase, how: &str, code: Citation) -> Finding {
    let message =
        format!("The test {} is {how}, while the code that it covers is changed.", quote(&redact(&case.name)));
    let test = Citation::new(&context.after.evidence.files[case.file].path, case.line);
    WEAKENED_TEST.between(code, test, &message, "Restore the test, and make it say what the code should do now.")
}

/// What each case of a file calls, by its line.
fn calls(evidence: &Evidence, file: usize) -> Map<u32, &[Name]> {
    let Some(code) = evidence.files[file].code.as_deref() else { return Map::default() };
    let made = code.macro_cases.iter().map(|(_, case)| (case.line, &[][..]));
    made.chain(code.cases.iter().rev().map(|case| (case.line, code.calls_in(&case.checks)))).collect()
}

fn known_calls(context: &Context<'_>) -> Set<Name> {
    let functions = context.after.evidence.files.code().flat_map(|(_, code)| &code.functions);
    functions.map(|function| &*function.name).chain(HARMLESS_CALLS.iter().copied()).map(Name::of).collect()
}

/// What a file of tests may be testing.
struct Subjects<'a> {
    evidence: &'a Evidence,
    imported: Set<usize>,
    /// Those of every file that its imports lead to, each with that file.
    functions: Map<Name, Vec<(usize, &'a Code, &'a Function)>>,
}

impl<'a> Subjects<'a> {
    fn of(evidence: &'a Evidence, tests: usize) -> Self {
        let mut functions = Map::<Name, Vec<_>>::default();
        for file in evidence.imports.reached_from([tests], |_| true) {
            let Some(code) = evidence.files[file].code.as_deref() else { continue };
            for function in &code.functions {
                let is_constructor = matches!(&*function.name, "__init__" | "constructor" | "initialize");
                let name = function.owner.as_deref().filter(|_| is_constructor).unwrap_or(&function.name);
                functions.entry(Name::of(name)).or_default().push((file, code, function));
            }
        }
        Self { evidence, imported: evidence.imports.imported_by(tests).collect(), functions }
    }

    /// A changed line in code that stays, and that a case calls or, where it calls none, imports.
    fn changed_under(&self, calls: &[Name], reworks: &[Rework<'_>]) -> Option<Citation> {
        let covered = self.covered(calls);
        reworks.iter().find_map(|rework| {
            let line = match covered.get(&rework.old.index) {
                Some(functions) => rework.changed_line(functions),
                None if covered.is_empty() && self.imported.contains(&rework.old.index) => rework.first_added_line,
                None => None,
            };
            Some(Citation::new(rework.old.edit.path(), line?))
        })
    }

    /// By file, the source functions that these calls lead to, going by their names.
    fn covered(&self, calls: &[Name]) -> Map<usize, Vec<&'a Function>> {
        let (mut pending, mut seen, mut covered) = (calls.to_vec(), Set::default(), Map::<usize, Vec<_>>::default());
        while let Some(name) = pending.pop() {
            for &(file, code, function) in self.functions.get(&name).filter(|_| seen.insert(name)).into_iter().flatten()
            {
                pending.extend(code.calls_in(&function.checks));
                if self.evidence.files[file].role == Role::Source && !function.is_in_test {
                    covered.entry(file).or_default().push(function);
                }
            }
        }
        covered
    }
}

/// A source file that stays, and changes in more than its layout.
struct Rework<'a> {
    old: Changed<'a>,
    kept_functions: Set<&'a str>,
    /// The line of the first value that it still declares, and that changed.
    changed_value: Option<u32>,
    first_added_line: Option<u32>,
}

impl<'a> Rework<'a> {
    fn all(context: &'a Context<'_>) -> Vec<Self> {
        let pairs = context.old_files().filter_map(|old| Some((old, context.new_side(old.edit)?)));
        let reworked = pairs.filter(|(old, new)| old.file.role == Role::Source && !is_formatting(*old, *new));
        reworked.map(|(old, new)| Self::new(old, new)).collect()
    }

    fn new(old: Changed<'a>, new: Changed<'a>) -> Self {
        let kept: Set<&str> = new.declared().map(|declared| &*declared.name).collect();
        let values = old.declared().filter(|it| it.kind == Declares::Value && kept.contains(&*it.name));
        Self {
            old,
            kept_functions: new.code().iter().flat_map(|code| &code.functions).map(|it| &*it.name).collect(),
            changed_value: values.map(|it| it.line).find(|&line| old.edit.touches(|hunk| &hunk.before, &(line..=line))),
            first_added_line: new.added_lines().next().map(|(line, _)| line),
        }
    }

    /// The first hunk in one of these functions, if it stays, or in a value.
    fn changed_line(&self, functions: &[&Function]) -> Option<u32> {
        let (edit, mut kept) = (self.old.edit, functions.iter().filter(|it| self.kept_functions.contains(&*it.name)));
        let changed = kept.find(|it| edit.touches(|hunk| &hunk.before, &(it.line..=it.last_line)));
        let start = changed.map(|function| function.line).or(self.changed_value)?;
        edit.hunks.get(edit.hunks.partition_point(|hunk| hunk.before.end <= start)).map(|hunk| hunk.after.start)
    }
}
