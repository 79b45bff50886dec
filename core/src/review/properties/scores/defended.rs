//! Defended: gates stop what has gone wrong before, and what cannot be undone.

use crate::collections::Set;
use crate::data;
use crate::evidence::Role;
use crate::path;
use crate::review::properties::judgement::Judgement;
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::gates::{agent_settings, names};
use crate::review::properties::survey::pages::Page;
use crate::review::properties::survey::settings::Setting;
use crate::review::properties::{Definition, Meanings, Observation, Property};
use crate::review::words::{Phrases, Words};
use crate::review::{Check, Severity};
use crate::wording::quote;

/// Parts of the paths of the files that protect a branch, and what such a file holds.
const PROTECTIONS: &[(&str, &str)] = &[
    ("CODEOWNERS", "@"),
    (".github/settings.y", "protection"),
    ("ruleset", "rules"),
    ("protection", "require"),
    (".asf.yaml", "protected_branches"),
    ("mergify.yml", "conditions"),
    (".tf", "github_branch_protection"),
];
const LIMIT_KEYS: &[&str] =
    &["deny", "ask", "PreToolUse", "beforeShellExecution", "excludeTools", "approval_policy", "permission"];
const INCIDENTS: Phrases = "incident|incidents|postmortem*|post mortem*|outage|inc 0*|inc 1*|inc 2*|inc 3*|inc 4*|\
    inc 5*|inc 6*|inc 7*|inc 8*|inc 9*|added after|introduced after";
const TEST_FIRST: Phrases = "test first|tests first|testfirst|tdd|red green|red phase|failing test first|test before|\
    tests before|failing test before|red before green";
const IRREVERSIBLE: Phrases = "irreversible|destructive|deploy*|drop|rm|delete|destroy|force|push|reset|publish|\
    migrat*|prod|production|truncate|release";
const CONFIRMATIONS: Phrases = "confirm*|are you sure|read p|read r p|read rp|approval|type yes";
const PIPELINE_APPROVALS: Phrases = "when manual|type approval|trigger manual|manual approval|manualvalidation|\
    environment prod*|environment release|name production|confirm*";

pub static DEFINITION: Definition = Definition {
    property: Property::Defended,
    check: Check {
        id: "Defended",
        title: "Little stops a harmful change",
        why: "A rule that nothing enforces holds only until someone is in a hurry.",
        severity: Severity::Info,
    },
    anchors: [
        "no hooks, protection or tool limits",
        "generic gates",
        "gates cite their incident, test-first order is enforced, and irreversible actions are confirmed",
    ],
    meanings: Meanings {
        development: ["a slip by a person or an agent goes straight in", "A slip is stopped where it is made."],
        staging: ["unchecked work reaches shared environments", "Only gated work reaches shared environments."],
        production: ["one command can do what cannot be undone", "What cannot be undone waits for a person."],
        later_change: ["an old incident happens again", "Each incident leaves a gate behind."],
        outside_users: [
            "users' data depends on nobody making a mistake",
            "Users' data does not depend on nobody making a mistake.",
        ],
        company: ["controls exist on paper only", "Controls can be shown to run."],
        team: ["safety rests on everyone's vigilance", "The rules hold without anyone policing them."],
    },
    question: "Would these gates have stopped your last incident, and who can switch them off?",
    judge,
};

fn judge(survey: &Survey<'_>) -> Judgement {
    let mut judgement = Judgement::default();
    let in_ci = survey.gates.runs.iter().find(|run| run.check.is_some()).map(|run| {
        let message = format!("CI gates each change on {}.", quote(&run.command()));
        Observation::at_run(run, message)
    });
    let hook =
        survey.gates.hooks.first().map(|(path, line)| Observation::at(path, *line, "A hook checks each change."));
    let gates: Vec<_> = [in_ci.or_else(|| own_gate(survey)), hook, protection(survey), tool_limit(survey)]
        .into_iter()
        .flatten()
        .collect();
    if gates.is_empty() {
        let absent = Observation::anywhere("There is no gate in CI, hook, branch protection or limit on tools.");
        judgement.blame(absent, "Gate each change in CI, add a hook, and limit what agents may run.");
        return if survey.gates.is_out_of_sight { judgement.unknown() } else { judgement.earning(false, false) };
    }
    gates.into_iter().for_each(|gate| judgement.credit(gate));
    let live: Vec<_> =
        survey.settings.iter().filter(|setting| survey.gates.is_live(setting.path()) && setting.can_refuse()).collect();
    let has_incident = judgement.need(
        incident(survey, &live),
        "No gate that runs cites an incident.",
        "Name in each gate the incident that it guards against.",
    );
    let has_order = judgement.need(
        live.iter().find_map(|gate| test_first(gate)),
        "No gate that runs enforces the test-first order.",
        "Add a gate that refuses code whose failing test did not come first.",
    );
    let has_confirmation = judgement.need(
        survey.settings.iter().find_map(confirmation).or_else(|| agent_settings(&survey.settings).find_map(restraint)),
        "Nothing has a person confirm an irreversible action.",
        "Have a person confirm each deployment, deletion and forced push.",
    );
    judgement.earning(true, has_incident && has_order && has_confirmation)
}

