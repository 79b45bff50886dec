//! SPEC-04: decisions that were decided.

use crate::document::{Document, kinds, prose, status};
use crate::evidence::Evidence;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::spelling::is_one_of;
use crate::wording::{count, quote};

const STATUSES: &[&str] = &[
    "proposed",
    "proposal",
    "accepted",
    "rejected",
    "deprecated",
    "superseded",
    "superceded",
    "supersedes",
    "draft",
    "approved",
    "adopted",
    "implemented",
    "decided",
    "agreed",
    "active",
    "withdrawn",
    "declined",
    "obsolete",
    "replaced",
    "amended",
    "deferred",
    "postponed",
    "final",
    "done",
    "complete",
    "completed",
    "pending",
    "review",
    "progress",
    "discussion",
    "open",
    "closed",
    "resolved",
    "retired",
    "archived",
    "abandoned",
    "reverted",
    "experimental",
    "provisional",
    "ratified",
    "shipped",
    "planned",
    "hold",
    "aceptado",
    "aceptada",
    "propuesto",
    "propuesta",
    "aceito",
    "aceita",
    "proposto",
    "accepté",
    "acceptée",
    "proposé",
    "akzeptiert",
    "angenommen",
    "vorgeschlagen",
    "accettato",
    "принято",
    "принят",
    "предложено",
];
/// Scripts without spaces, where a status is part of a longer run of letters.
const UNSPACED_STATUSES: &[&str] = &[
    "承認", "採用", "採択", "提案", "却下", "廃止", "接受", "采纳", "批准", "提议", "拒绝", "废弃", "승인", "채택",
    "제안",
];
const OPENING_WORDS: usize = 6;

pub static CRITERION: Criterion = Criterion {
    id: "SPEC-04",
    tell: Tell::Collapsed,
    title: "Each decision record states a real status.",
    why: "A reader cannot act on a decision without knowing whether it was taken, turned down or replaced.",
    how: "A record is a document in a decisions folder, or one named ADR and a number; indexes, templates and dated \
        plans are not. Its status stands in front matter, after a label, in a table or under a heading, and has a \
        known status among its opening words. A template's list of choices is no status. A record that is not in \
        English is judged only where its status can be read. N/A without records.",
    example: "`Status: {proposed | accepted | rejected}`, left as the template had it.",
    fix: "Give the record one status, such as `Status: accepted`.",
    terms: &[
        Term::List("record folders", kinds::RECORD_FOLDERS),
        Term::List("names of indexes", kinds::NOT_RECORD_NAMES),
        Term::List("labels", status::LABELS),
        Term::List("statuses", STATUSES),
        Term::List("statuses in scripts without spaces", UNSPACED_STATUSES),
        Term::Number("opening words", OPENING_WORDS as u64),
        Term::Group(status::LANGUAGE_TERMS),
    ],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    let mut records: Vec<_> =
        evidence.files.documents().filter(|(file, _)| kinds::is_decision_record(&file.path)).collect();
    if records.is_empty() {
        return Outcome::not_applicable("There are no decision records.");
    }
    records.retain(|(_, document)| is_legible(document));
    if records.is_empty() {
        return Outcome::not_applicable("The decision records are in a language whose statuses are not listed.");
    }
    let faults = records.iter().filter_map(|(file, document)| match &document.status {
        None => Some(Fault::in_file(&file.path, "This decision record states no status.")),
        Some(stated) if is_real(&stated.text) => None,
        Some(stated) if stated.text.is_empty() => Some(Fault::at(&file.path, stated.line, "The status is left blank.")),
        Some(stated) => {
            Some(Fault::at(&file.path, stated.line, format!("{} is not one real status.", quote(&stated.text))))
        }
    });
    let faults: Vec<_> = faults.collect();
    let evidence = format!("{} of {} with a status", records.len() - faults.len(), count(records.len(), "record"));
    Outcome::unless(faults, evidence)
}

/// In any language, a blank or a list of choices is no status.
fn is_legible(record: &Document) -> bool {
    let is_unfilled = |text: &str| text.is_empty() || text.contains(['|', '{']) || is_one_of(text, &["TBD", "TODO"]);
    !record.is_foreign_record
        || record.status.as_ref().is_some_and(|stated| is_real(&stated.text) || is_unfilled(&stated.text))
}

fn is_real(stated: &str) -> bool {
    let stated = stated.to_lowercase();
    let opens_with_status = |text: &str, words| {
        prose::words(text)
            .take(words)
            .any(|word| STATUSES.contains(&word) || UNSPACED_STATUSES.iter().any(|status| word.contains(status)))
    };
    let choices = |separators: &[char]| stated.split(separators).filter(|part| opens_with_status(part, 1)).count();
    // "Accepted, amended by 7" tells a history, where three in a row offer a choice.
    let offers_choices = choices(&['|']) > 1
        || choices(&['|', '/', ',']) > 2
        || stated.starts_with(['[', '{', '<']) && choices(&['/', ',']) > 1;
    opens_with_status(&stated, OPENING_WORDS) && !offers_choices
}
