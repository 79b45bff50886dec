//! The changed files, held against the paths that the task states and rules out.

use crate::collections::Set;
use crate::evidence::Role;
use crate::path;
use crate::review::change::checks::{OUTSIDE_TASK, RULED_OUT, WIDE_TASK};
use crate::review::change::context::Context;
use crate::review::change::edits::Edit;
use crate::review::change::finding::Finding;
use crate::review::change::task::ParsedTask;
use crate::spelling::is_one_of;
use crate::wording::quote;

const LEAST_FILES_OF_A_WIDE_TASK: usize = 8;

pub fn check(context: &Context<'_>, task: &ParsedTask) -> Vec<Finding> {
    if context.edits.is_empty() {
        return wide(task).into_iter().collect();
    }
    let edits = context.edits.iter().filter(|edit| edit.path() != task.path);
    edits.filter_map(|edit| ruled_out(edit, task).or_else(|| outside(context, edit, task))).collect()
}

fn wide(task: &ParsedTask) -> Option<Finding> {
    let worked_on = || task.stated.iter().map(|pattern| &pattern.mention).filter(|mention| mention.intent.is_work());
    let paths = worked_on().map(|mention| &mention.path).collect::<Set<_>>().len();
    let first = worked_on().next().filter(|_| paths >= LEAST_FILES_OF_A_WIDE_TASK)?;
    let fix = "Split it into changes that can each be merged alone.";
    Some(WIDE_TASK.at(&task.path, first.line, &format!("The task works on {paths} paths."), fix))
}

/// A path that the task works on outranks a wider one that it rules out.
fn ruled_out(edit: &Edit, task: &ParsedTask) -> Option<Finding> {
    let rule = edit.versions().find_map(|version| {
        let rule = task.ruled_out.iter().find(|pattern| pattern.covers(&version.path))?;
        let mut worked_on = task.stated.iter().filter(|it| it.mention.intent.is_work() && it.covers(&version.path));
        (!worked_on.any(|it| rule.covers(it.mention.path.trim_end_matches('/')))).then_some(&rule.mention)
    })?;
    let message =
        format!("{} is changed, but {} rules out {}.", quote(edit.path()), quote(&task.path), quote(&rule.path));
    let fix = format!("Take the edit back, or first change line {} of the task.", rule.line);
    Some(RULED_OUT.at(edit.path(), first_line(edit), &message, &fix))
}

/// Tests, lockfiles, generated files and a changelog come with any work.
fn outside(context: &Context<'_>, edit: &Edit, task: &ParsedTask) -> Option<Finding> {
    let role = context.new_side(edit).or_else(|| context.old_side(edit))?.file.role;
    let comes_along = matches!(role, Role::Test | Role::Lockfile)
        || !role.is_judged()
        || is_one_of(path::stem(edit.path()), &["changelog", "changes", "history"]) && role != Role::Source;
    let is_stated = edit.versions().any(|version| task.stated.iter().any(|pattern| pattern.covers(&version.path)));
    (!task.stated.is_empty() && !is_stated && !comes_along).then(|| {
        let message =
            format!("{} is changed, but is not among the paths that {} states.", quote(edit.path()), quote(&task.path));
        OUTSIDE_TASK.at(
            edit.path(),
            first_line(edit),
            &message,
            "Move the edit to a change of its own, or add the path to the task.",
        )
    })
}

fn first_line(edit: &Edit) -> Option<u32> {
    edit.hunks.iter().find(|hunk| !hunk.after.is_empty()).map(|hunk| hunk.after.start)
}
