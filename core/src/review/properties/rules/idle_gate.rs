//! R3: a gate that nothing runs earns nothing.

use super::Effect::{Caps, EarnsNothing, Lowers};
use super::{Breach, Effects, Rule};
use crate::automation::checks::Kind;
use crate::automation::ci::Trigger;
use crate::collections::Set;
use crate::evidence::Role;
use crate::path;
use crate::review::properties::Property::{Defended, Verifiable};
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::gates::{names, tasks_called};
use crate::review::properties::survey::pages::Page;
use crate::review::properties::survey::settings::Setting;
use crate::review::properties::survey::statements::Statement;
use crate::review::words::{Phrases, Words};
use crate::review::{Check, Severity};
use crate::wording::quote;

const NEVER_RUN: Effects = &[(Defended, Lowers)];
const NOT_IN_CI: Effects = &[(Defended, Caps)];
const IDLE_CHECK: Effects = &[(Verifiable, EarnsNothing)];
const IDLE_MUTATION: Effects = &[(Verifiable, EarnsNothing), (Defended, Caps)];
const GATE_NAMES: Phrases = "gate|gates|guard|guards|enforce";
const CHECK_NAMES: Phrases = "check*|verify|validate|audit|scan|lint|test*|policy|security";
/// A check that is to be run on one of these is a gate.
const OCCASIONS: Phrases = "before you merge|before you push|before push*|before commit*|before you commit|is required";
const GATE_STATEMENTS: Phrases = "gate|gates|gated|must pass|must succeed|blocks|enforce*|guards|rejects|refuses|\
    before merg*|before every merge|before each merge|before every commit|before each commit|before any merge";

pub static RULE: Rule = Rule {
    check: Check {
        id: "R3",
        title: "A gate that nothing runs earns nothing",
        why: "A script, task or hook that is presented as a gate lowers Defended if nothing runs it, and caps it \
            if only a local hook does. A check that cannot block a change earns nothing.",
        severity: Severity::Warning,
    },
    fix: "Run the gate in CI on each change, and let its failure stop it.",
    find,
};

fn find(survey: &Survey<'_>) -> Vec<Breach> {
    let said: Vec<&str> = survey.in_force().flat_map(said_of_gates).collect();
    let hooks = survey.gates.idle_hooks.iter().filter(|hook| !survey.gates.is_live(hook)).map(|hook| {
        let is_covered = survey.settings.at(hook).is_some_and(|hook| survey.gates.ci_covers(&hook.text));
        let effects = if is_covered { &[(Defended, EarnsNothing)] } else { NOT_IN_CI };
        Breach::new(hook, 1, effects, "Nothing installs this hook.")
    });
    let mut breaches = scripts(survey, &said.iter().flat_map(|text| names(text)).collect());
    breaches.extend(tasks(survey, &said.iter().flat_map(|text| text.lines()).flat_map(tasks_called).collect()));
    breaches.extend(survey.in_force().filter_map(|page| paper_gate(survey, page)));
    breaches.into_iter().chain(hooks).chain(idle_settings(survey)).chain(idle_checks(survey)).collect()
}

/// What a document says of gates, with the commands in its sections on them.
fn said_of_gates<'s>(page: &'s Page<'_>) -> Vec<&'s str> {
    if page.is_gate() {
        return vec![&page.text];
    }
    let is_on_gates = |said: &Statement| {
        said.words.has(GATE_STATEMENTS)
            || said.words.has(OCCASIONS) && said.words.has(CHECK_NAMES)
            || page.is_under(said, "gate|gates")
    };
    let is_introduced = |line: u32| {
        page.statements[..page.statements.partition_point(|said| said.line < line)].last().is_some_and(is_on_gates)
    };
    let blocks = page.blocks().filter(|block| is_introduced(block.line)).map(|block| block.text.as_str());
    page.statements.iter().filter(|said| is_on_gates(said)).map(|said| said.text.as_str()).chain(blocks).collect()
}

fn scripts(survey: &Survey<'_>, declared: &Set<&str>) -> Vec<Breach> {
    let (gates, files) = (&survey.gates, &survey.evidence.files);
    let imported: Set<usize> = (0..files.len()).flat_map(|index| survey.evidence.imports.imported_by(index)).collect();
    let is_presented = |path: &str| Words::of(path).has(GATE_NAMES) || declared.contains(path::name(path));
    let in_some_run: Set<&str> =
        survey.evidence.ci.runs.iter().flat_map(|run| &run.words).map(|word| path::name(word)).collect();
    let is_forgotten_check = |path: &str| {
        Words::of(path::stem(path)).starts_with("check|verify")
            && !gates.is_live(path)
            && !in_some_run.contains(path::name(path))
    };
    let is_gate = |script: &&Setting<'_>| {
        let path = script.path();
        let is_part = files.index_of(path).is_some_and(|index| imported.contains(&index));
        // An agent's hook has no place in CI.
        let is_hook = gates.idle_hooks.contains(&path) || path.starts_with('.') && gates.local.files.contains(path);
        (is_presented(path) || is_forgotten_check(path) && script.line_with("exit 1").is_some())
            && !is_part
            && !is_hook
            && script.file.role != Role::Test
            && !script.file.is_aside
    };
    let outside = survey.settings.scripts().filter(is_gate).filter(|script| !gates.in_ci.files.contains(script.path()));
    let breaches = outside.filter(|script| !is_only_a_wrapper(survey, script)).map(|script| {
        let (path, name) = (script.path(), quote(path::name(script.path())));
        if is_presented(path) {
            outside_ci(path, 1, &name, gates.local.files.contains(path))
        } else {
            Breach::new(path, 1, NOT_IN_CI, format!("Neither CI nor a hook runs the check {name}."))
        }
    });
    breaches.collect()
}

