//! PRV-05: commit subjects that say something.

use crate::evidence::Evidence;
use crate::rubric::history::{tally, with_commits};
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::spelling::is_same_word;
use crate::wording::count;

const ONE_COMMIT_IN: u64 = 4;
const THROWAWAY_SUBJECTS: &[&str] = &[
    "wip",
    "fix",
    "fixes",
    "fixed",
    "fixup",
    "update",
    "updates",
    "updated",
    "change",
    "changes",
    "changed",
    "misc",
    "tmp",
    "temp",
    "test",
    "testing",
    "stuff",
    "things",
    "asdf",
    "foo",
    "x",
    "save",
    "commit",
    "more",
    "oops",
    "minor",
    "edit",
    "edits",
    "tweak",
    "tweaks",
    "done",
    "checkpoint",
    "work in progress",
    "no message",
    "修复",
    "更新",
    "修改",
    "提交",
    "修正",
];

pub static CRITERION: Criterion = Criterion {
    id: "PRV-05",
    tell: Tell::Collapsed,
    title: "Under a quarter of the commits have an empty or throwaway subject.",
    why: "A history of `wip` and `fix` records that something happened, and never what or why.",
    how: "A subject is throwaway where all of it, less any signs around it, is one listed word in any letter \
        case, or where it has only signs or a whole number. N/A without a complete history.",
    example: "Four commits, of which one says `wip`.",
    fix: "From here on, give each commit a subject that says what it changes.",
    terms: &[Term::Number("one commit in", ONE_COMMIT_IN), Term::List("throwaway subjects", THROWAWAY_SUBJECTS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    with_commits(evidence, |commits| {
        let by_word = tally(commits, |commit| throwaway(&commit.subject));
        let faults = by_word.iter().map(|(word, &number)| {
            let subject =
                if word.is_empty() { "empty, or only signs or a number".to_owned() } else { format!("only `{word}`") };
            Fault::anywhere(format!("The subject of {} is {subject}.", count(number, "commit"))).weighing(number)
        });
        let evidence = format!("{} of {} throwaway", by_word.values().sum::<usize>(), count(commits.len(), "subject"));
        Outcome::under_one_in(ONE_COMMIT_IN, commits.len(), faults.collect(), evidence)
    })
}

fn throwaway(subject: &str) -> Option<&'static str> {
    let core = subject.trim_matches(|character: char| character.is_ascii_punctuation() || " …".contains(character));
    let listed = THROWAWAY_SUBJECTS.iter().copied().find(|word| is_same_word(word, core));
    listed.or(core.bytes().all(|byte| byte.is_ascii_digit()).then_some(""))
}
