//! Decides which commands can fail without failing their script.

use std::ops::Range;

use super::{Command, OnFailure};
use crate::rubric::Term;

/// Programs that only report, and so turn a failure into a success.
const HARMLESS: &[&str] = &["true", ":", "echo", "printf", "cat", "tail", "ls", "sleep", "continue", "Write-Host"];
/// Text that shows a command's result being kept for later.
const KEPT_RESULTS: &[&str] = &["$?", "${?}", "PIPESTATUS", "LASTEXITCODE", "GITHUB_OUTPUT", "GITHUB_ENV"];
pub const JUDGES: &[&str] = &["test", "[", "[[", "grep", "diff", "cmp", "jq"];
/// Programs that pass text on, and succeed whatever it says.
const FILTERS: &[&str] = &["tee", "cat", "head", "tail", "sort", "uniq", "cut", "tr", "ts", "xcpretty", "xcbeautify"];
const MOST_FILTER_WORDS: usize = 8;

pub const TERMS: &[Term] = &[
    Term::List("programs that only report", HARMLESS),
    Term::List("marks of a result that is kept for later", KEPT_RESULTS),
    Term::List("programs that judge a result", JUDGES),
    Term::List("filters, behind which a failure may be lost in a pipe", FILTERS),
];

/// One pipeline of a chain.
pub struct Link {
    pub commands: Range<usize>,
    /// It comes after `||`, not `&&`.
    pub follows_failure: bool,
}

impl Command {
    fn leaves(&self) -> bool {
        matches!(self.program(), "exit" | "return")
    }

    fn only_succeeds(&self) -> bool {
        matches!(self.program(), "true" | ":") || self.leaves() && self.words.get(1).is_some_and(|code| code == "0")
    }

    fn is_harmless(&self) -> bool {
        let is_report = HARMLESS.contains(&crate::path::name(self.program())) && !self.is_captured;
        is_report || self.only_succeeds()
    }

    fn may_abort(&self) -> bool {
        self.leaves() && !self.only_succeeds() || matches!(self.program(), "false" | "throw")
    }

    fn keeps_a_result(&self) -> bool {
        let mut texts = self.words.iter().chain(self.assignments.iter().map(|(_, value)| value));
        !self.is_harmless() && texts.any(|text| KEPT_RESULTS.iter().any(|mark| text.contains(mark)))
    }

    /// Whether a `set` turns stopping at a failure on or off.
    fn sets_stopping(&self) -> Option<bool> {
        let options = self.words.get(1..).filter(|_| self.program() == "set")?;
        let names_it = |index: usize| options.get(index + 1).is_some_and(|name| name == "errexit");
        let mut switches = options.iter().enumerate().filter(|(_, option)| option.starts_with(['-', '+']));
        let (_, switch) = switches.find(|(index, option)| option.contains('e') || names_it(*index))?;
        Some(switch.starts_with('-'))
    }
}

/// Walks a chain from its end, asking of each link where its failure leads.
pub fn mark_chain(commands: &mut [Command], links: &[Link]) {
    let (mut rescue, mut success_is_final) = (None, true);
    for link in links.iter().rev().filter(|_| links.len() > 1) {
        let members = &mut commands[link.commands.clone()];
        let cannot_fail = members.iter().all(Command::is_harmless) || rescue.is_some();
        let ends_well = cannot_fail && success_is_final && !members.iter().any(Command::may_abort);
        members.iter_mut().for_each(|command| command.swallowed_at = command.swallowed_at.or(rescue));
        if link.follows_failure {
            rescue = members.first().filter(|_| ends_well).map(|first| rescue.unwrap_or(first.line));
        } else if members.iter().any(Command::may_abort) {
            success_is_final = false;
        }
    }
}

/// A pipeline's result is its last command's. It starts with so many commands that write.
pub fn mark_pipeline(commands: &mut [Command], writers: usize) {
    let (writers, readers) = commands.split_at_mut(writers);
    if !readers.is_empty() && readers.iter().all(|reader| FILTERS.contains(&reader.program())) {
        let words = readers.iter().flat_map(|reader| &reader.words[1..]).filter(|word| word.len() < 256);
        let words: Vec<String> = words.take(MOST_FILTER_WORDS).cloned().collect();
        writers.iter_mut().for_each(|writer| writer.filtered_by = Some(words.clone()));
    }
}

