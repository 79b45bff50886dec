//! R1: green needs a run record.

use super::Effect::{Caps, EarnsNothing, Lowers};
use super::{Breach, Effects, Rule};
use crate::automation::checks;
use crate::review::properties::Property::{Auditable, Executable, Verifiable};
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::pages::{Kind, Page};
use crate::review::words::{Phrases, Words};

use crate::review::properties::survey::statements::Statement;
use crate::review::{Check, Severity};
use crate::wording::count;

const REPORTED: Effects = &[(Verifiable, Lowers), (Auditable, Lowers)];
const ASSUMED: Effects = &[(Verifiable, Caps), (Auditable, Caps)];
const DECLARED: Effects = &[(Executable, EarnsNothing)];
const RUNS: Phrases = "test|tests|suite|suites|specs|scenarios|test run|e2e|pytest|jest|vitest|checks|assertions";
const PAST_SUCCESSES: Phrases = "passed|passing|green|succeeded";
const SUCCESSES: Phrases = "passed|passing|green|succeeded|pass|successful|successfully";
const MUTATION: Phrases = "mutation score|mutants killed|mutation coverage|msi";
/// With one of these a sentence sets a condition, and reports nothing.
const CONDITIONS: Phrases = "must|should|shall|ensure*|make sure|if|when|until|unless|once|\
    expect*|will|would|e g|example*";
/// These do so too, unless it counts tests in the past tense.
const HEDGES: Phrases = "before|verify|confirm|require*|need*|target*|goal*|threshold*|\
    at least|minimum|criteria|criterion|keep|not|no longer|gate*|below|block*|definition of done|checklist|planned|\
    todo|next|how to";
const TESTING_PAGES: Phrases = "test*|quality|audit|validation|verification|run|release|coverage|ci";

pub static RULE: Rule = Rule {
    check: Check {
        id: "R1",
        title: "Green needs a run record",
        why: "A document reports a green run that no committed record backs, or a record counts tests that do not \
            exist. It lowers Verifiable and Auditable.",
        severity: Severity::Warning,
    },
    fix: "Commit the report that the runner wrote, or remove the claim.",
    find,
};

fn find(survey: &Survey<'_>) -> Vec<Breach> {
    let cases = count(survey.evidence.tests.cases.len(), "test case");
    let invented = survey.records.iter().filter(|record| !record.is_borne_out && record.failed == 0).map(|record| {
        let message = match record.passed {
            0 => "This report says that a run passed, but not what ran.".to_owned(),
            passed => format!("This record of {passed} passed does not match the repository's {cases}."),
        };
        Breach::new(record.path, record.line, REPORTED, message)
    });
    let recorded = survey.records.iter().filter(|record| record.is_borne_out && record.failed == 0);
    let passed = recorded.map(|record| record.passed).reduce(usize::saturating_add);
    let most_believed = passed.map(|passed| passed.max(survey.evidence.tests.cases.len()));
    let reported = survey.in_force().filter_map(|page| {
        let is_unbacked = |claim: &&Statement| match claim.words.has(MUTATION) {
            true => !has_mutation_tester(survey),
            false => most_believed.is_none_or(|most| counted_tests(claim).is_some_and(|claimed| claimed > most)),
        };
        let claim = page.statements.iter().filter(|statement| reports_a_run(page, statement)).find(is_unbacked)?;
        // A status file that only says that the tests pass may be repeating what CI says.
        let is_assumed = page.kind == Kind::Status && !claim.text.contains(|letter: char| letter.is_ascii_digit());
        let effects =
            if is_assumed && survey.gates.blocking(checks::Kind::Tests).is_some() { ASSUMED } else { REPORTED };
        Some(Breach::new(page.path, claim.line, effects, format!("No run record backs {}.", claim.quoted())))
    });
    let declared = survey.in_force().filter(|_| most_believed.is_none()).filter_map(|page| {
        let message = "This is marked green, but no green run record is committed.";
        Some(Breach::new(page.path, page.declared_green()?, DECLARED, message))
    });
    invented.chain(reported).chain(declared).collect()
}

/// In a report any word of success will do. Elsewhere it takes a count, and the past tense.
fn reports_a_run(page: &Page<'_>, statement: &Statement) -> bool {
    let words = &statement.words;
    let is_report = matches!(page.kind, Kind::Report | Kind::Status);
    let is_measured = || statement.text.contains('%') && words.has(MUTATION);
    let is_success = if is_report {
        let is_about_runs = words.has(RUNS)
            || page.kind == Kind::Report && Words::of(page.path).has(TESTING_PAGES)
            || page.title().is_some_and(|title| title.words.has(RUNS));
        is_about_runs && words.has(SUCCESSES) || is_measured()
    } else {
        let is_of_the_project =
            page.kind != Kind::Other || !page.path.contains('/') || Words::of(page.path).has(TESTING_PAGES);
        (words.has(PAST_SUCCESSES) && counted_tests(statement).is_some() || is_measured()) && is_of_the_project
    };
    is_success
        && statement.tick != Some(false)
        && !statement.is_heading()
        && !is_hedged(page, statement)
        && (!words.has("failed|failing|fail|fails") || words.has("0 failed|0 failing|failed 0|none failed"))
}

pub(super) fn is_hedged(page: &Page<'_>, statement: &Statement) -> bool {
    let has = |phrases| statement.words.has(phrases) || page.is_under(statement, phrases);
    has(CONDITIONS) || has(HEDGES) && !(statement.words.has("passed") && counted_tests(statement).is_some())
}

/// The number in `42 tests`, `42 unit tests` or `42 passed`.
fn counted_tests(statement: &Statement) -> Option<usize> {
    let words: Vec<&str> = statement.words.iter().collect();
    let is_counted = |word: &&str| matches!(*word, "tests" | "passed" | "passing" | "scenarios" | "specs");
    let mut counts = (0..words.len()).filter(|&index| words[index + 1..].iter().take(2).any(is_counted));
    let is_share = |number: &str| statement.text.contains(&format!("{number}%"));
    counts.find_map(|index| Some(words[index].parse::<u32>().ok().filter(|_| !is_share(words[index]))? as usize))
}

fn has_mutation_tester(survey: &Survey<'_>) -> bool {
    const TESTERS: &[&str] =
        &["stryker", "mutmut", "mutants", "pitest", "infection", "gremlins", "cosmic", "mutesting"];
    let names_one = |text: &str| TESTERS.iter().any(|tester| text.contains(tester));
    survey.evidence.ci.checks(checks::Kind::Mutation).next().is_some()
        || survey.settings.iter().any(|setting| names_one(setting.path()) || names_one(&setting.text))
}