/// A script of the project's own that CI blocks on, and that is named as a gate.
fn own_gate(survey: &Survey<'_>) -> Option<Observation> {
    let in_ci = survey.settings.scripts().filter(|script| survey.gates.in_ci.files.contains(script.path()));
    let mut gates = in_ci.filter(|script| Words::of(script.path()).has("gate*|guard*|check*|verify|enforce*"));
    Some(Observation::at(gates.find(|gate| gate.can_refuse())?.path(), 1, "CI gates each change on this script."))
}

fn protection(survey: &Survey<'_>) -> Option<Observation> {
    survey.settings.iter().filter(|setting| setting.file.role == Role::Configuration).find_map(|setting| {
        let (_, mark) = PROTECTIONS.iter().find(|(part, _)| setting.path().contains(part) && !setting.is_script())?;
        let (line, _) = setting.active_lines().find(|(_, line)| line.contains(mark))?;
        Some(Observation::at(setting.path(), line, "This file protects a branch, or names who must review."))
    })
}

fn tool_limit(survey: &Survey<'_>) -> Option<Observation> {
    agent_settings(&survey.settings).find_map(|setting| {
        let (line, _) = limits(setting).into_iter().next()?;
        Some(Observation::at(setting.path(), line, "An agent's tools are limited."))
    })
}

/// The line and the text of each thing that an agent's settings forbid, ask about or intercept.
fn limits(setting: &Setting<'_>) -> Vec<(u32, String)> {
    let parse = if path::extension(setting.path()) == "toml" { data::toml } else { data::jsonc };
    let root = parse(&setting.text).unwrap_or_default();
    let entries = root.entries().flat_map(|(key, node)| node.entries().chain([(key, node)]));
    let limits = entries.filter(|(key, node)| LIMIT_KEYS.contains(key) && node.text() != Some("never"));
    let items = limits.flat_map(|(_, node)| node.items());
    items.map(|item| (item.line, item.text().unwrap_or_default().to_owned())).collect()
}

fn incident(survey: &Survey<'_>, live: &[&Setting<'_>]) -> Option<Observation> {
    let in_gate = |gate: &&Setting<'_>| {
        let (line, _) = gate.lines().find(|(_, line)| Words::of_all(line).has(INCIDENTS))?;
        Some(Observation::at(gate.path(), line, "This gate cites an incident."))
    };
    let scripts: Set<&str> = live.iter().filter(|gate| gate.is_script()).map(|gate| path::name(gate.path())).collect();
    let is_live = |name: &str| scripts.contains(name);
    let in_document = |page: &Page<'_>| {
        let is_on_gates = page.is_gate() || Words::of(page.path).has("gate*|incident*");
        let mut citing = page.statements.iter().filter(|statement| statement.words.has(INCIDENTS));
        let is_tied = is_on_gates && names(&page.text).any(is_live);
        let statement = citing.find(|statement| is_tied || names(&statement.text).any(is_live))?;
        Some(page.cite(statement, "A gate that runs is tied to an incident"))
    };
    live.iter().find_map(in_gate).or_else(|| survey.pages.iter().find_map(in_document))
}

/// A pipeline's comment enforces nothing, but a script's says what the script does.
fn test_first(gate: &Setting<'_>) -> Option<Observation> {
    let is_named = Words::of(gate.path()).has(TEST_FIRST).then_some(1);
    let described = gate.lines().find(|(_, line)| Words::of_all(line).has(TEST_FIRST)).map(|(line, _)| line);
    let line = if gate.is_script() { described.or(is_named) } else { gate.line_with(TEST_FIRST) }?;
    Some(Observation::at(gate.path(), line, "This gate enforces the test-first order."))
}

/// A pipeline or a script that waits for a person.
fn confirmation(setting: &Setting<'_>) -> Option<Observation> {
    let line = match setting.file.role {
        Role::Ci => setting.line_with(PIPELINE_APPROVALS),
        _ if setting.is_script() || path::name(setting.path()) == "Makefile" => setting.line_with(CONFIRMATIONS),
        _ => None,
    }?;
    let is_irreversible = setting.line_with(IRREVERSIBLE).is_some() || Words::of(setting.path()).has(IRREVERSIBLE);
    is_irreversible.then(|| Observation::at(setting.path(), line, "An irreversible action waits for confirmation."))
}

fn restraint(setting: &Setting<'_>) -> Option<Observation> {
    let (line, rule) = limits(setting).into_iter().find(|(_, rule)| Words::of_all(rule).has(IRREVERSIBLE))?;
    Some(Observation::at(setting.path(), line, format!("An agent may not run {} unasked.", quote(&rule))))
}