/// Printing what a command wrote drops its failure. One that is asked for its version has none to drop.
pub fn mark_substituted(substituted: &mut [Command], outer: &Command) {
    if let [inner] = substituted
        && outer.is_harmless()
        && !matches!(&inner.words[..], [.., option] if option.eq_ignore_ascii_case("-v"))
    {
        inner.swallowed_at.get_or_insert(outer.line);
    }
}

/// An `if` whose branches only report swallows the failure of its condition.
pub fn mark_conditional(commands: &mut [Command]) {
    if commands.iter().all(|command| command.is_condition || command.is_harmless()) {
        let conditions = commands.iter_mut().filter(|command| command.is_condition);
        conditions.for_each(|command| _ = command.swallowed_at.get_or_insert(command.line));
    }
}

/// Whether the first command's success ends a loop, or skips a failure further on.
fn is_retried(commands: &[Command], has_later_verdict: bool) -> bool {
    let [command, next, ..] = commands else { return false };
    next.program() == "break" || has_later_verdict && (command.is_condition || next.leaves())
}

/// The line of a last command that only reports, in a script that has no way to fail on purpose.
fn closing_report(commands: &[Command]) -> Option<u32> {
    let last = commands.last().filter(|last| last.is_harmless() && !last.is_nested)?;
    let may_end_early = |command: &Command| command.may_abort() || command.program() == "exec";
    (!commands.iter().any(may_end_early)).then_some(last.line)
}

/// What runs in the background fails nothing, unless something waits for it.
pub fn mark_detached(commands: &mut [Command]) {
    if commands.iter().all(|command| command.program() != "wait") {
        let detached = commands.iter_mut().filter(|command| command.is_detached);
        detached.for_each(|command| _ = command.swallowed_at.get_or_insert(command.line));
    }
}

/// Applies what only the whole script shows: `set +e`, a closing `exit 0`, and results that are judged later.
pub fn settle(commands: &mut Vec<Command>, on_failure: OnFailure) {
    if let Some(end) = commands.iter().position(|command| command.program() == "exit" && !command.is_nested) {
        commands.truncate(end + 1);
    }
    let last_verdict = commands.iter().rposition(|command| command.may_abort() || command.keeps_a_result());
    let last_judge = commands
        .iter()
        .rposition(|command| JUDGES.contains(&command.program()) && command.swallowed_at.is_none())
        .max(last_verdict);
    let last = commands.iter().rposition(|command| !command.is_nested);
    let closing_success = commands.last().filter(|last| last.only_succeeds() && !last.is_nested).map(|last| last.line);
    let closing_report = closing_report(commands).filter(|_| on_failure == OnFailure::CarriesOn);
    let traps_failure =
        commands.iter().any(|command| command.program() == "trap" && command.words.contains(&"ERR".into()));
    let retries: Vec<bool> =
        (0..commands.len()).map(|index| is_retried(&commands[index..], Some(index) < last_verdict)).collect();
    // A file that is sourced often holds the `set -e`.
    let is_strict = commands
        .iter()
        .any(|command| matches!(command.program(), "source" | ".") || command.sets_stopping() == Some(true));
    let may_fail_pipes = commands.iter().any(|command| {
        matches!(command.program(), "source" | ".") || command.words.iter().any(|word| word == "pipefail")
    });
    let (mut stops, mut relaxed_at) = (on_failure == OnFailure::Stops || is_strict, None);
    for (index, command) in commands.iter_mut().enumerate() {
        if let Some(setting) = command.sets_stopping().filter(|_| command.function.is_none()) {
            (stops, relaxed_at) = (setting, (!setting).then_some(command.line));
        }
        let is_judged_later = Some(index) < last_verdict;
        command.filtered_by.take_if(|_| may_fail_pipes || Some(index) < last_judge);
        // A success that follows on the same line is there to hide the failure, whichever shell runs it.
        let carries_on = !stops || !is_strict && closing_success == Some(command.line);
        if retries[index] || command.is_captured && Some(index) < last_judge {
            command.swallowed_at = None;
        } else if carries_on && !traps_failure && !is_judged_later && !command.is_nested && Some(index) < last {
            command.swallowed_at = command.swallowed_at.or(relaxed_at).or(closing_success).or(closing_report);
        }
    }
}
