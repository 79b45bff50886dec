//! R7: a checklist for a person is no gate.

use super::Effect::{Caps, EarnsNothing};
use super::{Breach, Effects, Rule};
use crate::path;
use crate::review::properties::Property::Defended;
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::pages::{Kind, Page};
use crate::review::properties::survey::statements::Statement;
use crate::review::words::{Phrases, Words};
use crate::review::{Check, Severity};

const AS_A_GATE: Effects = &[(Defended, Caps)];
const AS_A_REMINDER: Effects = &[(Defended, EarnsNothing)];
const CHECKLISTS: Phrases = "checklist*|check list|gate|gates|before";
/// What a checklist guards, if it stands in for a gate.
const OCCASIONS: Phrases =
    "merg*|pull request|pr|commit*|push*|release*|deploy*|production|review*|quality|security|ship*";
const GATE_LISTS: Phrases = "pull request template|merge request templates|definition of done|sign off";

pub static RULE: Rule = Rule {
    check: Check {
        id: "R7",
        title: "A human checklist is no gate",
        why: "Boxes that a person ticks before a merge or a release earn nothing. A document of type `gate` that \
            is only such a list caps Defended.",
        severity: Severity::Warning,
    },
    fix: "Turn each item that a machine can check into a step of CI.",
    find,
};

fn find(survey: &Survey<'_>) -> Vec<Breach> {
    let breach = |page: &Page<'_>| {
        let is_named =
            page.is_gate() || names_a_gate(&Words::of(page.path)) || Words::of(path::stem(page.path)).is("checklist");
        let is_listed = |item: &&Statement| {
            item.tick.is_some() && item.heading.is_some_and(|heading| names_a_gate(&page.statements[heading].words))
        };
        let item = if is_named { page.first_box() } else { page.statements.iter().find(is_listed) }?;
        let effects = if page.is_gate() && !survey.gates.ci_covers(&page.text) { AS_A_GATE } else { AS_A_REMINDER };
        Some(Breach::new(page.path, item.line, effects, "This checklist relies on a person, and stops nothing."))
    };
    // A feature's own specification lists what it needs, and guards no merge.
    survey.pages.iter().filter(|page| !page.is_retired && page.kind != Kind::Specification).filter_map(breach).collect()
}

fn names_a_gate(words: &Words) -> bool {
    words.has(GATE_LISTS) || words.has(CHECKLISTS) && words.has(OCCASIONS)
}
