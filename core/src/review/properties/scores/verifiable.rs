//! Verifiable: checks that can fail stop a change, and a mutation gate tests the tests.

use super::mutation;
use crate::automation::checks::Kind;
use crate::evidence::Role;
use crate::review::properties::judgement::Judgement;
use crate::review::properties::survey::Survey;
use crate::review::properties::{Definition, Meanings, Observation, Property};
use crate::review::{Check, Severity};
use crate::wording::{count, quote};

const CHECKS: [(Kind, &str); 3] = [(Kind::Tests, "tests"), (Kind::Types, "types"), (Kind::Lint, "lint")];
/// With one case in this many that cannot fail, the suite cannot.
const CASES_PER_HOLLOW_CASE: usize = 2;

pub static DEFINITION: Definition = Definition {
    property: Property::Verifiable,
    check: Check {
        id: "Verifiable",
        title: "Nothing shows that a change is right",
        why: "Work that no check can refuse is taken on trust.",
        severity: Severity::Info,
    },
    anchors: [
        "no blocking checks, or tests that cannot fail",
        "blocking tests, types or lint",
        "blocking checks, and a mutation gate (65% overall, 70% of changes)",
    ],
    meanings: Meanings {
        development: ["a wrong change looks just like a right one", "A wrong change is refused within minutes."],
        staging: [
            "staging is where defects are first found",
            "Staging is left with what only a real environment shows.",
        ],
        production: [
            "defects that a check would have caught are shipped",
            "What ships has met tests that are known to catch faults.",
        ],
        later_change: ["old behaviour breaks unnoticed", "Code can be reworked safely."],
        outside_users: ["users do the testing", "Users seldom meet the same bug twice."],
        company: ["nobody can say whether a release works", "A claim that it works has proof behind it."],
        team: ["reviewers must check by eye what a machine could", "Reviewers can attend to the design."],
    },
    question: "Do the tests check the behaviour that matters, or only what was easy to check?",
    judge,
};

fn judge(survey: &Survey<'_>) -> Judgement {
    let mut judgement = Judgement::default();
    let blocking: Vec<_> =
        CHECKS.iter().filter_map(|(kind, noun)| Some((survey.gates.blocking(*kind)?, noun))).collect();
    for (run, noun) in &blocking {
        let message = format!("CI blocks a change on {noun}, with {}.", quote(&run.command()));
        judgement.credit(Observation::at_run(run, message));
    }
    if blocking.is_empty() {
        let absent = Observation::anywhere("No pipeline here blocks a change on tests, types or lint.");
        judgement.blame(absent, "Run the tests in CI on each change, and let their failure stop it.");
    }
    let has_tests =
        !survey.evidence.tests.cases.is_empty() || survey.evidence.files.with_role(Role::Test).next().is_some();
    let in_vain = survey
        .gates
        .blocking(Kind::Tests)
        .filter(|_| !has_tests && blocking.len() == 1 && survey.contracts.is_empty() && survey.has_source());
    let no_suite = in_vain.map(|run| Observation::at_run(run, "There are no tests for this to run."));
    let is_hollow =
        judgement.object(no_suite.or_else(|| hollow_suite(survey)), "Make each test assert on what the code does.");
    let has_mutation_gate = mutation::judge(survey, &mut judgement);
    if blocking.is_empty() && !is_hollow && survey.gates.is_out_of_sight {
        return judgement.unknown();
    }
    judgement.earning(!blocking.is_empty() && !is_hollow, has_mutation_gate)
}

fn hollow_suite(survey: &Survey<'_>) -> Option<Observation> {
    let cases = survey.evidence.tests.written_cases();
    let hollow: Vec<_> = cases.clone().filter(|case| !case.can_fail).collect();
    let (first, total) = (hollow.first()?, cases.count());
    let message = format!("{} of {} cannot fail, such as {}.", hollow.len(), count(total, "test"), quote(&first.name));
    (hollow.len() * CASES_PER_HOLLOW_CASE >= total)
        .then(|| Observation::at(&survey.evidence.files[first.file].path, first.line, message))
}
