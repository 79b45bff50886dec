//! Auditable: commits, decision records and a status file tell what was done, and why.

use crate::path;
use crate::review::properties::judgement::Judgement;
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::pages::{Kind, Page};
use crate::review::properties::{Definition, Meanings, Observation, Property};
use crate::review::words::Phrases;
use crate::review::{Check, Severity};
use crate::spelling::{has_word, is_one_of};
use crate::wording::count;
use crate::{Commit, History};

const LEAST_TYPED_PERCENT: u64 = 80;
const TYPES: &[&str] = &[
    "feat", "fix", "docs", "doc", "style", "refactor", "perf", "test", "tests", "build", "ci", "chore", "revert",
    "release", "deps", "spec", "security", "types", "dx", "workflow",
];
/// Git writes these subjects itself.
const AUTOMATIC_OPENINGS: &[&str] = &["Merge ", "Merged ", "Revert \"", "Initial commit"];
const LOG_WORDS: &[&str] = &["decisions", "adr", "adrs"];
const PROPOSAL_FOLDERS: &[&str] = &["rfc", "rfcs", "proposals"];
const LOG_TITLES: Phrases = "decisions|decision log|decision record*|design document|design rationale";

pub static DEFINITION: Definition = Definition {
    property: Property::Auditable,
    check: Check {
        id: "Auditable",
        title: "The reasons for the past are not recorded",
        why: "A choice whose reason is lost is undone by mistake, or kept out of fear.",
        severity: Severity::Info,
    },
    anchors: [
        "neither typed commits (80%) nor decision records",
        "typed commits or decision records, but not both with a status file",
        "typed commits and decision records, and a status file",
    ],
    meanings: Meanings {
        development: [
            "each session starts by working out where the last one stopped",
            "Work resumes from the status file.",
        ],
        staging: ["nobody can list what a candidate release holds", "The commits say what a candidate release holds."],
        production: ["a fault is hard to trace to its change", "A fault can be traced to a change and its reason."],
        later_change: ["a deliberate choice is undone by mistake", "A choice is revisited with its reasons in hand."],
        outside_users: ["users are surprised by what changed", "Users can be told exactly what changed."],
        company: ["an audit depends on people's memory", "An audit can be answered from the repository."],
        team: ["settled questions are opened again", "Settled questions stay settled."],
    },
    question: "Do the records give the real reasons, and the options that were turned down?",
    judge,
};

fn judge(survey: &Survey<'_>) -> Judgement {
    let mut judgement = Judgement::default();
    let is_typed = match &survey.evidence.history {
        History::Complete(commits) => Some(typed_commits(commits, &mut judgement)),
        History::None => Some(judgement.need(None, "There are no commits.", "Commit the work, with typed subjects.")),
        History::Unavailable => {
            let unseen = Observation::anywhere("The history is unavailable, so typed commits cannot be shown.");
            judgement.blame(unseen, "Review a full clone, so that its commits can count.");
            None
        }
    };
    let records: Vec<_> = survey.pages.iter().filter(|page| records_decisions(page) && page.is_written()).collect();
    let has_records = judgement.need(
        records.first().map(|first| {
            Observation::at(first.path, 1, format!("Decisions are recorded, in {}.", count(records.len(), "document")))
        }),
        "No decision is recorded.",
        "Record each decision with its reasons, for example in docs/decisions.",
    );
    let status = survey.of_kind(&[Kind::Status]).find(|page| page.is_written() && !page.is_retired);
    let has_status = judgement.need(
        status.map(|page| Observation::at(page.path, 1, "A status file says where the work stands.")),
        "There is no status file.",
        "Keep a STATUS.md that says what is done and what is next.",
    );
    match is_typed {
        None if !has_records => judgement.unknown(),
        _ => judgement
            .earning(is_typed == Some(true) || has_records, is_typed == Some(true) && has_records && has_status),
    }
}

fn typed_commits(commits: &[Commit], judgement: &mut Judgement) -> bool {
    let subjects = commits.iter().map(|commit| &*commit.subject);
    let written = subjects.filter(|subject| !AUTOMATIC_OPENINGS.iter().any(|opening| subject.starts_with(opening)));
    let (typed, total) = (written.clone().filter(|subject| is_typed(subject)).count(), written.count());
    let percent = typed as u64 * 100 / total.max(1) as u64;
    let share = Observation::anywhere(format!("Typed subjects: {typed} of {} ({percent}%).", count(total, "commit")));
    if percent >= LEAST_TYPED_PERCENT {
        judgement.credit(share);
    } else {
        judgement.blame(share, "Give commits typed subjects, such as `fix(cart): round once`.");
    }
    percent >= LEAST_TYPED_PERCENT
}

/// `type(scope)!: summary`, where the scope and the mark may be left out.
fn is_typed(subject: &str) -> bool {
    subject.split_once(':').is_some_and(|(head, summary)| {
        let head = head.trim_start_matches(|letter: char| !letter.is_ascii() || letter == ' ').trim_end_matches('!');
        let kind = head.split_once('(').filter(|_| head.ends_with(')')).map_or(head, |(kind, _)| kind);
        is_one_of(kind, TYPES) && !summary.trim().is_empty()
    })
}

fn records_decisions(page: &Page<'_>) -> bool {
    let is_log = has_word(path::stem(page.path), LOG_WORDS)
        || path::folders(page.path).any(|folder| is_one_of(folder, PROPOSAL_FOLDERS))
        || page.title().is_some_and(|title| title.words.has(LOG_TITLES));
    let is_index = is_one_of(path::stem(page.path), &["readme", "index"]);
    page.kind == Kind::Decision || is_log && !is_index && matches!(page.kind, Kind::Design | Kind::Other)
}
