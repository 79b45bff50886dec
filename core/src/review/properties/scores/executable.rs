//! Executable: a formal contract is run, a record shows the result, and CI gates on it.

use crate::automation::checks::{self, CHORES, Kind};
use crate::automation::words::program_name;
use crate::evidence::ci::Run;
use crate::review::properties::judgement::Judgement;
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::contracts;
use crate::review::properties::survey::records::Record;
use crate::review::properties::{Definition, Meanings, Observation, Property};
use crate::review::words::{Phrases, Words};
use crate::review::{Check, Severity};
use crate::wording::{count, quote};

/// A command with one of these reads or fetches something, and runs no contract.
const OTHER_WORK: Phrases = "install|add|lint|spectral|redocly|generate|codegen|generator|bundle|fmt|prettier|yamllint|\
    hurlfmt|dpkg|openapi typescript|openapi spec validator|swagger cli|upload|mock";

pub static DEFINITION: Definition = Definition {
    property: Property::Executable,
    check: Check {
        id: "Executable",
        title: "The contract is not shown to hold",
        why: "A contract that is never run says what was hoped, not what is.",
        severity: Severity::Info,
    },
    anchors: [
        "a formal contract, unrun or failing",
        "a formal contract that passes in part, or that CI does not gate on",
        "a committed run record is green, and CI gates on the contract",
    ],
    meanings: Meanings {
        development: ["the code parts from its contract unnoticed", "The contract says when the work is done."],
        staging: ["integration is where the parts first disagree", "The contract can be run against each candidate."],
        production: ["the live service differs from its description", "What ships has met its contract."],
        later_change: ["a change breaks a promise that nobody checks", "A change that breaks a promise is refused."],
        outside_users: ["clients that follow the contract fail", "Clients can rely on the contract."],
        company: ["promises to customers are unproven", "Promises to customers are proven on each change."],
        team: ["being done is a matter of opinion", "Being done is a result, not an opinion."],
    },
    question: "Was the contract written from what users need, before the code?",
    judge,
};

fn judge(survey: &Survey<'_>) -> Judgement {
    let mut judgement = Judgement::default();
    let Some(contract) = survey.contracts.first() else {
        let absent = Observation::anywhere("There is no formal contract, such as an OpenAPI or a Hurl file.");
        judgement.blame(absent, "Write a formal contract, if the project has an interface that one can describe.");
        return judgement.not_applicable("there is no formal contract");
    };
    let found = format!("A formal contract is committed, in {}.", count(survey.contracts.len(), "file"));
    judgement.credit(Observation::at(contract.path, 1, found));
    let has_gate = judgement.need(
        gate(survey),
        "No step of CI runs the contract and blocks on it.",
        "Run the contract in CI on each change, and let its failure stop it.",
    );
    let records = records(survey);
    let failing = records.iter().filter(|record| record.failed > 0).map(|record| describe(record));
    if judgement.object(failing, "Make the failing cases pass, and commit the new record.") {
        return judgement.earning(records.iter().any(|record| record.passed > 0), false);
    }
    let is_green = judgement.need(
        records.first().map(|record| describe(record)),
        "No record of a run of the contract is committed.",
        "Commit the report that the contract's runner writes.",
    );
    judgement.earning(is_green, has_gate)
}

fn gate(survey: &Survey<'_>) -> Option<Observation> {
    let runs_contract = |run: &&Run| {
        let command = run.command();
        let is_about_it = contracts::speaks_of_one(&command) || contracts::is_named_in(&survey.contracts, &command);
        let is_chore = CHORES.contains(&program_name(&run.words[0])) && !command.starts_with("docker run");
        is_about_it && !is_chore && !checks::is_idle(&run.words) && !Words::of_all(&command).has(OTHER_WORK)
    };

    let through_tests = || survey.gates.blocking(Kind::Tests).filter(|_| is_run_by_tests(survey));
    let run = survey.gates.runs.iter().copied().find(runs_contract).or_else(through_tests)?;
    let message = format!("CI runs the contract, with {}.", quote(&run.command()));
    Some(Observation::at_run(run, message))
}

fn is_run_by_tests(survey: &Survey<'_>) -> bool {
    !survey.source.contract_tests.is_empty() || survey.contracts.iter().any(|contract| contract.is_compiled)
}

/// Those that speak of the contract. Without any, a record of the tests counts if it is they that run the contract.
fn records<'s, 'a>(survey: &'s Survey<'a>) -> Vec<&'s Record<'a>> {
    let (own, others): (Vec<_>, Vec<_>) =
        survey.records.iter().filter(|record| record.is_borne_out).partition(|record| record.is_of_contract);
    if own.is_empty() && is_run_by_tests(survey) { others } else { own }
}

fn describe(record: &Record<'_>) -> Observation {
    let message = format!("This run record has {} passed and {} failed.", record.passed, record.failed);
    Observation::at(record.path, record.line, message)
}
