//! Hygiene: what was never meant to be committed.

use super::checks::{CONFLICT, DEBUGGING, SECRET, STUB, SWALLOWED, UNCLOSED};
use super::context::{Changed, Context};
use super::finding::Finding;
use crate::collections::{Map, Set};
use crate::document;
use crate::evidence::{Role, stubs};
use crate::language::detail::{Detail, Extent};
use crate::language::probe_in;
use crate::review::secrets;
use crate::snapshot::text::Lines;
use crate::wording::quote;

/// Of one file. Each takes a search of the text above it.
const MOST_CONFLICTS: usize = 100;

/// Something in a file, on either side.
struct Mark {
    lines: Extent,
    /// What it is known by where it has only moved.
    key: String,
    /// What a message may say of it.
    label: String,
}

pub fn check(context: &Context<'_>) -> Vec<Finding> {
    let debugging = brought_in(context, debug_marks).map(|(path, line, mark)| {
        DEBUGGING.at(path, line, &format!("{} is left over from debugging.", quote(&mark)), "Remove the line.")
    });
    let conflicts = brought_in(context, conflicts).map(|(path, line, _)| {
        CONFLICT.at(path, line, "A merge conflict is still open here.", "Resolve the conflict, and remove its markers.")
    });
    let secrets = brought_in(context, secrets).map(|(path, line, kind)| {
        let fix = "Revoke it, and read its successor from the environment or a secret store.";
        SECRET.at(path, line, &format!("This line holds {kind} (redacted)."), fix)
    });
    let swallowed = brought_in(context, |file| in_source(file, |detail| &detail.swallowed)).map(|(path, line, _)| {
        let fix = "Handle the error, pass it on, or say in a comment why it does not matter.";
        SWALLOWED.at(path, line, "An error is caught here, and nothing is done with it.", fix)
    });
    let unclosed = brought_in(context, |file| in_source(file, |detail| &detail.unclosed)).map(|(path, line, _)| {
        let message = "A file or a connection is opened here, and its function neither closes it nor hands it on.";
        UNCLOSED.at(path, line, message, "Close it on every way out of the function.")
    });
    debugging.chain(conflicts).chain(secrets).chain(swallowed).chain(unclosed).chain(new_stubs(context)).collect()
}

/// The path, line and label of each mark in the changed lines, less as many of its like as the change took away.
fn brought_in<'a>(
    context: &'a Context<'_>,
    marks: fn(Changed<'_>) -> Vec<Mark>,
) -> impl Iterator<Item = (&'a str, u32, String)> {
    let is_own = |changed: &Changed<'_>| !matches!(changed.file.role, Role::Ignored | Role::Vendored);
    let mut taken_away = Map::<String, usize>::default();
    for old in context.old_files().filter(is_own) {
        let is_deleted = old.edit.after.is_none();
        for mark in
            marks(old).into_iter().filter(|mark| is_deleted || old.edit.touches(|hunk| &hunk.before, &mark.lines))
        {
            *taken_away.entry(mark.key).or_default() += 1;
        }
    }
    let written = context.new_files().filter(is_own).flat_map(move |new| {
        let touched = marks(new).into_iter().filter(move |mark| new.edit.touches(|hunk| &hunk.after, &mark.lines));
        touched.map(move |mark| (new.path(), mark))
    });
    written.filter_map(move |(path, Mark { lines, key, label })| match taken_away.get_mut(&key) {
        Some(left @ 1..) => {
            *left -= 1;
            None
        }
        _ => Some((path, *lines.start(), label)),
    })
}

impl Mark {
    fn on(line: u32, label: &str) -> Self {
        Self { lines: line..=line, key: label.to_owned(), label: label.to_owned() }
    }
}

/// Where a language is not read, a tagged probe is still known by sight.
fn debug_marks(changed: Changed<'_>) -> Vec<Mark> {
    match changed.code() {
        _ if changed.file.is_aside || changed.file.role != Role::Source => Vec::new(),
        Some(code) => code.debug_marks.iter().map(|mark| Mark::on(mark.line, &mark.text)).collect(),
        None => {
            (1..).zip(changed.text.lines()).filter_map(|(line, text)| Some(Mark::on(line, probe_in(text)?))).collect()
        }
    }
}

/// Each conflict's first marker, and a last marker that was left behind by itself.
fn conflicts(changed: Changed<'_>) -> Vec<Mark> {
    let mut is_open = false;
    let markers = (1..).zip(changed.text.lines()).filter(|(_, text)| {
        let (opens, closes) = (text.starts_with("<<<<<<< "), text.starts_with(">>>>>>> "));
        let was_open = is_open;
        is_open = opens || is_open && !closes;
        opens || closes && !was_open
    });
    let is_sample = changed.file.role == Role::Fixture
        || matches!(crate::path::extension(changed.path()), "patch" | "diff" | "snap");
    let is_shown = |line: u32| match changed.code() {
        Some(_) => changed.detail.is_some_and(|detail| detail.is_in_string(line)),
        None => changed.file.role == Role::Documentation && document::is_shown_as_code(changed.text, line),
    };
    markers
        .take(MOST_CONFLICTS)
        .filter(|(line, _)| !is_sample && !is_shown(*line))
        .map(|(line, text)| Mark::on(line, text))
        .collect()
}

fn secrets(changed: Changed<'_>) -> Vec<Mark> {
    let lines = Lines::new(changed.text);
    let mut tests: Vec<_> = changed.code().iter().flat_map(|code| &code.functions).filter(|it| it.is_in_test).collect();
    tests.dedup_by(|inner, outer| inner.last_line <= outer.last_line);
    let in_test = |line| tests.get(tests.partition_point(|it| it.last_line < line)).is_some_and(|it| it.line <= line);
    let found = secrets::in_file(changed.path(), changed.file.role, changed.text).into_iter().map(|secret| {
        let extent = lines.at(secret.bytes.start)..=lines.at(secret.bytes.end - 1);
        (
            secret.is_issued,
            Mark { lines: extent, key: changed.text[secret.bytes].to_owned(), label: secret.kind.to_owned() },
        )
    });
    found.filter(|(is_issued, mark)| *is_issued || !in_test(*mark.lines.start())).map(|(_, mark)| mark).collect()
}

fn in_source(changed: Changed<'_>, extents: fn(&Detail) -> &Vec<Extent>) -> Vec<Mark> {
    let found = changed.detail.filter(|_| changed.is_shipped()).map_or(&[][..], |detail| extents(detail));
    found.iter().map(|lines| Mark { lines: lines.clone(), key: String::new(), label: String::new() }).collect()
}

fn new_stubs(context: &Context<'_>) -> Vec<Finding> {
    let known: Set<_> =
        stubs::find(&context.before.evidence.files).map(|(_, stub)| (&stub.owner, &stub.name)).collect();
    let written = stubs::find(&context.after.evidence.files).filter(|(file, stub)| {
        let edit = context.edit_at(&file.path);
        edit.is_some_and(|edit| edit.touches(|hunk| &hunk.after, &(stub.line..=stub.last_line)))
    });
    let fresh = written.filter(|(_, stub)| !known.contains(&(&stub.owner, &stub.name))).map(|(file, stub)| {
        let fix = "Implement the function, leave it out, or declare it abstract.";
        STUB.at(&file.path, stub.line, &format!("{} is only a placeholder.", quote(&stub.name)), fix)
    });
    fresh.collect()
}