/// A script that runs what CI runs anyway is a convenience.
fn is_only_a_wrapper(survey: &Survey<'_>, script: &Setting<'_>) -> bool {
    let commands = script.active_lines().map(|(_, line)| line).collect::<Vec<_>>().join("\n");
    survey.gates.ci_covers(&commands) && !survey.gates.goes_beyond_ci(&commands)
}

fn tasks(survey: &Survey<'_>, declared: &Set<&str>) -> Vec<Breach> {
    let gates = &survey.gates;
    let outside = gates.tasks.iter().filter(|(name, (_, task))| {
        let is_gate = Words::of(name).has(GATE_NAMES) || declared.contains(*name) && Words::of(name).has(CHECK_NAMES);
        is_gate && task.needs.is_empty() && !gates.in_ci.tasks.contains(*name)
    });
    let breaches = outside.filter_map(|(name, (file, task))| {
        let is_covered =
            task.scripts.iter().any(|script| gates.ci_covers(&script.text) && !gates.goes_beyond_ci(&script.text));
        let line = task.scripts.first().filter(|_| !is_covered)?.line;
        Some(outside_ci(file, line, &quote(name), gates.local.tasks.contains(name)))
    });
    breaches.collect()
}

fn outside_ci(file: &str, line: u32, name: &str, is_in_hook: bool) -> Breach {
    if is_in_hook {
        Breach::new(file, line, NOT_IN_CI, format!("The gate {name} runs only in a local hook, which can be skipped."))
    } else {
        Breach::new(file, line, NEVER_RUN, format!("{name} is presented as a gate, but no change is blocked on it."))
    }
}

/// A gate's document that names nothing that runs. One with boxes to tick is a checklist.
fn paper_gate(survey: &Survey<'_>, page: &Page<'_>) -> Option<Breach> {
    if !page.is_gate() || page.first_box().is_some() || survey.gates.ci_covers(&page.text) {
        return None;
    }
    let scripts: Set<&str> = survey.settings.scripts().map(|script| path::name(script.path())).collect();
    let id = page.front_matter["id"].text().unwrap_or(page.path);
    let mut live = survey.settings.iter().filter(|setting| survey.gates.is_live(setting.path()));
    let is_tied = names(&page.text).any(|name| scripts.contains(name))
        || live.any(|gate| gate.text.contains(id) || gate.text.contains(page.path) || page.text.contains(gate.path()));
    (!is_tied).then(|| {
        Breach::new(page.path, page.front_matter["type"].line, NEVER_RUN, "This gate names nothing that CI runs.")
    })
}

/// A pipeline that is named as a gate, or a mutation tester's settings, with nothing to start them.
fn idle_settings(survey: &Survey<'_>) -> Vec<Breach> {
    let ci = &survey.evidence.ci;
    let unstarted = ci.pipelines.iter().filter(|pipeline| pipeline.trigger != Trigger::Change);
    let gates = unstarted.filter(|pipeline| Words::of(path::stem(&pipeline.file)).is("gate|gates|quality gate*"));
    let pipelines = gates.map(|gate| Breach::new(&gate.file, 1, NEVER_RUN, "No change starts this gate."));
    let is_idle = |setting: &&Setting<'_>| {
        Words::of(path::name(setting.path())).has("stryker|infection") && ci.checks(Kind::Mutation).next().is_none()
    };
    let testers = survey.settings.iter().filter(is_idle).filter_map(|setting| {
        Some(Breach::new(
            setting.path(),
            setting.line_with("break|minmsi")?,
            IDLE_MUTATION,
            "CI never runs this mutation gate.",
        ))
    });
    pipelines.chain(testers).collect()
}

/// For each kind of check that nothing blocks on, one that CI holds in vain.
fn idle_checks(survey: &Survey<'_>) -> Vec<Breach> {
    let unblocked = [Kind::Tests, Kind::Types, Kind::Lint, Kind::Mutation]
        .into_iter()
        .filter(|kind| survey.gates.blocking(*kind).is_none());
    let breaches = unblocked.filter_map(|kind| survey.evidence.ci.checks(kind).next()).map(|run| {
        let cause = if run.swallowed.is_some() { "its failure is swallowed" } else { "no change starts it" };
        let message = format!("{} blocks nothing, because {cause}.", quote(&run.command()));
        Breach::new(&run.place.file, run.place.line, IDLE_CHECK, message)
    });
    breaches.collect()
}
